//! Warns of elements that HTML does not allow in their parents, such as `<div>` in `<p>`. A browser moves them when it
//! parses the server's HTML, and hydration then finds another tree than it expects.

use super::ast::{Element, ElementKind, Node};
use super::compiler::Compiler;

fn is_in(list: &str, tag: &str) -> bool {
    list.split(' ').any(|name| name == tag)
}

/// The only children that this element may have.
fn only_children(parent: &str) -> Option<&'static str> {
    Some(match parent {
        "head" => "base basefront bgsound link meta noframes noscript script style template title",
        "select" => "hr optgroup option",
        "optgroup" => "option",
        "table" => "caption colgroup tbody tfoot thead",
        "colgroup" => "col",
        "tbody" | "tfoot" | "thead" => "tr",
        "tr" => "td th",
        "iframe" | "option" | "script" | "style" | "textarea" | "title" => "",
        _ => return None,
    })
}

/// The only parents that this element may have.
fn only_parents(child: &str) -> Option<&'static str> {
    Some(match child {
        "html" => "",
        "body" | "head" => "html",
        "caption" | "colgroup" | "tbody" | "tfoot" | "thead" => "table",
        "col" => "colgroup",
        "tr" => "tbody tfoot thead",
        "td" | "th" => "tr",
        "dd" | "dt" => "div dl",
        "figcaption" => "figure",
        "summary" => "details",
        "area" => "map",
        _ => return None,
    })
}

/// The children at which a browser closes this element.
fn closing_children(parent: &str) -> &str {
    match parent {
        "p" => {
            "address article aside blockquote center details dialog dir div dl fieldset figure footer form h1 h2 h3 h4 \
             h5 h6 header hgroup hr li main menu nav ol p pre section table ul"
        }
        "svg" => {
            "b blockquote br code dd div dl dt em embed h1 h2 h3 h4 h5 h6 hr i img li menu meta ol p pre ruby s small \
             span strong sub sup table u ul var"
        }
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => "h1 h2 h3 h4 h5 h6",
        "a" | "button" | "form" | "li" => parent,
        _ => "",
    }
}

fn may_hold(parent: &str, child: &str) -> bool {
    match (only_children(parent), only_parents(child)) {
        _ if parent == "template" => true,
        (Some(children), _) => is_in(children, child),
        (_, Some(parents)) => is_in(parents, parent),
        _ => !is_in(closing_children(parent), child),
    }
}

impl Compiler<'_> {
    /// Like Vue, it leaves out the children that have `v-if` or `v-for`.
    pub(super) fn check_nesting(&mut self, parent: &Element) {
        if !self.is_development() {
            return;
        }
        let is_structural = |name| matches!(name, "if" | "else-if" | "else" | "for");
        for node in parent.children {
            if let Node::Element(child @ Element { kind: ElementKind::Plain, tag, span, .. }) = *node
                && !may_hold(parent.tag, tag)
                && !child.directives().any(|directive| is_structural(directive.name))
                // On the server, nested slots are walked more than once.
                && !(self.options.ssr && self.warnings.iter().any(|(known, _)| known == span))
            {
                let (parent, effect) = (parent.tag, "A browser will move it, so hydration can fail.");
                self.warnings.push((*span, format!("HTML does not allow <{tag}> as a child of <{parent}>. {effect}")));
            }
        }
    }
}
