//! Names, amounts and lists.

use crate::base::Pos;
use crate::base::words::listed;
use crate::reason::explain::evidence::Term;

/// Longer lists of cells or clues end in "and 12 more".
const MOST_LISTED: usize = 12;

/// The vocabulary of one game.
#[derive(Clone, Copy)]
pub(super) struct Words {
    pub(super) mines: bool,
}

impl Words {
    pub(super) fn met(self, term: &Term) -> String {
        let (name, verb) = (self.name(term), self.has());
        match (term.clue, term.value) {
            (None, 0) => format!("there are no {} at all", self.noun(2)),
            (None, 1) => format!("the only {} is found", self.noun(1)),
            (None, all) => format!("all {} are found", amount(all, self.noun(1))),
            (_, 0) => format!("{name} {verb} no {}", self.noun(2)),
            (_, 1) => format!("{name} already {verb} its {}", self.noun(1)),
            (_, all) => format!("{name} already {verb} its {}", amount(all, self.noun(1))),
        }
    }

    pub(super) fn has(self) -> &'static str {
        if self.mines { "touches" } else { "has" }
    }

    /// What a clue still needs, or several that share no undecided cell and were each just named with their need.
    pub(super) fn needs(self, terms: &[Term]) -> String {
        let more = if terms.iter().all(|term| term.need == term.value) { "" } else { " more" };
        let who = match terms {
            [Term { clue: None, .. }] => return self.left(terms, ""),
            [clue] => format!("{} needs", self.name(clue)),
            _ => "those clues together need".into(),
        };
        format!("{who} {}{more} {}", number(need(terms)), self.noun(need(terms)))
    }

    pub(super) fn left(self, total: &[Term], only: &str) -> String {
        let left = need(total);
        format!("{only}{} {} left to find", amount(left, self.noun(1)), be(left as usize))
    }

    pub(super) fn name(self, term: &Term) -> String {
        match term.clue {
            Some(pos) => format!("the {} at {pos}", term.value),
            None => format!("the total of {}", term.value),
        }
    }

    /// The total comes first, so that a long list does not lose it.
    pub(super) fn names(self, terms: &[Term]) -> String {
        let (total, clues): (Vec<&Term>, Vec<&Term>) = terms.iter().partition(|term| term.clue.is_none());
        list(&mut total.into_iter().chain(clues).map(|term| self.name(term)), terms.len(), "more clues")
    }

    pub(super) fn outcome(self, filled: &[Pos], empty: &[Pos]) -> String {
        match (filled, empty) {
            (_, []) => self.state(filled, true),
            ([], _) => self.state(empty, false),
            _ => format!("{}, and {}", self.state(filled, true), self.state(empty, false)),
        }
    }

    pub(super) fn state(self, places: &[Pos], filled: bool) -> String {
        format!("{} {} {}", cells(places), be(places.len()), self.colour(filled, places.len()))
    }

    pub(super) fn colour(self, filled: bool, count: usize) -> &'static str {
        match (self.mines, filled) {
            (true, true) if count == 1 => "a mine",
            (true, true) => "mines",
            (true, false) => "safe",
            (false, true) => "filled",
            (false, false) => "empty",
        }
    }

    pub(super) fn noun(self, count: i64) -> &'static str {
        match (self.mines, count) {
            (true, 1) => "mine",
            (true, _) => "mines",
            (false, 1) => "filled cell",
            (false, _) => "filled cells",
        }
    }
}

pub(super) fn need(terms: &[Term]) -> i64 {
    terms.iter().map(|term| term.need).sum()
}

pub(super) fn cells(places: &[Pos]) -> String {
    list(&mut places.iter().map(Pos::to_string), places.len(), "more cells")
}

/// "a, b and c", from `count` items.
pub(super) fn list(items: &mut dyn Iterator<Item = String>, count: usize, rest: &str) -> String {
    listed(items, count, if count > MOST_LISTED { MOST_LISTED - 2 } else { count }, rest)
}

/// Amounts are spelled out, so that a digit in a sentence is a clue.
pub(super) fn number(count: i64) -> String {
    const SPELLED: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    SPELLED.get(count as usize).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

pub(super) fn amount(count: i64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

pub(super) fn be(count: usize) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

pub(super) fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).chain(['.']).collect()
}
