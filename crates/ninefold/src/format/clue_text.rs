//! What the text formats of clue grids share: their symbols, and gathering cells into a puzzle.

use super::{Page, Reader, Record};
use crate::text::{Line, quoted};
use crate::{Grid, InputError, Limit, Pos, Puzzle, Result, Rules};

pub(super) const EXPECTED: &str = "a clue from 0 to 9 or a blank";

/// What stands in one place of a clue grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Blank,
    Clue(u8),
    /// No clue, but known to be filled or empty.
    Marked(bool),
}

pub(super) const HOLE: Cell = Cell::Marked(false);

impl Cell {
    pub(super) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '0'..='9' => Some(Self::Clue(symbol as u8 - b'0')),
            '.' | '-' | '_' => Some(Self::Blank),
            '#' | '?' => Some(HOLE),
            _ => None,
        }
    }

    pub(super) fn clue(self) -> Option<u8> {
        if let Self::Clue(clue) = self { Some(clue) } else { None }
    }

    /// Its symbol in a plain grid, which has none for a filled mark.
    pub(super) fn symbol(self, blank: u8) -> u8 {
        match self {
            Self::Clue(clue) => b'0' + clue,
            HOLE => b'#',
            Self::Blank | Self::Marked(true) => blank,
        }
    }
}

/// Adds a line of `width` cells, each read by `parse` from its place and its symbol.
pub(super) fn push_cells(
    line: Line<'_>,
    width: usize,
    cells: &mut Vec<Cell>,
    parse: impl Fn(usize, char) -> Result<Cell, InputError>,
) -> Result<(), InputError> {
    let before = cells.len();
    for (at, symbol) in line.cells() {
        cells.push(parse(at, symbol)?);
    }
    match cells.len() - before {
        found if found == width => Ok(()),
        found => Err(line.wrong_width(width, found, line.cells().nth(width).map(|(at, _)| at))),
    }
}

/// A puzzle's clues and marks as one grid. A clue hides a mark under it.
pub(super) fn cells_of(puzzle: &Puzzle) -> Grid<Cell> {
    let frame = puzzle.rules().frame();
    Grid::from_fn(puzzle.clues().rows(), puzzle.clues().cols(), |pos| {
        let mark = puzzle.marks().get(Pos::new(pos.row.wrapping_sub(frame), pos.col.wrapping_sub(frame)));
        puzzle.clues()[pos]
            .map(Cell::Clue)
            .or(mark.copied().flatten().map(Cell::Marked))
            .unwrap_or(Cell::Blank)
    })
}

/// The record of a grid of cells, under the rules that the format states, if it does.
pub(super) fn record_of(
    reader: &mut Reader<'_>,
    cells: &Grid<Cell>,
    rules: Option<Rules>,
    total: Option<usize>,
) -> Result<Record> {
    let puzzle = reader.puzzle(rules, cells.map(|cell| cell.clue()), total)?;
    let frame = puzzle.rules().frame();
    let marks = Grid::from_fn(puzzle.rows(), puzzle.cols(), |pos| {
        match cells.row(pos.row + frame)[pos.col + frame] {
            Cell::Marked(filled) => Some(filled),
            Cell::Blank | Cell::Clue(_) => None,
        }
    });
    Ok(puzzle.with_marks(marks)?.into())
}

/// Refuses a size past the limit on cells, or with no cells. A frame may come on top of the limit.
pub(super) fn check_size(
    line: Line<'_>,
    at: usize,
    rows: u64,
    cols: u64,
    frame: usize,
) -> Result<(usize, usize), InputError> {
    if rows == 0 || cols == 0 {
        return Err(
            line.fault(at, format!("expected sides of 1 or more, found {rows} rows of {cols} columns"))
        );
    }
    let inner = |side: u64| side.saturating_sub(2 * frame as u64);
    Limit::SearchCells.check(inner(rows), inner(cols)).map_err(|error| line.fault(at, error.to_string()))?;
    Ok((rows as usize, cols as usize))
}

/// The fault that the word at `at` is no clue.
pub(super) fn not_a_clue(line: Line<'_>, at: usize, expected: &str) -> InputError {
    let symbols = line.symbols().skip_while(|&(place, _)| place < at).map(|(_, symbol)| symbol);
    let word: String = symbols.take_while(|symbol| !" ,;\"".contains(*symbol)).take(40).collect();
    match word.parse::<i128>() {
        Ok(10..) => line.fault(at, format!("expected {expected}, found {}, which is above 9", quoted(&word))),
        Ok(..0) => line.fault(at, format!("expected {expected}, found {}, which is below 0", quoted(&word))),
        _ if word.starts_with(['*', 'X', 'x']) => line
            .unexpected(at, expected)
            .of_kind(crate::ErrorKind::FoundLayout)
            .with_help("marks made so far go in a JSON record, as `marks`"),
        _ if word.starts_with(|first: char| first.is_ascii_digit() || first == '-') => {
            line.fault(at, format!("expected {expected}, found {}", quoted(&word)))
        }
        _ => line.unexpected(at, expected),
    }
}

/// Says so if a plain grid would be read back under other rules, or only with `--rules`.
pub(super) fn note_unstated_rules(puzzle: &Puzzle, total_written: bool, page: &mut Page<'_>) {
    let has_nine = puzzle.clues().cells().contains(&Some(9));
    let revealed = if has_nine { Some(Rules::Mosaic) } else { total_written.then_some(Rules::Mines) };
    if revealed != Some(puzzle.rules()) {
        let (format, rules) = (page.format, puzzle.rules());
        page.notes.once(rules.name(), crate::NoteKind::RulesDropped, || {
            format!("the {format} format has no room for the rules, which are {rules}")
        });
    }
}
