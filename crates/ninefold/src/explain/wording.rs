//! Puts evidence into English.

use super::evidence::{Count, Evidence, Inference, Line, Term};
use crate::{Pos, Rules};

/// Longer lists of cells or clues end in "and 12 more".
const MOST_LISTED: usize = 10;

/// The sentences for a step that decides `filled` and `empty`.
pub(super) fn tell(rules: Rules, evidence: &Evidence, filled: &[Pos], empty: &[Pos]) -> String {
    let words = Words { mines: rules == Rules::Mines };
    match evidence {
        Evidence::Count(count) => sentence(&words.inference(count, filled, empty)),
        Evidence::Refutation(lines) => words.refutation(lines, filled, empty),
    }
}

#[derive(Clone, Copy)]
struct Words {
    mines: bool,
}

impl Words {
    fn refutation(self, lines: &[Line], filled: &[Pos], empty: &[Pos]) -> String {
        let (mut text, mut supposed) = (Vec::new(), Vec::new());
        let mut fresh = false;
        for line in lines {
            let clause = match line {
                &Line::Suppose(cell, value) => {
                    let opening = if supposed.is_empty() { "suppose" } else { "now suppose also that" };
                    supposed.push((cell, value));
                    format!("{opening} {}", self.state(&[cell], value))
                }
                Line::Then(Inference { count, filled, empty }) => {
                    format!("{}{}", if fresh { "then " } else { "" }, self.inference(count, filled, empty))
                }
                Line::But(count) => {
                    format!("but {} {}", if fresh { "then" } else { "now" }, self.clash(count))
                }
                Line::Exhausted(terms) => {
                    format!("then every way to fill in the other cells breaks one of {}", self.names(terms))
                }
            };
            text.push(sentence(&clause));
            fresh = matches!(line, Line::Suppose(..));
            if matches!(line, Line::But(_) | Line::Exhausted(_))
                && let Some((cell, value)) = supposed.pop()
            {
                let so = format!("so {}", self.state(&[cell], !value));
                let alike: Vec<Pos> =
                    filled.iter().chain(empty).copied().filter(|&pos| pos != cell).collect();
                text.push(sentence(&match supposed.last() {
                    Some(&(outer, value)) => format!("{so} as long as {}", self.state(&[outer], value)),
                    None if alike.is_empty() => so,
                    None => {
                        format!("{so}, and by the same argument so {} {}", be(alike.len()), cells(&alike))
                    }
                }));
            }
        }
        text.join(" ")
    }

    /// Why the cells are as they are. In a case argument the lists leave out the cells that do not matter.
    fn inference(self, count: &Count, filled: &[Pos], empty: &[Pos]) -> String {
        let so = self.outcome(filled, empty);
        let (things, room) = (self.noun(2), count.room);
        match count.terms.split_at(count.leading) {
            ([], [met]) => format!("{}, so {so}", self.met(met)),
            ([all], []) => {
                let cells = amount(all.open, "undecided cell");
                format!("{} and has only {cells}, so {so}", self.needs(all))
            }
            ([clue], [total]) if total.clue.is_none() => {
                format!("{}, and {}, so {so}", self.needs(clue), self.left(total, "only "))
            }
            ([total], [clue]) if total.clue.is_none() => format!(
                "{}. {}, which leaves {} for the {} elsewhere, so {so}",
                self.left(total, ""),
                capital(&format!("{} takes {}", self.name(clue), number(clue.need))),
                number(room),
                amount(room, "undecided cell"),
            ),
            ([more], [fewer]) if room == 0 => format!(
                "{}, and all its undecided cells also touch {}. That is all the {things} {} can take, so {so}",
                self.needs(more),
                self.name(fewer),
                self.again(fewer, more),
            ),
            ([more], [fewer]) => format!(
                "{}, and the cells it shares with {} can hold only {}. It has just {}, so {}",
                self.needs(more),
                self.name(fewer),
                number(fewer.need),
                amount(room, "other cell"),
                match (filled, empty) {
                    (_, []) => so,
                    ([], _) => format!("it uses up {}, and {so}", self.again(fewer, more)),
                    _ => format!(
                        "{}; that uses up {}, so {}",
                        self.state(filled, true),
                        self.again(fewer, more),
                        self.state(empty, false)
                    ),
                },
            ),
            (more, fewer) => {
                let (first, second) = (self.side(more, "first"), self.side(fewer, "second"));
                let reason = if room == 0 {
                    format!("Every undecided cell of {first} counts for {second} as well")
                } else {
                    let cells = format!("every cell that counts more for {first} than for {second}");
                    format!("A lead of {} takes {cells}", number(room))
                };
                let against = if room > 0 && !empty.is_empty() { ", and none that counts less" } else { "" };
                format!("{}. {reason}{against}, so {so}", self.compare(more, fewer))
            }
        }
    }

