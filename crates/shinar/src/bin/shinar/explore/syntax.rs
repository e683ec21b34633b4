//! The views of the source itself: tokens, tree and scopes. Places are in UTF-16 units, as in the editor.

use shinar::ast::{Tree, with_deep_stack};
use shinar::vue::sfc::{self, Descriptor};
use shinar::vue::template::{Arena, ParseOptions, outline_json};
use shinar::{Plan, bridge, parser};

use super::protocol::View;
use super::scopes;

/// JSON, unless the text does not parse or the view is another.
pub fn view(view: View, text: &str, is_vue: bool, plan: &Plan) -> Option<String> {
    if matches!(view, View::Steps | View::Output) {
        return None;
    }
    with_deep_stack(|| {
        let arena = Arena::new();
        let options = ParseOptions { expressions: true, ..ParseOptions::default() };
        let component = is_vue.then(|| sfc::parse(&arena, text, &options, false));
        let scripts = component.as_ref().map(|component| only_scripts(text, component));
        let template = component.and_then(|component| component.template);

        let mut options = parser::Options { tokens: view == View::Tokens, drop_types: false, ..plan.parser };
        options.allow_await_outside_function |= is_vue;
        options.allow_undeclared_exports |= is_vue;
        let mut tree = Tree::default();
        let tokens = parser::parse(scripts.as_deref().unwrap_or(text), &options, &mut tree).ok()?;
        let script = match view {
            View::Tokens => bridge::tokens_json(&tree, &tokens, true),
            View::Scopes => return Some(scopes::describe(&mut tree, text, template)),
            _ => bridge::file_json(
                &tree,
                None,
                &bridge::Options { detach_comments: true, offsets_only: true, ..Default::default() },
            ),
        };
        let template = template.map_or("null".into(), |block| outline_json(text, block));
        Some(format!(r#"{{"script":{script},"template":{template}}}"#))
    })
}

/// A component with all but its scripts blanked out, so that they parse as one module and keep their places.
fn only_scripts(text: &str, component: &Descriptor) -> String {
    let mut scripts: Vec<_> = component.script.iter().chain(&component.script_setup).map(|block| block.inner).collect();
    scripts.sort();
    let (mut blanked, mut done) = (String::new(), 0);
    for script in scripts {
        // The line break ends the last statement of the script before.
        blanked.extend(text[done..script.start as usize].encode_utf16().skip(1).map(|_| ' '));
        blanked.extend(["\n", &text[script.range()]]);
        done = script.end as usize;
    }
    blanked
}
