//! Puts evidence into English, a line for each thing that a player must check.
//!
//! Every number can be counted on the grid as the lines before leave it, or is the sum or difference of numbers
//! that they gave.

mod counts;
mod phrases;

use self::phrases::{Words, be, cells, list, need, number, sentence};
use super::StepLine;
use super::evidence::{Count, Evidence, Inference, Line, Term};
use crate::base::sort::Sort;
use crate::base::{Pos, Rules};

/// How many clues' needs one line gives.
const TALLIED: usize = 4;

/// The lines of a step that decides `filled` and `empty`.
pub(super) fn tell(rules: Rules, evidence: &Evidence, filled: &[Pos], empty: &[Pos]) -> Vec<StepLine> {
    let mut narrator = Narrator {
        words: Words { mines: rules == Rules::Mines },
        supposed: Vec::new(),
        is_fresh: false,
        lines: Vec::new(),
    };
    match evidence {
        Evidence::Count(count) => narrator.infer(count, filled, empty),
        Evidence::Full(terms) => narrator.decide(&narrator.words.full(terms, filled), terms, filled, empty),
        Evidence::InLine(terms) => {
            narrator.decide(&narrator.words.in_line(terms, filled, empty), terms, filled, empty)
        }
        Evidence::Searched(terms) => {
            let (names, outcome) = (narrator.words.names(terms), narrator.words.outcome(filled, empty));
            let clause = format!(
                "in every way to meet {names}, {outcome}. That set of clues is not minimal: the search for shorter \
                 arguments was cut off"
            );
            narrator.decide(&clause, terms, filled, empty)
        }
        Evidence::Refutation(lines) => lines.iter().for_each(|line| narrator.argue(line, filled, empty)),
    }
    narrator.lines
}

struct Narrator {
    words: Words,
    /// The suppositions in force, outermost first.
    supposed: Vec<(Pos, bool)>,
    /// Whether the last line made one.
    is_fresh: bool,
    lines: Vec<StepLine>,
}

impl Narrator {
    /// One line of a refutation, which in the end decides `filled` and `empty`.
    fn argue(&mut self, line: &Line, filled: &[Pos], empty: &[Pos]) {
        let words = self.words;
        match line {
            &Line::Suppose(cell, value) => {
                let opening = if self.supposed.is_empty() { "suppose" } else { "now suppose also that" };
                self.supposed.push((cell, value));
                self.is_fresh = false;
                self.say(&format!("{opening} {}", words.state(&[cell], value)), &[]).mark(vec![cell], value);
                self.is_fresh = true;
                return;
            }
            Line::Then(Inference { count, filled, empty }) => return self.infer(count, filled, empty),
            Line::But(count) => {
                let opening = match (self.tally(count), std::mem::take(&mut self.is_fresh)) {
                    (true, _) => "but",
                    (_, true) => "but then",
                    _ => "but now",
                };
                self.say(&format!("{opening} {}", words.clash(count)), &count.terms).contradiction = true;
            }
            Line::Exhausted(terms) => {
                let clause = format!(
                    "every way to fill in the other cells breaks one of these: {}",
                    words.names(terms)
                );
                self.say(&clause, terms).contradiction = true;
            }
        }
        self.conclude([filled, empty].concat());
    }

    /// Ends the latest supposition. The outermost decides all the cells `decided`.
    fn conclude(&mut self, decided: Vec<Pos>) {
        let Some((cell, value)) = self.supposed.pop() else { return };
        let so = format!("so {}", self.words.state(&[cell], !value));
        let alike: Vec<Pos> = decided.iter().copied().filter(|&pos| pos != cell).collect();
        let (clause, cells) = match self.supposed.last() {
            Some(&(outer, value)) => {
                (format!("{so} as long as {}", self.words.state(&[outer], value)), vec![cell])
            }
            None if alike.is_empty() => (so, decided),
            None => {
                (format!("{so}, and by the same argument so {} {}", be(alike.len()), cells(&alike)), decided)
            }
        };
        self.say(&clause, &[]).mark(cells, !value);
    }

    fn infer(&mut self, count: &Count, filled: &[Pos], empty: &[Pos]) {
        self.tally(count);
        self.decide(&self.words.inference(count, filled, empty), &count.terms, filled, empty);
    }

    fn decide(&mut self, clause: &str, terms: &[Term], filled: &[Pos], empty: &[Pos]) {
        let line = self.say(clause, terms);
        (line.filled, line.empty) = (filled.to_vec(), empty.to_vec());
    }

    /// Ahead of a count of several terms, says what each one needs. False if the count says that itself.
    fn tally(&mut self, count: &Count) -> bool {
        let (more, fewer) = count.sides();
        match (more, fewer) {
            _ if count.terms.len() <= 2 => return false,
            _ if count.weights.is_some() => {
                self.needs("take two sides. On the first, ", more, true);
                self.needs("on the second, ", fewer, true);
            }
            ([Term { clue: None, .. }], clues) | (clues, [Term { clue: None, .. }]) => {
                self.needs("", clues, false)
            }
            ([_], _) => self.needs("", fewer, true),
            _ => {
                self.needs("", fewer, true);
                self.needs("now take some other clues: ", more, false);
            }
        }
        true
    }

    fn needs(&mut self, opening: &str, terms: &[Term], is_summed: bool) {
        let (words, last) = (self.words, terms.len().div_ceil(TALLIED));
        for (nth, some) in (1..).zip(terms.chunks(TALLIED)) {
            let each = list(&mut some.chunks(1).map(|term| words.needs(term)), some.len(), "");
            let opening = if nth == 1 { opening } else { "also, " };
            let sum = (is_summed && nth == last && terms.len() > 1)
                .then(|| format!(": {} in all", number(need(terms))));
            self.say(&format!("{opening}{each}{}", sum.unwrap_or_default()), some);
        }
    }

    fn say(&mut self, clause: &str, terms: &[Term]) -> &mut StepLine {
        let then = if std::mem::take(&mut self.is_fresh) { "then " } else { "" };
        let mut clues: Vec<Pos> = terms.iter().filter_map(|term| term.clue).collect();
        clues.order();
        let (text, depth, at) = (sentence(&format!("{then}{clause}")), self.supposed.len(), self.lines.len());
        self.lines.push(StepLine {
            text,
            depth,
            clues,
            filled: Vec::new(),
            empty: Vec::new(),
            contradiction: false,
        });
        &mut self.lines[at]
    }
}

impl StepLine {
    fn mark(&mut self, cells: Vec<Pos>, filled: bool) {
        *(if filled { &mut self.filled } else { &mut self.empty }) = cells;
    }
}
