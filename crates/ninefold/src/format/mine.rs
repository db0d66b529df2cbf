//! A JSMinesweeper position: `WxHxMINES`, then rows of open, covered and flagged cells.

use super::clue_text::{self, Cell};
use super::game_id::Cursor;
use super::{Batch, Content, Page, Part, Reader, Recognise, Record, Spec};
use crate::{Grid, Result, Rules};

pub(super) const SPEC: Spec = Spec {
    name: "mine",
    extensions: &["mine"],
    holds: Content::Puzzles,
    keeps: &[Part::Total, Part::Flags],
    batch: Batch::Headed,
    recognise: Recognise::FirstLine(recognise),
    read,
    write,
    dialect: None,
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
        clue_text::push_cells(line, cols, &mut cells, |at, symbol| match symbol.to_ascii_uppercase() {
            '0'..='9' => Ok(Cell::Clue(symbol as u8 - b'0')),
            'H' => Ok(Cell::Blank),
            'F' | '?' => Ok(Cell::Marked(true)),
            _ => Err(line.unexpected(at, "a number, `H`, `F` or `?`")),
        })?;
    }
    if reader.lines.peek_filled()?.is_some_and(|line| !line.bytes.contains(&b'x')) {
        return Err(reader.lines.fault_ahead(format!("too many rows: expected {rows}, found more")));
    }
    let cells = Grid::from_cells(rows, cols, cells)?;
    let puzzle = reader.puzzle(Some(Rules::Mines), cells.map(|cell| cell.clue()), Some(total))?;
    let marks = cells.map(|&cell| (cell != Cell::Blank).then_some(cell == Cell::Marked(true)));
    Ok(Some(puzzle.with_marks(marks)?.into()))
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let puzzle = page.puzzle(record, Rules::Mines)?;
    let total = puzzle.total().ok_or_else(|| page.lacks(crate::ErrorKind::NoTotal))?;
    page.line(format_args!("{}x{}x{total}", puzzle.cols(), puzzle.rows()));
    page.rows(&clue_text::cells_of(puzzle), "", |&cell| match cell {
        Cell::Marked(filled) => {
            if filled {
                b'F'
            } else {
                b'H'
            }
        }
        cell => cell.symbol(b'H'),
    });
    Ok(())
}
