//! Random texts of a grammar, and the simpler ones that proptest tries once one has failed.

use std::fmt;

use proptest::prelude::RngExt;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::{TestRng, TestRunner};

use crate::grammar::{Fact, Grammar, Names, Part, Rule};

/// The strategy: texts of one symbol, made by up to about `size` rules.
#[derive(Clone, Copy)]
pub struct Texts<'a> {
    pub grammar: &'a Grammar,
    pub start: &'a str,
    pub size: u32,
}

impl fmt::Debug for Texts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.start)
    }
}

impl<'a> Strategy for Texts<'a> {
    type Tree = Shrinker<'a>;
    type Value = String;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let grammar = self.grammar;
        let size = runner.rng().random_range(self.size / 4..=self.size);
        let scope = Scope { sets: vec![0; grammar.set_count], picked: [1, 2] };
        let failing =
            Deriver { grammar, rng: Some(runner.rng()), numbers: 0 }.derive(grammar.symbol(self.start), &scope, size);
        Ok(Shrinker { grammar, failing, trial: None, place: 0, tried: 0, has_shrunk: false })
    }
}

/// A symbol, and what has come of it.
#[derive(Clone)]
struct Derivation {
    symbol: usize,
    scope: Scope,
    pieces: Vec<Piece>,
}

#[derive(Clone)]
enum Piece {
    Text(String),
    Derived(Derivation),
}

#[derive(Clone)]
struct Scope {
    /// A bit for each name.
    sets: Vec<u32>,
    picked: [usize; 2],
}

impl Scope {
    fn bits(&self, fact: Fact) -> u32 {
        match fact.names {
            Names::All => u32::MAX,
            Names::Picked(which) => 1 << self.picked[which],
            Names::Fixed(name) => 1 << name,
        }
    }

    fn meets(&self, condition: Fact) -> bool {
        (self.sets[condition.set] & self.bits(condition) != 0) == condition.holds
    }

    fn with(&self, effects: &[Fact]) -> Self {
        let mut scope = self.clone();
        for &effect in effects {
            let (set, bits) = (&mut scope.sets[effect.set], self.bits(effect));
            *set = if effect.holds { *set | bits } else { *set & !bits };
        }
        scope
    }
}

struct Deriver<'a> {
    grammar: &'a Grammar,
    /// Without one, every choice is the first.
    rng: Option<&'a mut TestRng>,
    numbers: u32,
}

impl<'a> Deriver<'a> {
    fn below(&mut self, limit: u32) -> u32 {
        self.rng.as_mut().map_or(0, |rng| rng.random_range(0..limit))
    }

    fn derive(&mut self, symbol: usize, scope: &Scope, size: u32) -> Derivation {
        let (rule, inner) = self.choose(symbol, scope, size);
        // Uneven shares make some texts deep and others wide.
        let shares: Vec<_> = rule.parts.iter().map(|part| self.heft(part) * (1 + self.below(6).pow(2))).collect();
        let whole = shares.iter().sum::<u32>().max(1);
        let piece = |(part, share): (&Part, u32)| match *part {
            Part::Text(ref text) => Piece::Text(text.clone()),
            Part::Picked(which) => Piece::Text(self.grammar.names[inner.picked[which]].clone()),
            Part::NameIn(set) => Piece::Text(self.grammar.names[self.name_in(inner.sets[set])].clone()),
            Part::Number => {
                self.numbers += 1;
                Piece::Text(self.numbers.to_string())
            }
            Part::Symbol(symbol, ref effects) => {
                let size = (size.saturating_sub(1) * share + whole / 2) / whole;
                Piece::Derived(self.derive(symbol, &inner.with(effects), size))
            }
        };
        Derivation { symbol, scope: scope.clone(), pieces: rule.parts.iter().zip(shares).map(piece).collect() }
    }

    fn heft(&self, part: &Part) -> u32 {
        if let Part::Symbol(symbol, _) = *part { self.grammar.symbols[symbol].heft } else { 0 }
    }

