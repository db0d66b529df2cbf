//! A Penpa+ link: a drawing on a grid, of which the numbers are the clues. It states no rules.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD_INDIFFERENT;
use serde::Deserialize;
use serde_json::Value;

use super::game_id::{self, Cursor};
use super::symbols::{Cell, HOLE};
use super::{Batch, Content, Reader, Recognise, Record, Spec, clue_text};
use crate::base::words::quoted;
use crate::base::{Grid, Limit, NoteKind, Pos, Result, Rules};

pub(super) const SPEC: Spec = Spec {
    batch: Batch::Independent,
    ..Spec::new("penpa", Content::Puzzles, Recognise::FirstLine(recognise), read)
};

/// A link may unpack to this many times its length, or to `LEAST_ROOM`, and never past `MOST_ROOM`.
const MOST_GROWTH: usize = 50;
const LEAST_ROOM: usize = 256 << 10;
const MOST_ROOM: usize = 16 << 20;
/// Cells are numbered as if the grid had this many more on every side.
const MARGIN: usize = 2;
/// The lines of the unpacked text.
const SIZE: usize = 0;
const DRAWING: usize = 3;
const CELLS: usize = 5;
/// The modes of a number in the middle of its cell, which differ in size.
const NUMBER_MODES: [&str; 4] = ["1", "10", "6", "5"];

#[derive(Deserialize)]
struct Drawing {
    #[serde(default)]
    number: BTreeMap<usize, Vec<Value>>,
}

fn recognise(line: &str) -> bool {
    game_id::value_at(line, "p=").is_some()
        && ["m=edit", "m=solve", "penpa"].iter().any(|sign| line.contains(sign))
        && !line.split("p=").next().is_some_and(|start| start.contains(' '))
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    let Some(mut link) = Cursor::next_line(reader)? else { return Ok(None) };
    link.at = game_id::value_at(link.rest(), "p=")
        .ok_or_else(|| link.fault("expected a Penpa+ link, with `p=`"))?;
    // Some programs turn the plus signs of a link into spaces.
    let data = link.rest().split('&').next().unwrap_or_default().replace(' ', "+");
    let text = unpack(&data).map_err(|cause| link.fault(cause))?;
    // A clue of unknown value still says, in a Minesweeper, that its own cell is empty.
    let unknown = if reader.rules.is_none_or(|rules| rules == Rules::Mines) { HOLE } else { Cell::Blank };
    let (cells, skipped) = cells(&text, unknown).map_err(|cause| link.fault(cause))?;
    if skipped {
        reader.notes.once("drawing", NoteKind::Skipped, || {
            "skipped what is written outside the grid or is no ordinary number".into()
        });
    }
    clue_text::record_of(reader, &cells, None, None).map(Some)
}

fn unpack(data: &str) -> Result<String, String> {
    let damaged = || "this Penpa+ link is damaged or cut short".to_string();
    let packed = STANDARD_NO_PAD_INDIFFERENT.decode(data).map_err(|_| damaged())?;
    let room = (data.len() * MOST_GROWTH).clamp(LEAST_ROOM, MOST_ROOM);
    let bytes =
        miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, room).map_err(|error| {
            match error.status {
                miniz_oxide::inflate::TINFLStatus::HasMoreOutput => {
                    format!("this link unpacks past its limit of {} KiB", room >> 10)
                }
                _ => damaged(),
            }
        })?;
    String::from_utf8(bytes).map_err(|_| damaged())
}

/// A line with the words that `z` and another character stand for put back. Only two of them matter here. Older
/// links leave the `z` of a caption as it is.
fn expand(line: &str) -> String {
    let (mut text, mut symbols) = (String::new(), line.chars().peekable());
    let is_code = |next: &char| matches!(next, '0'..='9' | 'A'..='Z' | '_');
    while let Some(symbol) = symbols.next() {
        match (symbol == 'z').then(|| symbols.next_if(is_code)).flatten() {
            None => text.push(symbol),
            Some('Z') => text.push('z'),
            Some('O') => text.push_str("null"),
            Some('N') => text.push_str("\"number\""),
            Some(_) => text.push_str("\"\""),
        }
    }
    text
}

