//! Random programs, regular expressions and templates, judged by Node and by Vue's compiler. See `docs/testing.md`.

mod comments;
mod derive;
mod grammar;
mod oracle;

use std::cell::Cell;

use derive::Texts;
use grammar::Grammar;
use oracle::Oracle;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestError, TestRunner};
use serde_json::{Value, json};
use shinar::ast::{Features, NodeId, Tree, with_deep_stack};
use shinar::config::Environment;
use shinar::{Loader, Plan, Source, parser, printer};

/// Each lacks another part of the language.
const TARGETS: &[&str] = &[
    "chrome 41",
    "chrome 45",
    "chrome 47",
    "chrome 49",
    "chrome 51",
    "chrome 55",
    "chrome 60",
    "chrome 72",
    "chrome 74",
    "chrome 80",
    "chrome 85",
    "chrome 91",
    "edge 13",
    "edge 15",
    "firefox 45",
    "firefox 52",
    "firefox 78",
    "safari 9",
    "safari 10",
    "safari 11",
    "safari 14",
    "safari 15",
    "node 20",
];

#[test]
fn scripts_behave_the_same_when_compiled() {
    programs_behave_the_same("programs.grammar", "script", &["script"], 1500);
}

#[test]
fn modules_behave_the_same_when_compiled() {
    programs_behave_the_same("programs.grammar", "module", &["module", "commonjs", "amd", "umd", "systemjs"], 600);
}

#[test]
fn regular_expressions_match_the_same_when_compiled() {
    programs_behave_the_same("regexps.grammar", "script", &["script"], 600);
}

#[test]
fn templates_give_the_code_that_vue_gives() {
    let (grammar, oracle) = (Grammar::read("templates.grammar"), Oracle::default());
    check(
        Texts { grammar: &grammar, start: "template", size: 60 },
        any::<[bool; 4]>(),
        1000,
        |text, [ssr, inline, scoped, css_vars]| {
            oracle.ask(&json!({ "ask": "template", "source": text, "ssr": ssr, "inline": inline, "scoped": scoped, "cssVars": css_vars }))
        },
    );
}

#[test]
fn printed_programs_parse_to_the_same_tree() {
    let grammar = Grammar::read("programs.grammar");
    check(Texts { grammar: &grammar, start: "module", size: 150 }, 0..4, 600, |text, layout| {
        let syntax = parser::Options { typescript: true, ..Default::default() };
        let parse = |code: &str| {
            let mut tree = Tree::default();
            parser::parse(code, &syntax, &mut tree).map(|_| tree)
        };
        let tree = parse(&spell(text, true)).map_err(|_| TestCaseError::reject("not valid"))?;
        let options = printer::Options {
            compact: layout % 2 == 1,
            retain_lines: layout > 1,
            never_copy: true,
            ..Default::default()
        };
        let code = printer::print(&tree, options).unwrap().code;
        let again = parse(&code).map_err(|error| TestCaseError::fail(format!("{error} in\n{code}")))?;
        prop_assert!(outline(&tree, tree.root()) == outline(&again, again.root()), "It is printed as\n{code}");
        Ok(())
    });
}

/// Each program is compiled to ES5, and for one of the other targets.
fn programs_behave_the_same(file: &str, start: &str, formats: &[&str], cases: u32) {
    let (grammar, oracle) = (Grammar::read(file), Oracle::default());
    let es5: Vec<_> = formats.iter().flat_map(|format| Setting::all(format, "ie 11")).collect();
    let newer: Vec<_> =
        formats.iter().flat_map(|format| TARGETS.iter().flat_map(|targets| Setting::all(format, targets))).collect();
    check(
        Texts { grammar: &grammar, start, size: 300 },
        (0..es5.len(), 0..newer.len()),
        cases,
        |text, (one, other)| {
            let outputs = [es5[one].compile(text), newer[other].compile(text)];
            oracle.ask(&json!({ "ask": "program", "format": start, "code": spell(text, false), "outputs": outputs }))
        },
    );
}

/// One way to compile.
struct Setting {
    format: String,
    options: Value,
    has_types: bool,
    /// As for plugins, the parser leaves the types to the transform.
    keeps_types: bool,
    is_es5: bool,
    plan: std::cell::OnceCell<Plan>,
}

impl Setting {
    fn all(format: &str, targets: &str) -> Vec<Self> {
        let is_module = format != "script";
        let modules = if is_module && format != "module" { json!(format) } else { json!(false) };
        let setting = |variant| {
            let (has_types, compact, bugfixes, keeps_generators) =
                (variant % 2 == 1, variant == 2, variant > 2, variant == 4);
            let exclude = if keeps_generators { vec!["transform-regenerator"] } else { Vec::new() };
            let env = json!({ "targets": targets, "modules": modules, "bugfixes": bugfixes, "exclude": exclude });
            let mut presets = vec![json!(["@babel/preset-env", env])];
            let types = json!({ "allExtensions": true, "allowDeclareFields": true, "onlyRemoveTypeImports": true });
            presets.extend(has_types.then(|| json!(["@babel/preset-typescript", types])));
            let source_type = if is_module { "module" } else { "script" };
            let options =
                json!({ "presets": presets, "compact": compact, "sourceType": source_type, "configFile": false });
            let is_es5 = targets == "ie 11" && !keeps_generators;
            Self {
                format: format.into(),
                options,
                has_types,
                keeps_types: variant == 3,
                is_es5,
                plan: Default::default(),
            }
        };
        (0..5).map(setting).collect()
    }

