//! A grid as spreadsheets save it: commas, semicolons or tabs, perhaps quoted.

use std::borrow::Cow;

use csv_core::ReadFieldResult;

use super::clue_text::{self, Cell, EXPECTED};
use super::tabs::Tabs;
use super::{Batch, Content, Page, Part, Reader, Recognise, Record, Sample, Spec};
use crate::text::{Line, quoted};
use crate::{Grid, InputError, Result, Rules};

pub(super) const SPEC: Spec = Spec {
    name: "csv",
    extensions: &["csv"],
    holds: Content::Any,
    keeps: &[Part::Holes],
    batch: Batch::Never,
    recognise: Recognise::Sample(recognise),
    read,
    write,
    dialect: None,
};

fn recognise(sample: &Sample) -> bool {
    let mut rows = sample.sheet_rows();
    rows.clone().next().is_some() && rows.clone().take(2).all(|row| row.has_any(b",;"))
        || rows.any(|row| row.text.trim() == "\"\"")
        || Tabs::in_sample(sample).part_cells
}

/// The line with its full-width separators and quotes in ASCII, padded so that every place stays the same.
fn with_ascii_signs(line: Line<'_>) -> Cow<'_, [u8]> {
    let mut bytes = Cow::from(line.bytes);
    for (at, character) in line.chars() {
        let sign = match character {
            '，' => b"  ,",
            '；' => b"  ;",
            '＂' => b"\"  ",
            _ => continue,
        };
        bytes.to_mut()[at..at + 3].copy_from_slice(sign);
    }
    bytes
}

/// Shows `take` each cell of a line whose signs are as in `bytes`, unquoted, with its place.
fn split(
    line: Line<'_>,
    bytes: &[u8],
    parser: &mut csv_core::Reader,
    mut take: impl FnMut(usize, &[u8]) -> Result<(), InputError>,
) -> Result<(), InputError> {
    if memchr::memchr_iter(b'"', bytes).count() % 2 == 1 {
        return Err(line.unexpected(line.bytes.len(), "a closing quote"));
    }
    parser.reset();
    let (mut text, mut start, mut at, mut len) = (vec![0; line.bytes.len() + 1], 0, 0, 0);
    loop {
        let (result, read, written) = parser.read_field(&bytes[at..], &mut text[len..]);
        (at, len) = (at + read, len + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                take(start, &text[..len])?;
                (start, len) = (at, 0);
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return Ok(()),
        }
    }
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    if reader.begun > 0 {
        return Ok(None);
    }
    reader.begun += 1;
    reader.record_line = reader.lines.next_number();
    let is_layout = reader.holds == Content::Layouts;
    let frame = reader.rules.map_or(0, Rules::frame);
    let (mut cells, mut rows, mut shape, mut empty_lines) = (Vec::new(), 0, None, 0);
    while let Some(line) = reader.lines.next()? {
        let bytes = with_ascii_signs(line);
        let delimiter = b",;\t".iter().copied().find(|delimiter| bytes.contains(delimiter));
        if line.is_blank()
            && (delimiter.is_none() || shape.as_ref().is_some_and(|&(_, used, _)| used != b'\t'))
        {
            empty_lines += 1;
            continue;
        }
        let (parser, _, cols) = shape.get_or_insert_with(|| {
            let delimiter = delimiter.unwrap_or(b',');
            let cols = 1 + memchr::memchr_iter(delimiter, &bytes).count();
            (csv_core::ReaderBuilder::new().delimiter(delimiter).build(), delimiter, cols)
        });
        // In a sheet one column wide, an empty line is how a blank cell is saved.
        let blanks = if *cols == 1 { std::mem::take(&mut empty_lines) } else { 0 };
        rows += blanks + 1;
        clue_text::check_size(line, 0, rows as u64, *cols as u64, frame)?;
        cells.extend(std::iter::repeat_n(Cell::Blank, blanks));
        let (before, mut extra) = (cells.len(), None);
        split(line, &bytes, parser, |at, text| {
            extra = extra.or((cells.len() - before == *cols).then_some(at));
            parse_cell(line, at, text, is_layout).map(|cell| cells.push(cell))
        })?;
        if cells.len() - before != *cols {
            return Err(line.wrong_width(*cols, cells.len() - before, extra).into());
        } else if rows == 1 && reader.record_line > 1 && cells.iter().all(|&cell| cell == Cell::Blank) {
            reader.notes.once("blank row", crate::NoteKind::Ambiguous, || {
                format!("line {} is read as a row with no clues", line.number)
            });
        }
    }
    let cells = Grid::from_cells(rows, shape.map_or(0, |(_, _, cols)| cols), cells)?;
    if is_layout && rows > 0 {
        return Ok(Some(cells.map(|&cell| cell == Cell::Marked(true)).into()));
    }
    clue_text::record_of(reader, &cells, None, None).map(Some)
}

fn parse_cell(line: Line<'_>, at: usize, text: &[u8], is_layout: bool) -> Result<Cell, InputError> {
    // A column with blanks in it comes out of a data frame as decimals.
    let text =
        if let [b'0'..=b'9', b'.' | b',', b'0'] = text.trim_ascii() { &text.trim_ascii()[..1] } else { text };
    let mut symbols = Line { bytes: text, ..line }.cells().map(|(_, symbol)| symbol);
    let cell = match (symbols.next(), symbols.next()) {
        (None, _) | (Some('.'), None) => Some(Cell::Blank),
        (Some('X' | 'x' | '*' | '#'), None) if is_layout => Some(Cell::Marked(true)),
        (Some(symbol), None) if !is_layout => Cell::from_symbol(symbol),
        _ => None,
    };
    cell.ok_or_else(|| {
        let at = line.cells().find(|&(place, symbol)| place >= at && symbol != '"').map_or(at, |(at, _)| at);
        if !is_layout {
            return clue_text::not_a_clue(line, at, EXPECTED);
        }
        let cause = format!("expected `X` or a blank, found {}", quoted(&String::from_utf8_lossy(text)));
        line.fault(at, cause).of_kind(crate::ErrorKind::FoundClues)
    })
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let Some(puzzle) = &record.puzzle else {
        let layout = page.layout(record)?;
        page.rows(layout, ",", |&filled| if filled { b'X' } else { b'.' });
        return Ok(());
    };
    for row in clue_text::cells_of(puzzle).iter_rows() {
        let blank = if row.len() == 1 { "\"\"" } else { "" };
        let text = |cell: &Cell| match cell.symbol(b' ') {
            b' ' => blank.to_string(),
            // A row that starts with `#` could be taken for a comment.
            b'#' => "?".to_string(),
            symbol => char::from(symbol).to_string(),
        };
        page.line(row.iter().map(text).collect::<Vec<_>>().join(","));
    }
    clue_text::note_unstated_rules(puzzle, false, page);
    Ok(())
}
