//! A grammar of random texts, as the `.grammar` files spell it.
//!
//! ```text
//! names z a b                      What a variable may be called. The first is never declared, so it is always there.
//! effect use = +read:1 +write:1    A short word for several effects.
//! statement 3                      A symbol, and how much of the text's size it should get.
//!   5 | log($value);               A rule, and how likely it is. The first rule is the simplest.
//!   2 fresh !taken:1 | let %1 = $value<-read:1>; $statement<use>
//! ```
//!
//! The scope is a number of sets of names. A rule can ask that a set has any name (`yield`) or a certain one
//! (`read:1`), or that it has not (`!`). A symbol can be given a scope with a set filled (`+yield`) or emptied, or a
//! name added or removed. `fresh` picks two names, `%1` and `%2`, which the symbols below inherit.
//! `$@read` is any name of a set, `$#` is a number that is not used yet, and `¶` is a line break.

use std::collections::HashMap;
use std::path::Path;

pub struct Grammar {
    pub names: Vec<String>,
    pub symbols: Vec<Symbol>,
    pub set_count: usize,
    by_name: HashMap<String, usize>,
}

#[derive(Default)]
pub struct Symbol {
    pub heft: u32,
    pub rules: Vec<Rule>,
}

pub struct Rule {
    pub weight: u32,
    pub picks_names: bool,
    pub conditions: Vec<Fact>,
    pub parts: Vec<Part>,
}

pub enum Part {
    Text(String),
    Symbol(usize, Vec<Fact>),
    Picked(usize),
    NameIn(usize),
    Number,
}

/// That a set has some names, or has not. It is a condition or an effect.
#[derive(Clone, Copy)]
pub struct Fact {
    pub holds: bool,
    pub set: usize,
    pub names: Names,
}

#[derive(Clone, Copy)]
pub enum Names {
    All,
    Picked(usize),
    Fixed(usize),
}

impl Grammar {
    pub fn read(file: &str) -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/differential").join(file);
        let (text, mut reader) = (std::fs::read_to_string(path).unwrap(), Reader::default());
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).for_each(|line| reader.line(line));
        for (name, &symbol) in &reader.by_name {
            assert!(!reader.symbols[symbol].rules.is_empty(), "{file} has no rule for {name}");
        }
        Self { names: reader.names, symbols: reader.symbols, set_count: reader.sets.len(), by_name: reader.by_name }
    }

    pub fn symbol(&self, name: &str) -> usize {
        self.by_name[name]
    }
}

#[derive(Default)]
struct Reader {
    names: Vec<String>,
    symbols: Vec<Symbol>,
    by_name: HashMap<String, usize>,
    sets: HashMap<String, usize>,
    effects: HashMap<String, Vec<Fact>>,
    current: usize,
}

impl Reader {
    fn line(&mut self, line: &str) {
        if let Some(rule) = line.strip_prefix("  ") {
            let rule = self.rule(rule);
            return self.symbols[self.current].rules.push(rule);
        }
        match line.split_once(' ').expect(line) {
            ("names", names) => self.names = names.split(' ').map(Into::into).collect(),
            ("effect", definition) => {
                let (name, words) = definition.split_once(" = ").expect(line);
                let facts = self.facts(words);
                self.effects.insert(name.into(), facts);
            }
            (name, heft) => {
                self.current = self.symbol(name);
                self.symbols[self.current].heft = heft.parse().expect(line);
            }
        }
    }

    fn symbol(&mut self, name: &str) -> usize {
        *self.by_name.entry(name.into()).or_insert_with(|| {
            self.symbols.push(Symbol::default());
            self.symbols.len() - 1
        })
    }

    fn set(&mut self, name: &str) -> usize {
        let count = self.sets.len();
        *self.sets.entry(name.into()).or_insert(count)
    }

    fn rule(&mut self, line: &str) -> Rule {
        let (head, mut body) = line.split_once('|').expect(line);
        let mut words = head.split_whitespace();
        let weight = words.next().and_then(|weight| weight.parse().ok()).expect(line);
        let conditions = words.filter(|&word| word != "fresh").map(|word| self.fact(word)).collect();
        let mut parts = Vec::new();
        body = body.strip_prefix(' ').unwrap_or(body);
        while !body.is_empty() {
            parts.push(self.part(&mut body));
        }
        Rule { weight, picks_names: head.contains("fresh"), conditions, parts }
    }

    /// Takes the first part off `rest`.
    fn part(&mut self, rest: &mut &str) -> Part {
        let word_end = |from: usize| {
            rest[from..].find(|next: char| !next.is_ascii_alphabetic()).map_or(rest.len(), |len| from + len)
        };
        let (part, len) = match rest.as_bytes() {
            [b'%', digit @ (b'1' | b'2'), ..] => (Part::Picked((digit - b'1').into()), 2),
            [b'$', b'#', ..] => (Part::Number, 2),
            [b'$', b'@', ..] => (Part::NameIn(self.set(&rest[2..word_end(2)])), word_end(2)),
            [b'$', b'a'..=b'z', ..] => {
                let (end, symbol) = (word_end(1), self.symbol(&rest[1..word_end(1)]));
                // What is no effect is a tag of HTML.
                let is_effect = |word: &str| word.starts_with(['+', '-']) || self.effects.contains_key(word);
                let bracketed = rest[end..].strip_prefix('<').and_then(|inside| Some(inside.split_once('>')?.0));
                match bracketed.filter(|words| words.split(' ').all(is_effect)) {
                    Some(words) => (Part::Symbol(symbol, self.facts(words)), end + words.len() + 2),
                    None => (Part::Symbol(symbol, Vec::new()), end),
                }
            }
            _ => {
                let len = rest.match_indices(['$', '%']).find(|&(at, _)| at > 0).map_or(rest.len(), |(at, _)| at);
                (Part::Text(rest[..len].replace('¶', "\n")), len)
            }
        };
        *rest = &rest[len..];
        part
    }

    fn facts(&mut self, words: &str) -> Vec<Fact> {
        let facts =
            |word: &str| if word.starts_with(['+', '-']) { vec![self.fact(word)] } else { self.effects[word].clone() };
        words.split_whitespace().flat_map(facts).collect()
    }

    fn fact(&mut self, word: &str) -> Fact {
        let plain = word.trim_start_matches(['+', '-', '!']);
        let (set, names) = match plain.split_once(':') {
            None => (plain, Names::All),
            Some((set, "1")) => (set, Names::Picked(0)),
            Some((set, "2")) => (set, Names::Picked(1)),
            Some((set, name)) => (set, Names::Fixed(self.names.iter().position(|known| known == name).expect(word))),
        };
        Fact { holds: !word.starts_with(['-', '!']), set: self.set(set), names }
    }
}
