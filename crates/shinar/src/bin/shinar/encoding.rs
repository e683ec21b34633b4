//! Decides whether the bytes of a source that are not UTF-8 would change what it compiles to.

use shinar::Plan;
use shinar::config::encoding::{self, StrayByte, script_meaning};
use shinar::parser::{Decorators, Options};

use crate::inputs::Input;
use crate::vue::{self, Format};

pub fn decode(bytes: Vec<u8>, input: &Input) -> Result<String, StrayByte> {
    let unconfigured = Plan::default();
    let plan = input.plan().unwrap_or(&unconfigured);
    encoding::decode(bytes, |text| match input.format() {
        None => meaning_of_script(text, plan),
        Some(Format::Component) => {
            let component = vue::compile_without_comments(input, text).ok()?;
            let (typescript, jsx) = (component.lang.starts_with("ts"), component.lang.ends_with('x'));
            let options = Options { typescript, jsx, decorators: Decorators::Legacy, ..Options::default() };
            let code = script_meaning(&component.code, &options).unwrap_or(component.code);
            Some(code + &without_comments(&component.css))
        }
        Some(_) => Some(without_comments(&vue::compile_sass(input, text, Default::default()).ok()?.css)),
    })
}

/// `None` for a text that will fail to compile anyway.
fn meaning_of_script(text: &str, plan: &Plan) -> Option<String> {
    let meaning = script_meaning(text, &plan.parser);
    if meaning.is_some() || !plan.needs_node {
        return meaning;
    }
    // Plugins may switch on syntax. If it is none of the usual, no comment can be told from the rest.
    let usual = Options { jsx: true, flow: !plan.parser.typescript, decorators: Decorators::Legacy, ..plan.parser };
    Some(script_meaning(text, &usual).unwrap_or_else(|| text.into()))
}

fn without_comments(css: &str) -> String {
    let (mut kept, mut rest, mut quote) = (String::new(), css.chars(), None);
    while let Some(character) = rest.next() {
        match character {
            '/' if quote.is_none() && rest.as_str().starts_with('*') => {
                rest = rest.as_str()[1..].split_once("*/").map_or("", |(_, after)| after).chars();
            }
            '\\' => kept.extend(rest.next()),
            '"' | '\'' if quote.is_none_or(|open| open == character) => quote = quote.xor(Some(character)),
            _ => kept.push(character),
        }
    }
    kept
}
