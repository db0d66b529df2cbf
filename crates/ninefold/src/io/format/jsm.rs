//! The link that JSMinesweeper keeps in its address bar: a position, in runs of cells.

use super::game_id::{self, Cursor};
use super::symbols::{Cell, FLAG};
use super::{Content, Page, Part, Reader, Record, Spec, clue_text, mine};
use crate::base::{Grid, InputError, Result};

pub(super) const SPEC: Spec =
    game_id::spec("jsm", Content::Puzzles, &[Part::Total, Part::Flags], recognise, read, write);

const SITE: &str = "https://davidnhill.github.io/JSMinesweeper/index.html";
const KEY: &str = "analysis=";
const DIGITS: &[u8; 62] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
/// How many of the digits each value has, in order: the numbers 0 to 8, and then the four below.
const BASES: [usize; 13] = [10, 7, 5, 5, 4, 3, 3, 1, 1, 4, 10, 8, 1];
/// A covered mine and a flag, which the numbers around them leave out, and a covered cell and a flag, which they do not.
const KNOWN: usize = 9;
const COVERED: usize = 10;
const FLAGGED: usize = 11;
const PLAIN_FLAG: usize = 12;
/// A few characters can name a long run, but not take the memory of a huge grid. The site's own are smaller.
const MOST_CELLS: usize = 250_000;

fn recognise(line: &str) -> bool {
    !line.contains(' ') && game_id::value_at(line, KEY).is_some()
}

fn first_digit(value: usize) -> usize {
    BASES[..value].iter().sum()
}

fn digit(link: &Cursor) -> Option<usize> {
    let next = link.rest().bytes().next()?;
    DIGITS.iter().position(|&digit| digit == next)
}

fn number(link: &mut Cursor, len: usize, what: &str) -> Result<usize, InputError> {
    (0..len).try_fold(0, |number, _| {
        let digit = digit(link).ok_or_else(|| link.unexpected(what))?;
        link.at += 1;
        Ok(number * DIGITS.len() + digit)
    })
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    let Some(mut link) = Cursor::next_line(reader)? else { return Ok(None) };
    let start =
        game_id::value_at(link.rest(), KEY).ok_or_else(|| link.fault("expected a link with `analysis=`"))?;
    link.at = start;
    let (cols, rows) = (number(&mut link, 2, "a width")?, number(&mut link, 2, "a height")?);
    let total = number(&mut link, 4, "a number of mines")?;
    let (rows, cols) = link.size(start, rows as u64, cols as u64)?;
    if rows * cols > MOST_CELLS {
        return Err(link
            .fault(format!("a link holds {MOST_CELLS} cells at most, and this one names {}", rows * cols))
            .into());
    }
    let mut values = Vec::new();
    while let Some(first) = digit(&link) {
        let value = (0..BASES.len()).rfind(|&value| first_digit(value) <= first).unwrap_or(0);
        let (base, mut run) = (BASES[value], 0);
        while let Some(digit) =
            digit(&link).and_then(|digit| digit.checked_sub(first_digit(value))).filter(|&digit| digit < base)
        {
            run = if base == 1 { run + 1 } else { run * base + digit };
            if values.len() + run > rows * cols {
                return Err(link.too_long(rows * cols).into());
            }
            link.at += 1;
        }
        values.extend(std::iter::repeat_n(value as u8, run));
    }
    if values.len() < rows * cols {
        return Err(link.too_short(values.len(), rows * cols).into());
    }
    let values = Grid::from_cells(rows, cols, values)?;
    let cells = Grid::from_fn(rows, cols, |pos| match usize::from(values[pos]) {
        KNOWN | COVERED => Cell::Blank,
        FLAGGED | PLAIN_FLAG => FLAG,
        _ => Cell::Clue(
            values[pos]
                + values.block(pos).filter(|&near| [KNOWN, FLAGGED].contains(&values[near].into())).count()
                    as u8,
        ),
    });
    mine::position(reader, &cells, total).map(Some)
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let (puzzle, total) = mine::with_total(record, page)?;
    let cells = clue_text::cells_of(puzzle);
    let (rows, cols, base) = (cells.rows(), cells.cols(), DIGITS.len());
    if rows.max(cols) >= base.pow(2) || rows * cols > MOST_CELLS || total >= base.pow(4) {
        return Err(page.cannot_hold("a position so large"));
    }
    let flags = |pos| cells.block(pos).filter(|&near| cells[near] == FLAG).count();
    // A flag is left out of the numbers around it, unless one of them is too small for that.
    let is_counted = |pos| {
        cells[pos] == FLAG
            && cells
                .block(pos)
                .all(|near| cells[near].clue().is_none_or(|clue| usize::from(clue) >= flags(near)))
    };
    let values = Grid::from_fn(rows, cols, |pos| match cells[pos] {
        Cell::Clue(clue) => usize::from(clue) - cells.block(pos).filter(|&near| is_counted(near)).count(),
        FLAG if is_counted(pos) => FLAGGED,
        FLAG => PLAIN_FLAG,
        _ => COVERED,
    });
    let spell = |number: usize, len: u32, base: usize, first: usize| {
        (0..len).rev().map(move |place| char::from(DIGITS[first + number / base.pow(place) % base]))
    };
    let mut text: String = [(cols, 2), (rows, 2), (total, 4)]
        .into_iter()
        .flat_map(|(number, len)| spell(number, len, base, 0))
        .collect();
    // JSMinesweeper miscounts a first run that has a character for each cell, so an empty run goes before it.
    text.extend((BASES[values.cells()[0]] == 1).then_some(char::from(DIGITS[0])));
    for run in values.cells().chunk_by(|a, b| a == b) {
        let base = BASES[run[0]];
        let len = if base == 1 { run.len() as u32 } else { run.len().ilog(base) + 1 };
        text.extend(spell(run.len(), len, base, first_digit(run[0])));
    }
    page.line(format_args!("{SITE}?board={cols}x{rows}x{total}&{KEY}{text}"));
    Ok(())
}