/// The grid, and whether anything written on it was left out.
fn cells(text: &str, unknown: Cell) -> Result<(Grid<Cell>, bool), String> {
    let damaged = |what: &str| format!("this Penpa+ link has no {what} that can be read");
    let line = |index: usize| expand(text.split('\n').nth(index).unwrap_or_default());
    let size = line(SIZE);
    let fields: Vec<_> = size.split(',').take(7).collect();
    if fields[0] != "square" {
        return Err(format!("expected a Penpa+ grid of the kind `square`, found {}", quoted(fields[0])));
    }
    let width = fields.get(1).and_then(|cols| cols.parse::<u16>().ok()).ok_or_else(|| damaged("size"))?;
    let place = |cell: usize| {
        Pos::new(cell / (usize::from(width) + 2 * MARGIN), cell % (usize::from(width) + 2 * MARGIN))
    };
    let steps: Vec<i32> = serde_json::from_str(&line(CELLS)).map_err(|_| damaged("list of cells"))?;
    let numbers = steps.iter().scan(0i64, |cell, &step| {
        *cell += i64::from(step);
        Some(usize::try_from(*cell).ok().map(place))
    });
    let places: Vec<Pos> = numbers.collect::<Option<_>>().ok_or_else(|| damaged("list of cells"))?;
    let span = |axis: fn(&Pos) -> usize| {
        let first = places.iter().map(axis).min().unwrap_or(0);
        (first, places.iter().map(axis).max().map_or(0, |last| last - first + 1))
    };
    let ((top, rows), (left, cols)) = (span(|pos| pos.row), span(|pos| pos.col));
    // Cells that were cut out are holes, but a few cells far apart must not take the memory of all between.
    if rows == 0 || rows.saturating_mul(cols) > 16 * places.len() {
        return Err(damaged("list of cells"));
    }
    Limit::SearchCells.check(rows as u64, cols as u64).map_err(|error| error.to_string())?;
    let within = |pos: Pos| Pos::new(pos.row.wrapping_sub(top), pos.col.wrapping_sub(left));
    let (mut cells, mut skipped) = (Grid::filled(rows, cols, HOLE), false);
    places.iter().for_each(|&pos| cells[within(pos)] = Cell::Blank);
    let drawing: Drawing = serde_json::from_str(&line(DRAWING)).map_err(|_| damaged("drawing"))?;
    for (cell, entry) in drawing.number {
        let pos = within(place(cell));
        let value = entry
            .first()
            .map(|value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into()));
        let is_ordinary = entry.get(2).is_some_and(|mode| NUMBER_MODES.iter().any(|number| mode == number));
        match value.as_deref().unwrap_or_default() {
            "" => {}
            _ if !is_ordinary || cells.get(pos) != Some(&Cell::Blank) => skipped = true,
            "?" => cells[pos] = unknown,
            value => {
                let clue = value.parse().ok().filter(|&clue| clue <= 9);
                cells[pos] = Cell::Clue(clue.ok_or_else(|| {
                    format!("at {pos}: {}", clue_text::no_clue(value, "a clue from 0 to 9"))
                })?);
            }
        }
    }
    Ok((as_shown(cells, &fields), skipped))
}

/// The grid as Penpa+ shows it: turned clockwise by the angle in field 4, and then mirrored by fields 5 and 6.
fn as_shown(mut cells: Grid<Cell>, fields: &[&str]) -> Grid<Cell> {
    let number = |index: usize| fields.get(index).and_then(|field| field.parse::<i32>().ok());
    for _ in 0..number(4).unwrap_or(0).rem_euclid(360) / 90 {
        cells = Grid::from_fn(cells.cols(), cells.rows(), |pos| {
            cells[Pos::new(cells.rows() - 1 - pos.col, pos.row)]
        });
    }
    let mirrored =
        |at: usize, side: usize, field: usize| if number(field) == Some(-1) { side - 1 - at } else { at };
    let (rows, cols) = (cells.rows(), cells.cols());
    Grid::from_fn(rows, cols, |pos| cells[Pos::new(mirrored(pos.row, rows, 6), mirrored(pos.col, cols, 5))])
}
