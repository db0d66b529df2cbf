//! A reader who follows a step line by line with a pencil, and counts on the grid every number that it says.

use std::collections::BTreeSet;

use ninefold::{Marks, Pos, Puzzle, Step, StepKind, StepLine};

use super::player::{Fact, consequences, fact};

/// A clue, or with `None` the total.
type Source = Option<Pos>;

/// Fails on a number that is wrong, or that stands in a phrase that this reader does not know how to count.
pub(crate) fn assert_countable(puzzle: &Puzzle, known: &Marks, step: &Step) {
    let lines = step.lines();
    // The grid under each supposition, and the lines of needs that lead up to a count.
    let (mut grids, mut tally) = (vec![known.clone()], Vec::new());
    for line in &lines {
        assert!(!line.text.contains('\n') && line.text.len() < 600, "{step}");
        let is_supposed = line.depth == grids.len();
        assert_eq!(is_supposed, line.text.to_lowercase().contains("suppose"), "{step}");
        let is_concluded = line.depth + 1 < grids.len();
        grids.resize(line.depth + 1, grids.last().unwrap().clone());
        let known = grids.last_mut().unwrap();
        let claims =
            line.filled.iter().map(|&cell| (cell, true)).chain(line.empty.iter().map(|&cell| (cell, false)));
        let is_tally = !line.contradiction && claims.clone().next().is_none();
        if is_tally {
            tally.push(line);
        }
        let reader = Reader::new(puzzle, known, line, &tally);
        for (at, said) in reader.words.iter().enumerate().filter_map(|(at, word)| Some((at, number(word)?))) {
            let counted = reader.count(at);
            assert!(
                counted.contains(&said),
                "word {at} of `{line}` should be {counted:?}\n{step}\n{puzzle:?}"
            );
        }
        if !is_tally {
            reader.assert_needs_are_told();
            if !is_supposed && !is_concluded && !line.contradiction {
                let facts = Vec::from_iter(reader.sources.iter().map(|&source| reader.fact(source)));
                let follows = consequences(&Vec::from_iter(&facts));
                assert!(
                    claims.clone().all(|(cell, filled)| follows.get(&cell) == Some(&filled)),
                    "{line}\n{step}"
                );
            }
            tally.clear();
        }
        claims.for_each(|(cell, filled)| assert_eq!(known[cell].replace(filled), None, "{step}"));
    }
    let last = lines.last().unwrap();
    assert_eq!((last.depth, &last.filled, &last.empty), (0, &step.filled, &step.empty), "{step}");
    assert_eq!(lines.len() > 1, step.kind == StepKind::Cases, "{step}");
    assert_eq!(step.to_string().lines().count(), lines.len());
}

fn number(word: &str) -> Option<isize> {
    let spelt = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    spelt.iter().position(|&name| name == word).map(|count| count as isize).or(word.parse().ok())
}

fn place(word: &str) -> Option<Pos> {
    let (row, col) = word.strip_prefix('r')?.split_once('c')?;
    Some(Pos::new(row.parse::<usize>().ok()? - 1, col.parse::<usize>().ok()? - 1))
}

/// The sources that these lines cite.
fn cited(lines: &[&StepLine]) -> Vec<Source> {
    let has_total = |line: &&StepLine| {
        ["left to find", "total of", " found", "at all"].iter().any(|phrase| line.text.contains(phrase))
    };
    let clues = lines.iter().flat_map(|line| &line.clues).copied().map(Some);
    let mut sources = Vec::from_iter(clues.chain(lines.iter().any(has_total).then_some(None)));
    sources.sort_unstable();
    sources.dedup();
    sources
}

struct Reader<'a> {
    puzzle: &'a Puzzle,
    known: &'a Marks,
    line: &'a StepLine,
    tally: &'a [&'a StepLine],
    words: Vec<String>,
    sources: Vec<Source>,
    /// The two sides that the line weighs against each other. With the total, the second is all the clues.
    first: Vec<Source>,
    second: Vec<Source>,
}