    fn choose(&mut self, symbol: usize, scope: &Scope, size: u32) -> (&'a Rule, Scope) {
        let rules = &self.grammar.symbols[symbol].rules;
        let mut scope = scope.clone();
        let (inherited, total) = (scope.picked, rules.iter().map(|rule| rule.weight).sum());
        for _ in 0..30 {
            let (lot, mut sum) = (self.below(total), 0);
            let is_drawn = |rule: &Rule| {
                sum += rule.weight;
                lot < sum
            };
            let index = rules.iter().position(is_drawn).unwrap();
            let rule = &rules[index];
            scope.picked = if rule.picks_names { self.pick_names() } else { inherited };
            let fits = size > 0 || index == 0 || rule.parts.iter().all(|part| self.heft(part) == 0);
            if fits && rule.conditions.iter().all(|&condition| scope.meets(condition)) {
                return (rule, scope);
            }
        }
        (&rules[0], Scope { picked: inherited, ..scope })
    }

    /// A name that is listed twice is twice as likely.
    fn pick_names(&mut self) -> [usize; 2] {
        let names = &self.grammar.names;
        let picked = [1, 2].map(|_| &names[1 + self.below(names.len() as u32 - 1) as usize]);
        let [one, other] = picked.map(|name| names.iter().position(|known| known == name).unwrap());
        if one == other { [1, 2] } else { [one, other] }
    }

    fn name_in(&mut self, set: u32) -> usize {
        let members: Vec<_> = (0..self.grammar.names.len()).filter(|name| set >> name & 1 == 1).collect();
        members.get(self.below(members.len().max(1) as u32) as usize).copied().unwrap_or(0)
    }
}

impl Derivation {
    fn children(&self) -> impl Iterator<Item = &Self> {
        self.pieces.iter().filter_map(|piece| if let Piece::Derived(child) = piece { Some(child) } else { None })
    }

    fn text(&self) -> String {
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Derived(child) => child.text(),
        };
        self.pieces.iter().map(text).collect()
    }

    /// The derivation that is at `place` when parents are counted before their children.
    fn at(&mut self, place: &mut usize) -> Option<&mut Self> {
        let Some(further) = place.checked_sub(1) else { return Some(self) };
        *place = further;
        self.pieces.iter_mut().find_map(|piece| if let Piece::Derived(child) = piece { child.at(place) } else { None })
    }

    fn nearest(&self, symbol: usize, found: &mut Vec<Self>) {
        for child in self.children() {
            if child.symbol == symbol { found.push(child.clone()) } else { child.nearest(symbol, found) }
        }
    }
}

/// Puts in the place of each symbol its simplest text, or one of the same symbol from within it.
pub struct Shrinker<'a> {
    grammar: &'a Grammar,
    failing: Derivation,
    trial: Option<Derivation>,
    place: usize,
    /// How many replacements have been tried at `place`.
    tried: usize,
    /// Whether this round through the places has got anywhere, so that another is worth it.
    has_shrunk: bool,
}

impl Shrinker<'_> {
    fn next_trial(&mut self) -> bool {
        loop {
            let mut trial = self.failing.clone();
            let Some(old) = trial.at(&mut self.place.clone()) else {
                (self.place, self.trial) = (0, None);
                if std::mem::take(&mut self.has_shrunk) {
                    continue;
                }
                return false;
            };
            let mut simpler =
                vec![Deriver { grammar: self.grammar, rng: None, numbers: 0 }.derive(old.symbol, &old.scope, 0)];
            old.nearest(old.symbol, &mut simpler);
            simpler.retain(|new| new.text().len() < old.text().len());
            if self.tried < simpler.len() {
                *old = simpler.swap_remove(self.tried);
                (self.tried, self.trial) = (self.tried + 1, Some(trial));
                return true;
            }
            (self.place, self.tried) = (self.place + 1, 0);
        }
    }
}

impl ValueTree for Shrinker<'_> {
    type Value = String;

    fn current(&self) -> String {
        self.trial.as_ref().unwrap_or(&self.failing).text()
    }

    fn simplify(&mut self) -> bool {
        if let Some(trial) = self.trial.take() {
            (self.failing, self.tried, self.has_shrunk) = (trial, 0, true);
        }
        self.next_trial()
    }

    fn complicate(&mut self) -> bool {
        self.trial.is_some() && self.next_trial()
    }
}