    /// An error is the oracle's to judge, as the program may not be valid.
    fn compile(&self, text: &str) -> Value {
        let load = || {
            let loader = Loader::new(&self.options, Environment::of_process().unwrap()).unwrap();
            let mut plan = Plan::clone(&loader.plan_for(None).unwrap().unwrap());
            plan.parser.drop_types &= !self.keeps_types;
            plan
        };
        let source = spell(text, self.has_types);
        let output = shinar::compile(Source::new(&source), self.plan.get_or_init(load));
        let code = output.map(|output| output.code).map_err(|error| error.to_string());
        let error = code.as_ref().map_or_else(|error| Some(error.clone()), |code| self.fault_in(code));
        json!({ "format": self.format, "options": self.options, "source": source, "code": code.ok(), "error": error })
    }

    /// What is wrong with an output, as far as can be seen without running it.
    fn fault_in(&self, code: &str) -> Option<String> {
        let mut tree = Tree::default();
        let options = parser::Options { source_type: parser::SourceType::Unambiguous, ..Default::default() };
        if let Err(error) = parser::parse(code, &options, &mut tree) {
            return Some(format!("The output does not parse: {error}"));
        }
        comments::misplaced(&tree).or_else(|| self.is_es5.then(|| newer_than_es5(&tree))?)
    }
}

fn newer_than_es5(tree: &Tree) -> Option<String> {
    use Features as F;
    let of_code = F::ANY | F::THIS | F::ARGUMENTS | F::JUMP | F::VAR | F::IN_OPERATOR | F::LOOP | F::TYPEOF | F::MODULE;
    let of_values =
        F::FUNCTION | F::FUNCTION_DECLARATION | F::ANONYMOUS | F::OBJECT | F::REGEXP | F::NESTED_IN_OPERATOR;
    let newer = tree.features(tree.root()) - of_code - of_values;
    (!newer.is_empty()).then(|| format!("The output is not ES5: it has {newer:?}."))
}

/// All that two trees must have in common.
fn outline(tree: &Tree, node: NodeId) -> String {
    use shinar::ast::{FieldType, Flags};
    let info = tree.kind(node).info();
    let flags = tree.flags(node) - Flags::PARENTHESIZED - Flags::TRAILING_COMMA;
    let fields = info.fields.iter().chain(info.rare_fields).map(|info| match info.field.field_type() {
        FieldType::Node => outline(tree, tree.child(node, info.field)),
        FieldType::List => tree.child_list(node, info.field).iter().map(|&item| outline(tree, item)).collect(),
        FieldType::Name if info.field == shinar::ast::Field::Raw => tree.raw(node).into(),
        _ => tree.name_text(node).to_owned(),
    });
    format!("({:?} {:?} {flags:?} {})", tree.kind(node), tree.op(node), fields.collect::<Vec<_>>().join(","))
}

/// What is in `«»` is a type, and `⏎` ends a statement without a semicolon, where the next token allows that.
fn spell(text: &str, with_types: bool) -> String {
    let parts = text.split(['«', '»']).step_by(if with_types { 1 } else { 2 });
    let text: String = parts.collect();
    let mut lines = text.split('⏎');
    let mut spelled = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let is_safe = line.trim_start().starts_with(|next: char| next.is_alphanumeric() || "}_#".contains(next));
        spelled.extend([if is_safe { "\n" } else { "\n;" }, line]);
    }
    spelled
}

/// Runs `test` on `cases` texts, each with one of `choices`, which do not shrink. The environment may ask for more.
fn check<C: Strategy>(texts: Texts, choices: C, cases: u32, test: impl Fn(&str, C::Value) -> TestCaseResult) {
    let mut config = ProptestConfig { failure_persistence: None, max_shrink_iters: 20_000, ..Default::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    // A text that is not valid, or runs too long, does not count.
    config.max_global_rejects = config.cases / 4 + 20;
    let (mut runner, bytes) = (TestRunner::new(config), Cell::new(0));
    let outcome = runner.run(&(texts, choices.no_shrink()), |(text, choice)| {
        bytes.set(bytes.get() + text.len());
        with_deep_stack(|| test(&text, choice))
    });
    println!("{runner}\tbytes: {}", bytes.get());
    match outcome {
        Err(TestError::Fail(reason, (text, _))) => panic!("{reason}\n\nThe text, shrunk:\n{text}\n"),
        outcome => outcome.unwrap(),
    }
}
