//! What was read, where it is in the picture, and how far to trust it.

use ninefold::format::Record;
use ninefold::{Note, NoteKind, Pos, Puzzle, Rules};

use super::border::{End, Side};
use super::draft::{Draft, conflict};
use super::lattice::Lattice;
use crate::{Error, Result};

/// The sides and mines of the usual levels: Windows' three, its old beginner's, and Google's.
const USUAL: [([usize; 2], usize); 7] = [
    ([9, 9], 10),
    ([16, 16], 40),
    ([16, 30], 99),
    ([8, 8], 10),
    ([8, 10], 10),
    ([14, 18], 40),
    ([20, 24], 99),
];

pub(super) fn usual_total(rows: usize, cols: usize) -> Option<usize> {
    USUAL.iter().find(|(sides, _)| *sides == [rows.min(cols), rows.max(cols)]).map(|&(_, mines)| mines)
}

/// The position in a [`Screenshot`](super::Screenshot).
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    puzzle: Puzzle,
    doubtful: Vec<Pos>,
    lattice: Lattice,
    notes: Vec<Note>,
}

impl Reading {
    /// A total that is `given` comes before the one that the `counter` of mines left implies. `clashing` are
    /// the numbers that conflicted as they were first read.
    pub(super) fn new(
        mut draft: Draft,
        clashing: &[Pos],
        sides: &[Side; 4],
        lattice: Lattice,
        counter: Option<i32>,
        given: Option<usize>,
    ) -> Result<Self> {
        let invalid = |error: ninefold::Error| Error::Invalid(error.to_string());
        let numbers = Puzzle::new(draft.rules, draft.clues).map_err(invalid)?;
        let filled = draft.marks.cells().iter().filter(|&&mark| mark == Some(true)).count();
        let counter = counter.filter(|_| draft.rules == Rules::Mines);
        let shown = counter.and_then(|left| filled.checked_add_signed(left as isize));
        let counted = shown.filter(|&total| fits(&numbers, total));
        let total = given.or(counted);

        // Where the picture ends with the grid, only other signs tell a cut from a tight crop.
        let is_amiss = |side: &Side| counted != shown || side.cells.iter().any(|pos| clashing.contains(pos));
        let is_usual = usual_total(numbers.rows(), numbers.cols())
            .is_some_and(|usual| shown.is_none_or(|shown| shown == usual));
        let is_cut = |side: &&Side| match side.end {
            End::Flush { is_lopsided } => is_amiss(side) || is_lopsided && !is_usual,
            end => end == End::Cut,
        };
        let cut = Vec::from_iter(sides.iter().filter(is_cut));
        let unsure = sides.iter().filter(|side| is_cut(side) || side.end == End::Unclear);
        draft.doubtful.extend(unsure.flat_map(|side| &side.cells));

        let puzzle = numbers.with_total(total).with_marks(draft.marks).map_err(invalid)?;
        let doubtful = Vec::from_iter(draft.doubtful);
        let notes = [
            Some(summary(&puzzle, filled, counter.filter(|_| shown == total))),
            on_total(&puzzle, shown),
            on_doubts(&doubtful),
            on_cut(&cut, sides.iter().any(is_amiss)),
            on_marks(&puzzle, filled, total == shown, &cut),
        ];
        Ok(Self { puzzle, doubtful, lattice, notes: notes.into_iter().flatten().collect() })
    }

    /// The numbers, the player's marks as they stand, and the total if it was given or a counter shows it.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The cells that may have been misread, row by row.
    pub fn doubtful(&self) -> &[Pos] {
        &self.doubtful
    }

    /// The puzzle and the doubts together.
    pub fn record(&self) -> Record {
        let mut record = Record::from(self.puzzle.clone());
        record.doubtful = Some(self.doubtful.clone());
        record
    }

    /// What was read, and anything amiss: no total, doubtful cells, a board that is cut off, or marks that cannot be right.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The left, top, width and height of the grid in the picture, in pixels. Its cells are evenly spaced.
    pub fn area(&self) -> [f32; 4] {
        let [across, down] = self.lattice;
        [across.start, down.start, across.end() - across.start, down.end() - down.start]
    }
}

