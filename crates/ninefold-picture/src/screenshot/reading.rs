//! What was read, where it is in the picture, and how far to trust it.

use ninefold::format::Record;
use ninefold::{Grid, Layout, Note, NoteKind, Pos, Puzzle, Rules, Side};

use super::draft::{Draft, conflict};
use super::extent::usual_total;
use super::lattice::per_axis;
use super::lost::Ending;
use crate::{Error, Result};

/// The position in a [`Screenshot`](super::Screenshot).
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    puzzle: Puzzle,
    doubtful: Vec<Pos>,
    cut: Vec<Side>,
    ending: Ending,
    crossings: Grid<[f32; 2]>,
    pub(super) notes: Vec<Note>,
    /// Its place among several grids, from 1.
    pub(super) number: Option<usize>,
}

impl Reading {
    /// `counted` is what a counter says of the total, if there is one. A total that is `given` comes before it.
    pub(super) fn new(
        draft: &Draft,
        has_clashed: bool,
        crossings: Grid<[f32; 2]>,
        counted: Option<Result<usize, String>>,
        given: Option<usize>,
        mut ending: Ending,
    ) -> Result<Self> {
        ending.layout.take_if(|layout| given.is_some_and(|given| given != layout.total()));
        let placed = ending.layout.as_ref().map(Layout::total);
        let shown = counted.clone().and_then(Result::ok);
        let total = given.or(placed).or(shown);
        let numbers = Puzzle::new(draft.rules, draft.clues.clone()).map_err(Error::invalid)?;
        let puzzle = numbers.with_total(total).with_marks(draft.marks.clone()).map_err(Error::invalid)?;
        let doubtful = Vec::from_iter(draft.doubtful.iter().copied());
        let notes = [
            Some(summary(&puzzle, draft.filled(), shown.filter(|_| shown == total))),
            on_ending(&ending, &puzzle),
            on_total(draft, counted, given).filter(|_| placed.is_none()),
            on_doubts(&doubtful, has_clashed),
            on_cut(&draft.cut),
            on_marks(draft, total.filter(|_| draft.cut.is_empty()), total == shown || total == placed),
        ];
        let notes = notes.into_iter().flatten().collect();
        Ok(Self { puzzle, doubtful, cut: draft.cut.clone(), ending, crossings, notes, number: None })
    }

    /// The numbers, the player's marks as they stand, and the total if it was given or the picture shows it. Of a
    /// lost game, this is the position before the last click.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The cells that may have been misread, row by row.
    pub fn doubtful(&self) -> &[Pos] {
        &self.doubtful
    }

    /// The sides beyond which the board may go on.
    pub fn cut(&self) -> &[Side] {
        &self.cut
    }

    /// The puzzle, the doubts and the cut sides together, with the solution if every mine is shown, and the fatal
    /// click if it is marked.
    pub fn record(&self) -> Record {
        let mut record = Record::from(self.puzzle.clone());
        record.id = self.number.map(|number| format!("grid {number}").as_str().into());
        record.doubtful = Some(self.doubtful.clone());
        record.cut.clone_from(&self.cut);
        (record.layout, record.fatal) = (self.ending.layout.clone(), self.ending.fatal);
        record
    }

    /// What was read, and anything amiss: no total, doubtful cells, a board that is cut off, or marks that cannot be right.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Whether the picture shows mines, and a position in which one of them was opened.
    pub fn is_lost(&self) -> bool {
        self.ending.is_lost
    }

    /// The left, top, width and height of the grid in the picture, in pixels. In a screenshot its cells are evenly
    /// spaced within that.
    pub fn area(&self) -> [f32; 4] {
        let along = |axis: usize| self.crossings.cells().iter().map(move |point| point[axis]);
        let [left, top] = per_axis(|axis| along(axis).fold(f32::MAX, f32::min));
        let [right, bottom] = per_axis(|axis| along(axis).fold(f32::MIN, f32::max));
        [left, top, right - left, bottom - top]
    }

    /// Where the grid's lines cross in the picture, as `[x, y]` in pixels: a row and a column more than it has cells.
    pub fn crossings(&self) -> &Grid<[f32; 2]> {
        &self.crossings
    }