impl<'a> Reader<'a> {
    fn new(puzzle: &'a Puzzle, known: &'a Marks, line: &'a StepLine, tally: &'a [&'a StepLine]) -> Self {
        let word = |word: &str| word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase();
        let words = Vec::from_iter(line.text.split(' ').map(word));
        let sources = cited(&[tally, &[line]].concat());
        let second = match tally.iter().position(|line| line.text.starts_with("On the second")) {
            Some(start) => cited(&tally[start..]),
            None if sources.contains(&None) => sources[1..].to_vec(),
            None => {
                let after = words.split(|word| word == "with").nth(1).unwrap_or_default();
                let named = Vec::from_iter(
                    after.windows(2).filter(|pair| pair[0] == "at").map(|pair| place(&pair[1])),
                );
                sources.iter().copied().filter(|source| named.contains(source)).collect()
            }
        };
        let first = sources.iter().copied().filter(|source| !second.contains(source)).collect();
        Self { puzzle, known, line, tally, words, sources, first, second }
    }

    fn fact(&self, source: Source) -> Fact {
        fact(self.puzzle, self.known, source)
    }

    fn need(&self, sources: &[Source]) -> isize {
        sources.iter().map(|&source| self.fact(source).need).sum()
    }

    fn value(&self, source: Source) -> isize {
        source.map_or(self.puzzle.total(), |clue| self.puzzle.clues()[clue].map(usize::from)).unwrap()
            as isize
    }

    /// How many more sources of the first side count an undecided cell than of the second.
    fn surplus(&self, cell: Pos) -> isize {
        let counting =
            |side: &[Source]| side.iter().filter(|&&source| self.fact(source).cells.contains(&cell)).count();
        counting(&self.first) as isize - counting(&self.second) as isize
    }

    fn room(&self) -> isize {
        let cells = BTreeSet::from_iter(self.first.iter().flat_map(|&source| self.fact(source).cells));
        cells.into_iter().map(|cell| self.surplus(cell).max(0)).sum()
    }

    /// What the number at word `at` may be.
    fn count(&self, at: usize) -> Vec<isize> {
        let word = |by: isize| {
            at.checked_add_signed(by).and_then(|at| self.words.get(at)).map_or("", String::as_str)
        };
        let (first, second) = (&self.first[..], &self.second[..]);
        let counted = match [-2, -1, 1, 2].map(word) {
            [_, "the", "at", clue] if place(clue).is_some() => self.value(place(clue)),
            [_, _, "sides", _] => 2,
            [_, "the", next, _] if next != "undecided" => {
                return self.sources.iter().map(|&source| self.value(source)).collect();
            }
            ["total", "of", ..] => self.value(None),
            [_, _, "of", "these"] => 1,
            [_, "and", "more", "clues"] => self.sources.len() as isize - 10,
            [_, "and", "more", "cells"] => {
                let spare = self.known.iter().filter(|&(cell, _)| self.surplus(cell) > 0).count();
                let lists = [self.line.filled.len(), self.line.empty.len(), spare];
                // "By the same argument" lists all but the cell supposed.
                return lists.into_iter().flat_map(|len| [len as isize - 10, len as isize - 11]).collect();
            }
            ["side", "needs", ..] => self.need(first) - self.need(second),
            [clue, "needs", ..] => self.need(&[Some(place(clue).unwrap())]),
            ["together", "need", ..] => self.need(if first == [None] { second } else { first }),
            [_, _, "in", "all"] => {
                let starts = |line: &&StepLine| !line.text.starts_with("Also");
                self.need(&cited(&self.tally[self.tally.iter().rposition(starts).unwrap()..]))
            }
            [cell, "by", ..] => self.surplus(place(cell).unwrap()),
            ["at", "most", ..] if word(-3) == "gives" => self.room(),
            ["at", "most", ..] | ["take", "only", ..] | ["needs", "just", ..] => self.need(second),
            [_, "leaves", ..] => self.need(first) - self.need(second),
            [_, "just", "other", _] => {
                assert_eq!(self.line.filled.len() as isize, self.room(), "{}", self.line);
                self.room()
            }
            [_, _, "other" | "others" | "undecided", _] => self.room(),
            _ if (2..=4).any(|by| word(by) == "left") => self.need(&[None]),
            [_, _, "mine" | "mines" | "filled", _] => {
                self.value(self.sources[0]) - self.need(&self.sources[..1])
            }
            _ => return Vec::new(),
        };
        vec![counted]
    }

    /// A count of three sources or more rests on no need that was left unsaid.
    fn assert_needs_are_told(&self) {
        if self.sources.len() > 2 && !self.line.text.contains("every way") {
            let is_told = |clue: &Pos| {
                self.tally
                    .iter()
                    .chain([&self.line])
                    .any(|line| line.text.contains(&format!("at {clue} needs")))
            };
            assert!(self.line.clues.iter().all(is_told), "{}", self.line);
        }
    }
}
