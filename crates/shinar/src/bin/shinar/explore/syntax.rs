//! The views of the source itself: tokens, tree and scopes. Places are in UTF-16 units, as in the editor.

use shinar::ast::{Tree, with_deep_stack};
use shinar::vue::sfc::{self, Block, Descriptor};
use shinar::vue::template::{Arena, ParseOptions, outline_json};
use shinar::{Plan, bridge, parser};

use super::protocol::View;
use super::scopes;

/// JSON, unless the text does not parse or the view is another.
pub fn view(view: View, text: &str, is_vue: bool, props: &[String], plan: &Plan) -> Option<String> {
    if matches!(view, View::Steps | View::Output) {
        return None;
    }
    with_deep_stack(|| {
        let arena = Arena::new();
        let options = ParseOptions { expressions: true, ..ParseOptions::default() };
        let component = is_vue.then(|| sfc::parse(&arena, text, &options, false));
        let template = component.as_ref().and_then(|component| component.template);

        let mut options = parser::Options { tokens: view == View::Tokens, drop_types: false, ..plan.parser };
        options.allow_await_outside_function |= is_vue;
        options.allow_undeclared_exports |= is_vue;
        let mut tree = Tree::default();
        let mut parse = |text: &str| parser::parse(text, &options, &mut tree).ok();
        let tokens = match component.as_ref() {
            None => parse(text),
            // Two scripts may import the same name, which one module may not.
            Some(&Descriptor { script, script_setup, .. }) => parse(&only_scripts(text, [script, script_setup]))
                .or_else(|| parse(&only_scripts(text, [None, Some(script_setup?)]))),
        }?;
        if view == View::Scopes {
            return Some(scopes::describe(&mut tree, text, component.as_ref(), props));
        }
        let script = bridge::packed_json(&tree, (view == View::Tokens).then_some(&tokens));
        let template = template.map_or("null".into(), |block| outline_json(text, block));
        Some(format!(r#"{{"script":{script},"template":{template}}}"#))
    })
}

/// A component with all but its scripts blanked out, so that they parse as one module and keep their places.
fn only_scripts(text: &str, blocks: [Option<Block>; 2]) -> String {
    let mut scripts: Vec<_> = blocks.iter().flatten().map(|block| block.inner).collect();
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
