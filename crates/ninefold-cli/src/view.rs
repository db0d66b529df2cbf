//! Grids drawn for people, with rulers. Brackets and symbols carry the meaning; colour only adds to it.

use std::fmt::Write;
use std::ops::Range;

use ninefold::{Conflict, Marks, Pos, Puzzle};

/// The characters in one cell.
const CELL: usize = 4;
/// A conflict or a step that is spread wider than this is only named.
const LARGEST_SIDE: usize = 60;
/// A grid up to this size is shown whole around a conflict.
const SMALL_SIDE: usize = 25;

/// ANSI styles.
pub(crate) const DIM: &str = "2";
const CITED: &str = "1;30;43";
const BROKEN: &str = "1;97;41";
const NEWLY_FILLED: &str = "1;97;44";
const NEWLY_EMPTY: &str = "1;30;46";
const FILLED: &str = "7";

/// How the stream that a grid goes to can show it.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    is_terminal: bool,
    colour: bool,
    width: usize,
}

impl Screen {
    pub(crate) fn output(is_terminal: bool) -> Self {
        Self::new(is_terminal, is_terminal && crate::status::has_colour(&std::io::stdout()))
    }

    pub(crate) fn errors() -> Self {
        Self::new(
            std::io::IsTerminal::is_terminal(&std::io::stderr()),
            crate::status::has_colour(&std::io::stderr()),
        )
    }

    fn new(is_terminal: bool, colour: bool) -> Self {
        let size = is_terminal.then(terminal_size::terminal_size).flatten();
        Self { is_terminal, colour, width: size.map_or(usize::MAX, |(width, _)| width.0.into()) }
    }

    /// Draws some rows and columns, in as many panels as the screen's width needs. `cell` gives the text
    /// and the style of each.
    pub(crate) fn draw(
        self,
        rows: Range<usize>,
        cols: Range<usize>,
        cell: impl Fn(Pos) -> (String, String),
    ) -> String {
        let margin = rows.end.to_string().len() + 1;
        let per_panel = (self.width.saturating_sub(margin + 1) / CELL).max(5);
        let mut text = String::new();
        for first in cols.clone().step_by(per_panel) {
            let panel = first..cols.end.min(first.saturating_add(per_panel));
            let mut line = |label: String, cell: &dyn Fn(usize) -> (String, String)| {
                self.paint(&mut text, &format!("{label:>margin$} "), DIM);
                panel.clone().map(cell).for_each(|(cell, style)| self.paint(&mut text, &cell, &style));
                text.truncate(text.trim_end_matches(' ').len());
                text.push('\n');
            };
            // Three digits fit over a cell, so past 999 the first column's number stands apart.
            if panel.end > 999 {
                line(String::new(), &|col| {
                    (if col == first { format!("c{}…", col + 1) } else { String::new() }, DIM.into())
                });
            }
            line(String::new(), &|col| (format!("{:>3} ", (col + 1) % 1000), DIM.into()));
            rows.clone().for_each(|row| line(format!("r{}", row + 1), &|col| cell(Pos::new(row, col))));
        }
        text
    }

    /// A sentence as a paragraph, broken between words to fit a terminal.
    pub(crate) fn paragraph(self, sentence: &str) -> String {
        let (mut text, mut column) = (String::new(), 0usize);
        for word in sentence.split(' ') {
            let len = word.chars().count();
            if column > 0 {
                let fits = column.saturating_add(len) < self.width;
                text.push(if fits { ' ' } else { '\n' });
                column = if fits { column + 1 } else { 0 };
            }
            text += word;
            column += len;
        }
        text + "\n"
    }

    /// What the symbols in drawn steps mean, if steps are drawn.
    pub(crate) fn step_legend(self) -> String {
        if self.is_terminal {
            format!("([ ] clues cited, < > cells decided; {LEGEND})\n")
        } else {
            String::new()
        }
    }

    fn paint(self, text: &mut String, part: &str, style: &str) {
        let _ = if self.colour && !style.is_empty() {
            write!(text, "\x1b[{style}m{part}\x1b[0m")
        } else {
            write!(text, "{part}")
        };
    }

