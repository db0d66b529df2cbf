//! puzz.link's own file of a paper Minesweeper, with the marks made so far. Its "duplicate" link is the same text
//! with `/` for each line end.

use super::game_id::Cursor;
use super::symbols::{Cell, FLAG, HOLE};
use super::{Content, Page, Part, Reader, Recognise, Record, Spec, clue_text};
use crate::base::words::plural;
use crate::base::{Grid, InputError, Result, Rules};

pub(super) const SPEC: Spec = Spec {
    keeps: &[Part::Flags, Part::Holes],
    write: Some(write),
    ..Spec::new(NAME, Content::Puzzles, Recognise::FirstLine(recognise), read)
};

pub(super) const NAME: &str = "pzprv3";

fn recognise(line: &str) -> bool {
    line.starts_with(NAME) && !line.contains(' ') || line == "v:"
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    if reader.begun > 0 {
        return Ok(None);
    }
    let Some(mut line) = Cursor::next_line(reader)? else { return Ok(None) };
    let puzzle = parse(&mut line, |line| {
        if line.eat("/") {
            return Ok(true);
        }
        line.expect_end()?;
        Ok(reader.lines.next_filled()?.map(|next| *line = Cursor::new(next)).is_some())
    })?;
    record(reader, puzzle).map(Some)
}

/// The text within a link, from its `pzprv3` on.
pub(super) fn read_link(reader: &mut Reader<'_>, link: &mut Cursor) -> Result<Record> {
    let puzzle = parse(link, |link| Ok(link.eat("/") && !link.rest().trim_matches('/').is_empty()))?;
    record(reader, puzzle)
}

fn record(reader: &mut Reader<'_>, cells: Grid<Cell>) -> Result<Record> {
    clue_text::record_of(reader, &cells, Some(Rules::Mines), None)
}

/// `advance` moves from the end of one line to the start of the next, if there is one.
fn parse(line: &mut Cursor, mut advance: impl FnMut(&mut Cursor) -> Result<bool>) -> Result<Grid<Cell>> {
    let mut next = |line: &mut Cursor, what: &str| match advance(line)? {
        true => Ok::<_, crate::base::Error>(()),
        false => Err(line.unexpected(what).into()),
    };
    if line.eat("v:") {
        line.skip_while(|symbol| symbol != '/');
        next(line, "`pzprv3`")?;
    }
    line.expect(NAME)?;
    line.skip_while(|symbol| symbol == '.' || symbol.is_ascii_digit());
    next(line, "the kind of puzzle")?;
    if !line.eat("mines") {
        return Err(line.fault("expected a puzzle of the kind `mines`").into());
    }
    next(line, "the number of rows")?;
    let rows = line.number("the number of rows")?;
    next(line, "the number of columns")?;
    let start = line.at;
    let cols = line.number("the number of columns")?;
    let (rows, cols) = line.size(start, rows, cols)?;
    let mut cells = Vec::new();
    for _ in 0..rows {
        next(line, &format!("{} of clues", plural(rows, "row")))?;
        for _ in 0..cols {
            cells.push(cell(line, "a clue, `.` or `-`", |symbol| match symbol {
                '.' => Some(Cell::Blank),
                '-' => Some(HOLE),
                _ => symbol.to_digit(10).map(|clue| Cell::Clue(clue as u8)),
            })?);
        }
    }
    for (row, clues) in cells.chunks_mut(cols).enumerate() {
        match next(line, &format!("{} of marks", plural(rows, "row"))) {
            // A puzzle that was typed by hand may stop after its clues.
            Err(_) if row == 0 && line.rest().trim_matches('/').is_empty() => break,
            outcome => outcome?,
        }
        for place in clues {
            let marks = [('#', FLAG), ('+', HOLE), ('.', Cell::Blank)];
            let mark = cell(line, "`#`, `+` or `.`", |symbol| {
                marks.iter().find(|mark| mark.0 == symbol).map(|mark| mark.1)
            })?;
            if *place == Cell::Blank {
                *place = mark;
            }
        }
    }
    Grid::from_cells(rows, cols, cells)
}

/// One symbol, and the spaces after it.
fn cell(
    line: &mut Cursor,
    expected: &str,
    meaning: impl Fn(char) -> Option<Cell>,
) -> Result<Cell, InputError> {
    let word = line.rest().split([' ', '/']).next().unwrap_or_default();
    let cell = word.parse().ok().and_then(meaning);
    let cell = cell.ok_or_else(|| {
        if word.len() > 1 {
            line.fault(clue_text::no_clue(word, expected))
        } else {
            line.unexpected(expected)
        }
    })?;
    line.at += 1;
    line.skip_while(|symbol| symbol == ' ');
    Ok(cell)
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let cells = clue_text::cells_of(page.puzzle(record, Rules::Mines)?);
    page.line(format_args!("{NAME}\nmines\n{}\n{}", cells.rows(), cells.cols()));
    page.rows(&cells, " ", |&cell| {
        cell.clue().map_or(if cell == HOLE { b'-' } else { b'.' }, |clue| b'0' + clue)
    });
    page.rows(&cells, " ", |&cell| if cell == FLAG { b'#' } else { b'.' });
    Ok(())
}