fn fits(puzzle: &Puzzle, total: usize) -> bool {
    conflict(&puzzle.clone().with_total(total)).is_none_or(|found| !found.total)
}

fn filling(puzzle: &Puzzle) -> &'static str {
    if puzzle.rules() == Rules::Mines { "flag" } else { "filled cell" }
}

fn summary(puzzle: &Puzzle, filled: usize, counter: Option<i32>) -> Note {
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let game = if puzzle.rules() == Rules::Mines { "Minesweeper" } else { "Mosaic" };
    let numbers = counted(puzzle.clues().cells().iter().flatten().count(), "number");
    let (rows, cols, marks) = (puzzle.rows(), puzzle.cols(), counted(filled, filling(puzzle)));
    let mut text = format!("read a {game} of {rows} rows and {cols} columns, with {numbers} and {marks}");
    if let (Some(left), Some(total)) = (counter, puzzle.total()) {
        text += &format!("; its counter shows {left}, which makes {} in all", counted(total, "mine"));
    }
    Note::new(NoteKind::Screenshot, text)
}

fn on_total(puzzle: &Puzzle, shown: Option<usize>) -> Option<Note> {
    let lack = match (puzzle.total(), shown) {
        (Some(given), Some(shown)) if given != shown => {
            let text = format!("the total of {given} replaces the {shown} of the counter and the flags");
            return Some(Note::new(NoteKind::TotalReplaced, text));
        }
        (None, Some(shown)) => {
            format!("the counter and the flags make {shown} mines, which the numbers rule out")
        }
        (None, None) if puzzle.rules() == Rules::Mines => "no total of mines could be read".into(),
        _ => return None,
    };
    let usual = usual_total(puzzle.rows(), puzzle.cols())
        .filter(|&usual| fits(puzzle, usual))
        .map(|usual| format!(" (this size usually has {usual})"));
    Some(Note::new(NoteKind::NoTotal, format!("{lack}, and true odds need it{}", usual.unwrap_or_default())))
}

fn on_doubts(doubtful: &[Pos]) -> Option<Note> {
    let text = || format!("doubtful, and perhaps misread: {}", named(doubtful));
    (!doubtful.is_empty()).then(|| Note::new(NoteKind::Doubtful, text()))
}

fn on_cut(cut: &[&Side], is_amiss: bool) -> Option<Note> {
    let sides = match &Vec::from_iter(cut.iter().map(|side| side.name))[..] {
        [] if is_amiss => {
            let text = "the numbers do not add up, so the board may be cut off or a cell misread".into();
            return Some(Note::new(NoteKind::CutOff, text));
        }
        [] => return None,
        [only] => only.to_string(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    };
    let text = format!("the board may be cut off at the {sides}, and true answers need all of it");
    Some(Note::new(NoteKind::CutOff, text))
}

/// Marks are blamed only against what the game shows: not a total that it does not count, nor a part of the board.
fn on_marks(puzzle: &Puzzle, filled: usize, is_counted: bool, cut: &[&Side]) -> Option<Note> {
    let found = conflict(puzzle).filter(|found| !found.marks.is_empty())?;
    if cut.iter().any(|side| found.total || side.cells.iter().any(|pos| found.clues.contains(pos))) {
        return None;
    }
    let marks = found.marks;
    let mark = if puzzle.rules() == Rules::Mines { "flag" } else { "mark" };
    if let Some(total) = puzzle.total().filter(|_| found.total && !is_counted) {
        let text = match total < filled {
            true => {
                format!("the total of {total} is below the number of {}s, which is {filled}", filling(puzzle))
            }
            false => format!("either the total of {total} or one of the {mark}s is wrong"),
        };
        return Some(Note::new(NoteKind::WrongTotal, text));
    }
    let text = match marks[..] {
        [only] => format!("the {mark} at {only} is wrong, and is kept as it stands"),
        _ => format!("one of the {mark}s at {} is wrong, and they are kept as they stand", named(&marks)),
    };
    Some(Note::new(NoteKind::WrongMarks, text))
}

fn named(cells: &[Pos]) -> String {
    Vec::from_iter(cells.iter().map(Pos::to_string)).join(", ")
}