    /// A conflict on its grid, with its clues and marks in brackets.
    pub(crate) fn conflict(self, puzzle: &Puzzle, conflict: &Conflict) -> String {
        let places = places_of(puzzle, conflict);
        let is_small = puzzle.rows().max(puzzle.cols()) <= SMALL_SIDE;
        self.around(puzzle, &places, if is_small { SMALL_SIDE + 2 } else { 2 }, |pos| {
            let emphasis = places.contains(&pos).then_some(('[', ']', BROKEN));
            clue_cell(puzzle, puzzle.marks(), pos, puzzle.clues()[pos], emphasis)
        })
    }

    /// Adds a step to what is known and, on a terminal, draws the part of the grid that it concerns: its
    /// clues in brackets, and what it decides in angles. In play, only opened cells show their numbers.
    pub(crate) fn step(
        self,
        puzzle: &Puzzle,
        known: &mut Marks,
        step: &ninefold::Step,
        in_play: bool,
    ) -> String {
        step.filled.iter().for_each(|&cell| known[cell] = Some(true));
        step.empty.iter().for_each(|&cell| known[cell] = Some(false));
        if !self.is_terminal {
            return String::new();
        }
        let moved = |cells: &[Pos]| cells.iter().map(|&cell| on_clue_grid(puzzle, cell)).collect::<Vec<_>>();
        let (filled, empty) = (moved(&step.filled), moved(&step.empty));
        self.around(puzzle, &[&step.clues[..], &filled, &empty].concat(), 1, |pos| {
            let emphasis = match (step.clues.contains(&pos), filled.contains(&pos), empty.contains(&pos)) {
                (true, ..) => Some(('[', ']', CITED)),
                (_, true, _) => Some(('<', '>', NEWLY_FILLED)),
                (_, _, true) => Some(('<', '>', NEWLY_EMPTY)),
                _ => None,
            };
            let is_covered = in_play && (known[pos].is_none() || empty.contains(&pos));
            clue_cell(puzzle, known, pos, puzzle.clues()[pos].filter(|_| !is_covered), emphasis)
        })
    }

    /// The whole grid, with nothing picked out.
    pub(crate) fn position(self, puzzle: &Puzzle) -> String {
        let clues = puzzle.clues();
        self.draw(0..clues.rows(), 0..clues.cols(), |pos| {
            clue_cell(puzzle, puzzle.marks(), pos, clues[pos], None)
        })
    }

    fn around(
        self,
        puzzle: &Puzzle,
        places: &[Pos],
        reach: usize,
        cell: impl Fn(Pos) -> (String, String),
    ) -> String {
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

pub(crate) fn on_clue_grid(puzzle: &Puzzle, cell: Pos) -> Pos {
    Pos::new(cell.row + puzzle.rules().frame(), cell.col + puzzle.rules().frame())
}

/// A conflict's clues and marks, all as places among the clues.
pub(crate) fn places_of(puzzle: &Puzzle, conflict: &Conflict) -> Vec<Pos> {
    conflict
        .clues
        .iter()
        .copied()
        .chain(conflict.marks.iter().map(|&cell| on_clue_grid(puzzle, cell)))
        .collect()
}

fn clue_cell(
    puzzle: &Puzzle,
    known: &Marks,
    pos: Pos,
    clue: Option<u8>,
    emphasis: Option<Emphasis>,
) -> (String, String) {
    let frame = puzzle.rules().frame();
    let mark = known.get(Pos::new(pos.row.wrapping_sub(frame), pos.col.wrapping_sub(frame))).copied();
    let (state, style) = match mark {
        Some(Some(true)) => ("X", FILLED),
        // A Minesweeper number's own cell is always empty.
        Some(_) if clue.is_some() && puzzle.rules() == ninefold::Rules::Mines => ("", ""),
        Some(Some(false)) => ("-", DIM),
        Some(None) if clue.is_none() => (".", ""),
        _ => ("", ""),
    };
    let inner = clue.map_or(String::new(), |clue| clue.to_string()) + state;
    let (open, close, style) = emphasis.unwrap_or((' ', ' ', style));
    let cell =
        if inner.len() == 2 { format!("{open}{inner}{close}") } else { format!(" {open}{inner:1}{close}") };
    (cell, style.into())
}
