//! A JSMinesweeper position: `WxHxMINES`, then rows of open, covered and flagged cells.

use super::game_id::Cursor;
use super::symbols::{Cell, FLAG, Legend};
use super::{Batch, Content, Page, Part, Reader, Recognise, Record, Spec, clue_text};
use crate::base::{Error, Grid, InputError, NoteKind, Puzzle, Result, Rules};
use crate::io::text::{Line, plain};

pub(super) const SPEC: Spec = Spec {
    extensions: &["mine"],
    keeps: &[Part::Total, Part::Flags],
    batch: Batch::Headed,
    write: Some(write),
    ..Spec::new("mine", Content::Puzzles, Recognise::FirstLine(recognise), read)
};

fn recognise(line: &str) -> bool {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    line.split('x').count() == 3 && line.split('x').all(is_number)
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    let Some(mut header) = Cursor::next_line(reader)? else { return Ok(None) };
    let cols = header.number("a header, `WxHxMINES`")?;
    header.expect("x")?;
    let rows = header.number("a height")?;
    header.expect("x")?;
    let total = usize::try_from(header.number("a number of mines")?).unwrap_or(usize::MAX);
    header.expect_end()?;
    let (rows, cols) = header.size(0, rows, cols)?;
    let mut cells = Vec::new();
    for row in 0..rows {
        let Some(line) = reader.lines.next_filled()? else {
            return Err(reader.lines.fault_ahead(format!("too few rows: expected {rows}, found {row}")));
        };
        let legend = Legend(&reader.symbols);
        line.cells()
            .try_for_each(|(at, symbol)| cell(line, at, symbol, legend).map(|cell| cells.push(cell)))?;
        line.expect_width(cols)?;
    }
    // Programs sign their files after the grid, but another row there would make this a misread.
    while let Some(line) = reader.lines.peek_filled()?.filter(|line| !recognise(plain(line.bytes).trim())) {
        if line.width() == cols
            && line.cells().all(|(at, symbol)| cell(line, at, symbol, Legend(&reader.symbols)).is_ok())
        {
            return Err(line
                .fault(line.indent(), format!("too many rows: expected {rows}, found more"))
                .into());
        }
        reader.notes.once("text", NoteKind::Skipped, || {
            format!("skipped the text after the grid, from line {}", line.number)
        });
        reader.lines.next()?;
    }
    position(reader, &Grid::from_cells(rows, cols, cells)?, total).map(Some)
}

/// A mine that the player cannot see, or sees only after losing, is covered like any other cell.
fn cell(line: Line<'_>, at: usize, symbol: char, legend: Legend<'_>) -> Result<Cell, InputError> {
    let usual = match symbol {
        'H' | 'h' | 'm' | 'I' | '?' | '.' => Some(Cell::Blank),
        'F' | 'f' | 'M' | 'O' => Some(FLAG),
        _ => symbol.to_digit(10).map(|clue| Cell::Clue(clue as u8)),
    };
    let cell = legend.given(symbol.encode_utf8(&mut [0; 4])).or(usual);
    cell.ok_or_else(|| line.unexpected(at, "a number, `H` or `F`").of_kind(crate::base::ErrorKind::Symbols))
}

/// A game in progress, whose open cells are marked empty.
pub(super) fn position(reader: &mut Reader<'_>, cells: &Grid<Cell>, total: usize) -> Result<Record> {
    let puzzle = reader.puzzle(Some(Rules::Mines), cells.map(|cell| cell.clue()), Some(total))?;
    Ok(puzzle.with_marks(cells.map(|&cell| (cell != Cell::Blank).then_some(cell == FLAG)))?.into())
}

/// The position that a record must hold to be written for JSMinesweeper.
pub(super) fn with_total<'r>(record: &'r Record, page: &Page<'_>) -> Result<(&'r Puzzle, usize)> {
    let puzzle = page.puzzle(record, Rules::Mines)?;
    if puzzle.clues().cells().contains(&Some(9)) {
        return Err(page.cannot_hold("a clue of 9"));
    }
    Ok((puzzle, puzzle.total().ok_or_else(|| page.lacks(Error::no_total()))?))
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let (puzzle, total) = with_total(record, page)?;
    page.line(format_args!("{}x{}x{total}", puzzle.cols(), puzzle.rows()));
    page.rows(&clue_text::cells_of(puzzle), "", |&cell| match cell {
        Cell::Clue(clue) => b'0' + clue,
        FLAG => b'F',
        _ => b'H',
    });
    Ok(())
}
