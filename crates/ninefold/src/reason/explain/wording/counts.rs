//! What a count decides, or why it cannot hold, in a sentence or two.

use super::phrases::{Words, amount, cells, list, need, number};
use crate::base::Pos;
use crate::reason::explain::evidence::{Count, Term};

/// This many cells or more are described, where a few words can, and not listed.
const MANY: usize = 5;

impl Words {
    /// Why the cells are as they are.
    pub(super) fn inference(self, count: &Count, filled: &[Pos], empty: &[Pos]) -> String {
        let (more, fewer) = count.sides();
        if let Some(surplus) = &count.weights {
            let rest =
                format!("the cells that count more often for the second side are {}", self.colour(false, 2));
            let rest = format!("{rest}: {}", cells(empty));
            let verdict = match (filled, empty) {
                ([], _) => format!("so {rest}"),
                (_, []) => format!("so {}", self.state(filled, true)),
                _ => format!("so {}, and {rest}", self.state(filled, true)),
            };
            return format!("{}, {verdict}", weighed(count, surplus));
        }
        let room = amount(count.room, "undecided cell");
        // A long list says less than its description.
        let all = |description: &str| match (filled.len(), empty.len()) {
            (MANY.., 0) => format!("{description} are {}", self.colour(true, 2)),
            (0, MANY..) => format!("{description} are {}", self.colour(false, 2)),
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
        let (more, fewer) = count.sides();
        // Their numbers alone will do, unless another of the clues has the same.
        let distinct =
            |clue: &Term| count.terms.iter().filter(|other| other.value == clue.value).count() == 1;
        let short =
            |clue: &Term| if distinct(clue) { format!("the {}", clue.value) } else { self.name(clue) };
        let spent = list(&mut fewer.iter().map(short), fewer.len(), "more clues");
        // Its need goes unsaid only where its number, a tally or "at most" has given it.
        let spent = match (more, fewer) {
            ([_], [one]) if count.room == 0 && one.need != one.value => {
                format!("{spent}, which needs just {} more", number(one.need))
            }
            _ => spent,
        };
        let rest = || format!("That uses up {spent}, so {}", self.state(empty, false));
        if count.room == 0 {
            return format!("{}, {}. {}", self.needs(more), self.all_shared(more, fewer), rest());
        }
        let own = if more.len() == 1 { "It has" } else { "They have" };
        let so = match (filled, empty) {
            (_, []) => format!("so {}", self.state(filled, true)),
            _ => format!("so {}. {}", self.state(filled, true), rest()),
        };
        let others = amount(count.room, "other undecided cell");
        format!("{}, and {}. {own} just {others}, {so}", self.needs(more), self.shared(more, fewer))
    }

    /// Why all the undecided cells of each of these clues are filled.
    pub(super) fn full(self, terms: &[Term], filled: &[Pos]) -> String {
        let who = if terms.len() < MANY { self.names(terms) } else { amount(terms.len() as i64, "number") };
        let what = match filled.len() {
            ..MANY => self.state(filled, true),
            all => format!("those {} are {}", amount(all as i64, "cell"), self.colour(true, all)),
        };
        format!("{who} each have only as many undecided cells as they need {}, so {what}", self.noun(2))
    }

    /// Why a 1-2-1 or a 1-2-2-1 decides all its cells.
    pub(super) fn in_line(self, terms: &[Term], filled: &[Pos], empty: &[Pos]) -> String {
        let start =
            format!("{} and can share at most one with {}", self.needs(&terms[1..2]), self.name(&terms[0]));
        let other_end = match terms {
            [_, _, two, one] => {
                format!(
                    "; likewise {} with {}. Each has just one other undecided cell",
                    self.name(two),
                    self.name(one)
                )
            }
            _ => format!(", or with {}. It has just one undecided cell beyond each", self.names(&terms[2..])),
        };
        let rest = match empty {
            [] => String::new(),
            _ => format!(
                ". That uses up all {} numbers, so {}",
                number(terms.len() as i64),
                self.state(empty, false)
            ),
        };
        format!("{start}{other_end}, so {}{rest}", self.state(filled, true))
    }

    /// Why the terms cannot all hold.
    pub(super) fn clash(self, count: &Count) -> String {
        let (more, fewer) = count.sides();
        if let Some(surplus) = &count.weights {
            return weighed(count, surplus);
        }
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
}

/// How far the first side of a weighted count leads, and the cells that can make up the lead: those that more of its
/// terms count than of the second side's.
fn weighed(count: &Count, surplus: &[(Pos, i8)]) -> String {
    let (more, fewer) = count.sides();
    let lead = match need(more) - need(fewer) {
        0 => "the two sides need as many".into(),
        lead => format!("the first side needs {} more than the second", number(lead)),
    };
    let mut named = surplus.iter().map(|&(cell, by)| match by {
        1 => cell.to_string(),
        _ => format!("{cell} (by {})", number(by.into())),
    });
    let named = list(&mut named, surplus.len(), "more cells");
    match surplus.len() {
        0 => format!("{lead}, and no undecided cell counts more often for the first"),
        cells => format!(
            "{lead}. Of the undecided cells, only {named} {} more often for the first side. That gives at most {}",
            if cells == 1 { "counts" } else { "count" },
            number(count.room)
        ),
    }
}
