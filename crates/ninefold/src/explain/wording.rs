//! Puts evidence into English.

use super::evidence::{Count, Evidence, Inference, Line, Term};
use crate::{Pos, Rules};

/// Longer lists of cells or clues end in "and 12 more".
const MOST_LISTED: usize = 12;
/// This many cells or more are described, where a few words can, and not listed.
const MANY: usize = 5;

/// The sentences for a step that decides `filled` and `empty`.
pub(super) fn tell(rules: Rules, evidence: &Evidence, filled: &[Pos], empty: &[Pos]) -> String {
    let words = Words { mines: rules == Rules::Mines };
    match evidence {
        Evidence::Count(count) => sentence(&words.inference(count, filled, empty, true)),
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
                    format!(
                        "{}{}",
                        if fresh { "then " } else { "" },
                        self.inference(count, filled, empty, false)
                    )
                }
                Line::But(count) => {
                    format!("but {} {}", if fresh { "then" } else { "now" }, self.clash(count))
                }
                Line::Exhausted(terms) => {
                    format!(
                        "then every way to fill in the other cells breaks one of these: {}",
                        self.names(terms)
                    )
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

    /// Why the cells are as they are. Lists that are not `whole` leave out the cells that do not matter.
    fn inference(self, count: &Count, filled: &[Pos], empty: &[Pos], whole: bool) -> String {
        let (more, fewer) = count.terms.split_at(count.leading);
        let room = amount(count.room, "undecided cell");
        // A long list says less than its description.
        let all = |description: &str| match (filled.len(), empty.len()) {
            (MANY.., 0) if whole => format!("{description} are {}", self.colour(true, 2)),
            (0, MANY..) if whole => format!("{description} are {}", self.colour(false, 2)),
            _ => self.outcome(filled, empty),
        };
        match (more, fewer) {
            ([], [met]) => {
                let owner = if met.clue.is_some() { "its" } else { "the" };
                format!(
                    "{}, so {}",
                    self.met(met),
                    all(&format!("{owner} {}", amount(met.open, "undecided cell")))
                )
            }
            ([Term { clue: None, .. }], []) => {
                format!("{} in only {room}, so {}", self.left(more, ""), all("all of them"))
            }
            (_, []) => format!("{} and has only {room}, so {}", self.needs(more), all("all of them")),
            _ if count.tangled => {
                let twice = if count.room > filled.len() as i64 { " (not all just once)" } else { "" };
                let left = [(filled, format!("added{twice}")), (empty, "taken away".to_owned())];
                let left = left.iter().filter(|(places, _)| !places.is_empty());
                let left: Vec<_> = left
                    .map(|(places, how)| format!("{} {how}", amount(places.len() as i64, "cell")))
                    .collect();
                format!(
                    "{}. Do the same with their undecided cells, and all cancel out but {}. So {}",
                    self.difference(more, fewer),
                    left.join(" and "),
                    self.outcome(filled, empty),
                )
            }
            (_, [Term { clue: None, .. }]) => {
                let them = if more.len() == 1 { "it" } else { "them" };
                let rest = all(&format!("all undecided cells away from {them}"));
                format!("{}, and {}, so {rest}", self.needs(more), self.left(fewer, "only "))
            }
            ([Term { clue: None, .. }], _) => format!(
                "{}, and {}. That leaves {} for only {room} elsewhere, so {}",
                self.left(more, ""),
                self.needs(fewer),
                number(count.room),
                all("all of those"),
            ),
            _ => self.overlap(count, filled, empty),
        }
    }

    /// Why some clues, none overlapping, decide cells with some others.
    fn overlap(self, count: &Count, filled: &[Pos], empty: &[Pos]) -> String {
        let (more, fewer) = count.terms.split_at(count.leading);
        // Their numbers alone will do, unless another of the clues has the same.
        let distinct =
            |clue: &Term| count.terms.iter().filter(|other| other.value == clue.value).count() == 1;
        let short =
            |clue: &Term| if distinct(clue) { format!("the {}", clue.value) } else { self.name(clue) };
        let spent = list(fewer.iter().map(short), fewer.len(), "more clues");
        let rest = || format!("That uses up {spent}, so {}", self.state(empty, false));
        if count.room == 0 {
            return format!("{}, {}. {}", self.needs(more), self.all_shared(more, fewer), rest());
        }
        let own = if more.len() == 1 { "It has" } else { "They have" };
        let so = match (filled, empty) {
            (_, []) => format!("so {}", self.state(filled, true)),
            ([], _) => format!("so it must use up {spent}, and {}", self.state(empty, false)),
            _ => format!("so {}. {}", self.state(filled, true), rest()),
        };
        let others = amount(count.room, "other undecided cell");
        format!("{}, and {}. {own} just {others}, {so}", self.needs(more), self.shared(more, fewer))
    }

    /// Why the terms cannot all hold.
    fn clash(self, count: &Count) -> String {
        let (more, fewer) = count.terms.split_at(count.leading);
        let room = |noun| match count.room {
            0 => format!("no {noun}"),
            room => format!("only {}", amount(room, noun)),
        };
        match (more, fewer) {
            ([], [over]) => {
                let has = amount(over.value - over.need, self.noun(1));
                match over.clue {
                    Some(_) => format!("{} {} {has}", self.name(over), self.has()),
                    None => format!("there are {has}, more than the total of {}", over.value),
                }
            }
            ([Term { clue: None, .. }], []) => {
                format!("{}, with {}", self.left(more, ""), room("undecided cell"))
            }
            (_, []) => format!("{} and has {}", self.needs(more), room("undecided cell")),
            _ if count.tangled => format!(
                "{}, though their undecided cells, added and taken away alike, can come to at most {}",
                self.difference(more, fewer),
                count.room
            ),
            (_, [Term { clue: None, .. }]) => {
                format!("{}, and {}", self.needs(more), self.left(fewer, "only "))
            }
            ([Term { clue: None, .. }], _) => {
                format!(
                    "{}, {}, and elsewhere there is room for {}",
                    self.left(more, ""),
                    self.needs(fewer),
                    room("other")
                )
            }
            _ if count.room == 0 => {
                let which = format!("which can take only {}", number(need(fewer)));
                format!("{}, {}, {which}", self.needs(more), self.all_shared(more, fewer))
            }
            _ => {
                let own = if more.len() == 1 { "it has" } else { "they have" };
                format!(
                    "{}, {}, and {own} {}",
                    self.needs(more),
                    self.shared(more, fewer),
                    room("other undecided cell")
                )
            }
        }
    }

    fn shared(self, more: &[Term], fewer: &[Term]) -> String {
        let share = if more.len() == 1 { "it shares" } else { "they share" };
        format!("the cells {share} with {} can hold at most {}", self.names(fewer), number(need(fewer)))
    }

    fn all_shared(self, more: &[Term], fewer: &[Term]) -> String {
        let lie = if need(more) == 1 { "which must lie" } else { "which must all lie" };
        format!("{lie} in cells shared with {}", self.names(fewer))
    }

    fn difference(self, more: &[Term], fewer: &[Term]) -> String {
        let (added, taken) = (need(more), need(fewer));
        format!(
            "what is still needed by {}, less what is needed by {}, comes to {added} − {taken} = {}",
            self.names(more),
            self.names(fewer),
            added - taken,
        )
    }

    fn met(self, term: &Term) -> String {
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

    fn has(self) -> &'static str {
        if self.mines { "touches" } else { "has" }
    }

    /// What some clues that share no undecided cell still need.
    fn needs(self, terms: &[Term]) -> String {
        let more = if terms.iter().all(|term| term.need == term.value) { "" } else { " more" };
        let verb = if terms.len() == 1 { "needs" } else { "together need" };
        format!("{} {verb} {}{more} {}", self.names(terms), number(need(terms)), self.noun(need(terms)))
    }

    fn left(self, total: &[Term], only: &str) -> String {
        let left = need(total);
        format!("{only}{} {} left to find", amount(left, self.noun(1)), be(left as usize))
    }

    fn name(self, term: &Term) -> String {
        match term.clue {
            Some(pos) => format!("the {} at {pos}", term.value),
            None => format!("the total of {}", term.value),
        }
    }

    /// The total comes first, so that a long list does not lose it.
    fn names(self, terms: &[Term]) -> String {
        let (total, clues): (Vec<&Term>, Vec<&Term>) = terms.iter().partition(|term| term.clue.is_none());
        list(total.into_iter().chain(clues).map(|term| self.name(term)), terms.len(), "more clues")
    }

    fn outcome(self, filled: &[Pos], empty: &[Pos]) -> String {
        match (filled, empty) {
            (_, []) => self.state(filled, true),
            ([], _) => self.state(empty, false),
            _ => format!("{}, and {}", self.state(filled, true), self.state(empty, false)),
        }
    }

    fn state(self, places: &[Pos], filled: bool) -> String {
        format!("{} {} {}", cells(places), be(places.len()), self.colour(filled, places.len()))
    }

    fn colour(self, filled: bool, count: usize) -> &'static str {
        match (self.mines, filled) {
            (true, true) if count == 1 => "a mine",
            (true, true) => "mines",
            (true, false) => "safe",
            (false, true) => "filled",
            (false, false) => "empty",
        }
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

fn need(terms: &[Term]) -> i64 {
    terms.iter().map(|term| term.need).sum()
}

fn cells(places: &[Pos]) -> String {
    list(places.iter().map(Pos::to_string), places.len(), "more cells")
}

/// "a, b and c", from `count` items.
fn list(items: impl Iterator<Item = String>, count: usize, rest: &str) -> String {
    let shown = if count > MOST_LISTED { MOST_LISTED - 2 } else { count };
    let items: Vec<String> =
        items.take(shown).chain((shown < count).then(|| format!("{} {rest}", count - shown))).collect();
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

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).chain(['.']).collect()
}