    /// Whether its lines are level and upright in the picture, as a screenshot's are.
    pub fn is_upright(&self) -> bool {
        let at = |row, col| self.crossings[Pos { row, col }];
        let is_square = |(pos, point): (Pos, &[f32; 2])| *point == [at(0, pos.col)[0], at(pos.row, 0)[1]];
        self.crossings.iter().all(is_square) && at(0, 0)[0] < at(0, 1)[0]
    }
}

pub(super) fn numbers(puzzle: &Puzzle) -> usize {
    puzzle.clues().cells().iter().flatten().count()
}

fn on_ending(ending: &Ending, position: &Puzzle) -> Option<Note> {
    let is_cleared = |layout: &Layout| numbers(position) + layout.total() == layout.cells().len();
    let mines =
        ending.layout.as_ref().map_or("not every mine can be placed".into(), |layout| match layout.total() {
            1 => "its one mine is shown".into(),
            total => format!("all {total} mines are shown"),
        });
    let text = match ending.fatal {
        _ if ending.layout.as_ref().is_some_and(is_cleared) => {
            format!("the game is over, every other cell is open, and {mines}")
        }
        Some(fatal) => {
            format!("the game was lost at {fatal}, and {mines}; this is the position before that click")
        }
        None => format!("the game was lost at a cell that the picture does not mark, and {mines}"),
    };
    (ending.is_lost || ending.layout.is_some()).then(|| Note::new(NoteKind::Screenshot, text))
}

fn filling(puzzle: &Puzzle) -> &'static str {
    if puzzle.rules() == Rules::Mines { "flag" } else { "filled cell" }
}

fn summary(puzzle: &Puzzle, filled: usize, counter: Option<usize>) -> Note {
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let game = if puzzle.rules() == Rules::Mines { "Minesweeper" } else { "Mosaic" };
    let numbers = counted(numbers(puzzle), "number");
    let (rows, cols, marks) = (puzzle.rows(), puzzle.cols(), counted(filled, filling(puzzle)));
    let mut text = format!("read a {game} of {rows} rows and {cols} columns, with {numbers} and {marks}");
    if let Some(total) = counter {
        text += &format!("; by its counter there are {} in all", counted(total, "mine"));
    }
    Note::new(NoteKind::Screenshot, text)
}

fn on_total(draft: &Draft, counted: Option<Result<usize, String>>, given: Option<usize>) -> Option<Note> {
    let lack = match (given, counted) {
        (Some(given), Some(Ok(shown))) if given != shown => {
            let text = format!("the total of {given} replaces the {shown} of the counter and the flags");
            return Some(Note::new(NoteKind::TotalReplaced, text));
        }
        (None, Some(Err(reason))) => format!("{reason}; odds need the total"),
        (None, None) if draft.rules == Rules::Mines && draft.cut.is_empty() => {
            "no total of mines could be read, and odds need it".into()
        }
        _ => return None,
    };
    let usual = usual_total(draft.clues.rows(), draft.clues.cols())
        .filter(|&usual| draft.fits(usual))
        .map(|usual| format!(" (this size usually has {usual})"));
    Some(Note::new(NoteKind::NoTotal, format!("{lack}{}", usual.unwrap_or_default())))
}

fn on_doubts(doubtful: &[Pos], has_clashed: bool) -> Option<Note> {
    let cause = if has_clashed { "the numbers did not add up; " } else { "" };
    let text = || format!("{cause}doubtful, and perhaps misread: {}", named(doubtful));
    (!doubtful.is_empty()).then(|| Note::new(NoteKind::Doubtful, text()))
}

fn on_cut(cut: &[Side]) -> Option<Note> {
    let sides = match &Vec::from_iter(cut.iter().map(|side| side.name()))[..] {
        [] => return None,
        [only] => only.to_string(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    };
    let text = format!("the board may be cut off at the {sides}, so numbers there may count unseen cells");
    Some(Note::new(NoteKind::CutOff, text))
}

/// Marks are blamed only against what is known: trusted numbers, and a total that the game counts.
fn on_marks(draft: &Draft, total: Option<usize>, is_counted: bool) -> Option<Note> {
    let (numbers, filled) = (draft.trusted()?, draft.filled());
    let trusted = |pos| draft.marks[pos].filter(|_| !draft.doubtful.contains(&pos));
    let marks = Grid::from_fn(numbers.rows(), numbers.cols(), trusted);
    let puzzle = &numbers.with_total(total).with_marks(marks).ok()?;
    let found = conflict(puzzle).filter(|found| !found.marks.is_empty())?;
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
