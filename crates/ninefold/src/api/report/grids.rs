//! A position, a conflict or a step, drawn in text.

use super::screen::{Cell, DIM, Screen};
use crate::base::{Clues, Conflict, Marks, Pos, Puzzle, Rules};
use crate::reason::{Step, StepLine};

/// A conflict or a step that is spread wider than this is only named.
const LARGEST_SIDE: usize = 60;
/// A grid up to this size is shown whole around a conflict.
const SMALL_SIDE: usize = 25;

/// ANSI styles.
const CITED: &str = "1;30;43";
const BROKEN: &str = "1;97;41";
const NEWLY_FILLED: &str = "1;97;44";
const NEWLY_EMPTY: &str = "1;30;46";
const FILLED: &str = "7";

impl Screen {
    /// What the symbols in drawn steps mean, if steps are drawn.
    pub(crate) fn step_legend(self) -> String {
        if self.draws_steps {
            self.paragraph(&format!("([ ] clues cited, < > cells decided; {LEGEND})"))
        } else {
            String::new()
        }
    }

    /// A conflict on its grid, with its clues and marks in brackets.
    pub(crate) fn conflict(self, puzzle: &Puzzle, conflict: &Conflict) -> String {
        let places = conflict.places(puzzle);
        let is_small = puzzle.rows().max(puzzle.cols()) <= SMALL_SIDE;
        self.around(puzzle, &places, if is_small { SMALL_SIDE + 2 } else { 2 }, &|pos| {
            let emphasis = places.contains(&pos).then_some(('[', ']', BROKEN));
            clue_cell(puzzle, puzzle.marks(), pos, puzzle.clues()[pos], emphasis)
        })
    }

    /// Adds a step to what is known and, if steps are drawn, draws the part of the grid that it concerns: its
    /// clues in brackets, and what it decides in angles. `shown` has the clues that can be seen.
    pub(crate) fn step(self, puzzle: &Puzzle, shown: &Clues, known: &mut Marks, step: &Step) -> String {
        step.filled.iter().for_each(|&cell| known[cell] = Some(true));
        step.empty.iter().for_each(|&cell| known[cell] = Some(false));
        if !self.draws_steps {
            return String::new();
        }
        self.moment(puzzle, shown, known, step, None)
    }

    /// As [`step`](Self::step), after its words, of which `label` starts the first line. Each line under a
    /// supposition gets a drawing of its own.
    pub(crate) fn told(
        self,
        puzzle: &Puzzle,
        shown: &Clues,
        known: &mut Marks,
        step: &Step,
        label: &str,
    ) -> String {
        let (lines, mut text, mut supposed) = (step.lines(), String::new(), Vec::new());
        let (margin, hang) = (" ".repeat(label.len()), if lines.len() > 1 { 2 } else { 0 });
        for (index, line) in lines.iter().enumerate() {
            text += &match index {
                0 => self.hanging(&format!("{label}{line}"), if hang > 0 { label.len() + hang } else { 0 }),
                _ => self.hanging(&format!("{margin}{line}"), hang),
            };
            while let Some((_, cell)) = supposed.pop_if(|(depth, _)| *depth > line.depth) {
                known[cell] = None;
            }
            if self.draws_steps
                && line.depth > 0
                && (line.contradiction || line.filled.len() + line.empty.len() > 0)
            {
                for (cells, filled) in [(&line.filled, true), (&line.empty, false)] {
                    cells.iter().for_each(|&cell| known[cell] = Some(filled));
                    supposed.extend(cells.iter().map(|&cell| (line.depth, cell)));
                }
                text += &self.moment(puzzle, shown, known, step, Some(line));
            }
        }
        text + &self.step(puzzle, shown, known, step)
    }

    /// The part of the grid that a step concerns, at one of its lines or else at its end.
    fn moment(
        self,
        puzzle: &Puzzle,
        shown: &Clues,
        known: &Marks,
        step: &Step,
        line: Option<&StepLine>,
    ) -> String {
        let [clues, filled, empty] = line.map_or([&step.clues, &step.filled, &step.empty], |line| {
            [&line.clues, &line.filled, &line.empty]
        });
        let style = if line.is_some_and(|line| line.contradiction) { BROKEN } else { CITED };
        let moved = |cells: &[Pos]| cells.iter().map(|&cell| puzzle.clue_over(cell)).collect::<Vec<_>>();
        let (filled, empty) = (moved(filled), moved(empty));
        // All the drawings of a chain have one frame, which holds every cell of its clues.
        let framed = if line.is_some() && !step.total { Vec::new() } else { [&filled[..], &empty].concat() };
        self.around(puzzle, &[&step.clues[..], &framed].concat(), 1, &|pos| {
            let emphasis = match (clues.contains(&pos), filled.contains(&pos), empty.contains(&pos)) {
                (true, ..) => Some(('[', ']', style)),
                (_, true, _) => Some(('<', '>', NEWLY_FILLED)),
                (_, _, true) => Some(('<', '>', NEWLY_EMPTY)),
                _ => None,
            };
            clue_cell(puzzle, known, pos, shown[pos], emphasis)
        })
    }

    /// The whole grid, with nothing picked out.
    pub(crate) fn position(self, puzzle: &Puzzle) -> String {
        let clues = puzzle.clues();
        self.draw(0..clues.rows(), 0..clues.cols(), &|pos| {
            clue_cell(puzzle, puzzle.marks(), pos, clues[pos], None)
        })
    }

    fn around(self, puzzle: &Puzzle, places: &[Pos], reach: usize, cell: &dyn Fn(Pos) -> Cell) -> String {
        let span = |along: fn(&Pos) -> usize, side: usize| {
            let (low, high) = (places.iter().map(along).min()?, places.iter().map(along).max()?);
            (high - low < LARGEST_SIDE).then(|| low.saturating_sub(reach)..side.min(high + reach + 1))
        };
        let area = span(|pos| pos.row, puzzle.clues().rows()).zip(span(|pos| pos.col, puzzle.clues().cols()));
        area.map_or(String::new(), |(rows, cols)| self.draw(rows, cols, cell))
    }
}

/// What stands on each side of a cell, and its style.
type Emphasis = (char, char, &'static str);

pub(crate) const LEGEND: &str = "X filled, - empty, . undecided";

fn clue_cell(puzzle: &Puzzle, known: &Marks, pos: Pos, clue: Option<u8>, emphasis: Option<Emphasis>) -> Cell {
    let mark = puzzle.cell_under(pos).map(|cell| known[cell]);
    let (state, style) = match mark {
        Some(Some(true)) => ("X", FILLED),
        // A Minesweeper number's own cell is always empty.
        Some(_) if clue.is_some() && puzzle.rules() == Rules::Mines => ("", ""),
        Some(Some(false)) => ("-", DIM),
        Some(None) if clue.is_none() => (".", ""),
        _ => ("", ""),
    };
    let text = clue.map_or(String::new(), |clue| clue.to_string()) + state;
    let (brackets, style) =
        emphasis.map_or((None, style), |(open, close, style)| (Some((open, close)), style));
    Cell { brackets, ..Cell::new(format_args!("{text:1}"), style) }
}