    /// Why the terms cannot all hold.
    fn clash(self, count: &Count) -> String {
        let room = count.room;
        match count.terms.split_at(count.leading) {
            ([], [over]) => {
                let has = amount(over.value - over.need, self.noun(1));
                match over.clue {
                    Some(_) => format!("{} has {has}", self.name(over)),
                    None => format!("there are {has}, and the total is {}", over.value),
                }
            }
            ([short], []) if short.open == 0 => format!("{} and has no cell left", self.needs(short)),
            ([short], []) => {
                format!("{} and has only {}", self.needs(short), amount(short.open, "undecided cell"))
            }
            ([clue], [total]) if total.clue.is_none() => {
                format!("{}, and {}", self.needs(clue), self.left(total, "only "))
            }
            ([more], [fewer]) if room == 0 => format!(
                "{}, all in cells it shares with {}, which can take only {}",
                self.needs(more),
                self.name(fewer),
                number(fewer.need),
            ),
            ([more], [fewer]) => format!(
                "{} and can get only {}: {} in the cells it shares with {}, and {} elsewhere",
                self.needs(more),
                number(fewer.need + room),
                number(fewer.need),
                self.name(fewer),
                number(room),
            ),
            (more, fewer) => {
                let (first, second) = (self.side(more, "first"), self.side(fewer, "second"));
                let reason = if room == 0 {
                    format!("every undecided cell of {first} counts for {second} as well")
                } else {
                    format!("the cells that count more for {first} can give a lead of only {}", number(room))
                };
                format!("{}, though {reason}", self.compare(more, fewer))
            }
        }
    }

    fn compare(self, more: &[Term], fewer: &[Term]) -> String {
        let needs = |side: &[Term]| {
            let need = side.iter().map(|term| term.need).sum();
            match side {
                [total] if total.clue.is_none() => self.left(total, ""),
                [term] => self.needs(term),
                _ => format!("{} together need {}", self.names(side), self.more(need)),
            }
        };
        format!("{}, and {}", needs(more), needs(fewer))
    }

    /// A short name for one side of a sum.
    fn side(self, terms: &[Term], ordinal: &str) -> String {
        match terms {
            [term] => self.name(term),
            _ => format!("the {ordinal} group"),
        }
    }

    fn met(self, term: &Term) -> String {
        let (name, verb) = (self.name(term), if self.mines { "touches" } else { "has" });
        match (term.clue, term.value) {
            (None, 0) => format!("there are no {} at all", self.noun(2)),
            (None, 1) => format!("the only {} is found", self.noun(1)),
            (None, all) => format!("all {} are found", amount(all, self.noun(1))),
            (_, 0) => format!("{name} {verb} no {}", self.noun(2)),
            (_, 1) => format!("{name} already {verb} its {}", self.noun(1)),
            (_, all) => format!("{name} already {verb} its {}", amount(all, self.noun(1))),
        }
    }

    fn needs(self, term: &Term) -> String {
        let wanted =
            if term.need == term.value { amount(term.need, self.noun(1)) } else { self.more(term.need) };
        format!("{} needs {wanted}", self.name(term))
    }

    fn more(self, need: i64) -> String {
        format!("{} more {}", number(need), self.noun(need))
    }

    fn left(self, total: &Term, only: &str) -> String {
        format!("{only}{} {} left to find", amount(total.need, self.noun(1)), be(total.need as usize))
    }

    fn name(self, term: &Term) -> String {
        match term.clue {
            Some(pos) => format!("the {} at {pos}", term.value),
            None if self.mines => "the board".to_owned(),
            None => "the grid".to_owned(),
        }
    }

    fn names(self, terms: &[Term]) -> String {
        let mut names: Vec<String> = terms.iter().take(MOST_LISTED + 1).map(|term| self.name(term)).collect();
        if let Some(total) = terms.last().filter(|term| term.clue.is_none()) {
            names.pop();
            names.insert(0, format!("the total of {}", total.value));
        }
        list(names, terms.len(), "more clues")
    }

    /// A clue that was just named, told apart from `other`.
    fn again(self, term: &Term, other: &Term) -> String {
        if term.value == other.value { self.name(term) } else { format!("the {}", term.value) }
    }

    fn outcome(self, filled: &[Pos], empty: &[Pos]) -> String {
        match (filled, empty) {
            (_, []) => self.state(filled, true),
            ([], _) => self.state(empty, false),
            _ => format!("{}, and {}", self.state(filled, true), self.state(empty, false)),
        }
    }

    fn state(self, places: &[Pos], filled: bool) -> String {
        let state = match (self.mines, filled) {
            (true, true) if places.len() == 1 => "a mine",
            (true, true) => "mines",
            (true, false) => "safe",
            (false, true) => "filled",
            (false, false) => "empty",
        };
        format!("{} {} {state}", cells(places), be(places.len()))
    }

    fn noun(self, count: i64) -> &'static str {
        match (self.mines, count) {
            (true, 1) => "mine",
            (true, _) => "mines",
            (false, 1) => "filled cell",
            (false, _) => "filled cells",
        }
    }
}

fn cells(places: &[Pos]) -> String {
    list(places.iter().take(MOST_LISTED + 1).map(Pos::to_string).collect(), places.len(), "more cells")
}

/// "a, b and c", from the first few of `count` items.
fn list(mut items: Vec<String>, count: usize, rest: &str) -> String {
    if count > MOST_LISTED {
        items.truncate(MOST_LISTED - 2);
        items.push(format!("{} {rest}", count - items.len()));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// Amounts are spelled out, so that a digit in a sentence is a clue.
fn number(count: i64) -> String {
    const SPELLED: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    SPELLED.get(count as usize).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

fn amount(count: i64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

fn be(count: usize) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

fn capital(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

fn sentence(clause: &str) -> String {
    capital(clause) + "."
}
