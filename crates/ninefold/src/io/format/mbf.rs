//! A binary Minesweeper layout: width, height, a count in two bytes, then x and y for each mine.

use super::{Content, Page, Reader, Recognise, Record, Spec, only};
use crate::base::words::plural;
use crate::base::{Grid, InputError, Layout, Pos, Result};
use crate::io::text::Lines;

pub(super) const SPEC: Spec = Spec {
    extensions: &["mbf"],
    write: Some(write),
    ..Spec::new("mbf", Content::Layouts, Recognise::Binary(recognise), |reader| only(reader, read))
};

const HEADER: usize = 4;
const LONGEST: usize = HEADER + 2 * u16::MAX as usize;
const LONGEST_HEX: usize = 4 * LONGEST;

/// The bytes that LlamaSweeper copies as pairs of hex digits.
fn from_hex(text: &[u8]) -> Option<Vec<u8>> {
    let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
    let digits =
        text.iter().filter(|byte| !byte.is_ascii_whitespace()).map(|&byte| char::from(byte).to_digit(16));
    let digits: Vec<_> = digits.collect::<Option<_>>()?;
    let (pairs, odd) = digits.as_chunks();
    odd.is_empty().then(|| pairs.iter().map(|&[high, low]| (high << 4 | low) as u8).collect())
}

/// The format has no signature, so it is whatever is not text and fits it to the byte.
fn recognise(lines: &mut Lines<'_>) -> Result<bool> {
    let &[cols, rows, high, low, ..] = lines.peek(HEADER)? else { return Ok(false) };
    // No side or clue is written with a leading zero, as the high byte of the mine count is.
    if high == b' '
        && cols.is_ascii_hexdigit()
        && lines.peek(9)?.get(5..9).is_some_and(|count| count.starts_with(b" 0") && count[3] == b' ')
    {
        return Ok(from_hex(lines.peek(LONGEST_HEX)?).is_some_and(|bytes| parse(&bytes).is_ok()));
    }
    let mines = usize::from(u16::from_be_bytes([high, low]));
    // What has arrived may show that it is text, whose sender may be waiting for an answer.
    let mut places = lines.peek(HEADER)?[HEADER..].as_chunks().0.iter().take(mines);
    if mines > usize::from(cols) * usize::from(rows) || places.any(|&[x, y]| x >= cols || y >= rows) {
        return Ok(false);
    }
    let bytes = lines.peek(HEADER + 2 * mines + 1)?;
    Ok(parse(bytes).is_ok() && bytes.iter().any(|&byte| byte < b'\t'))
}

fn parse(bytes: &[u8]) -> Result<Layout, InputError> {
    let fault = |at: usize, cause: String| InputError::at(1, at + 1, cause);
    let &[cols @ 1..=255, rows @ 1..=255, high, low, ref body @ ..] = bytes else {
        return Err(fault(
            0,
            "expected an MBF header: a width and a height of 1 or more, and a mine count".into(),
        ));
    };
    let mines = usize::from(u16::from_be_bytes([high, low]));
    if body.len() != 2 * mines {
        let (size, found) = (HEADER + 2 * mines, if body.len() < 2 * mines { "fewer" } else { "more" });
        return Err(fault(
            size.min(bytes.len()),
            format!("expected {size} bytes for {}, found {found}", plural(mines, "mine")),
        ));
    }
    let mut layout = Grid::filled(rows.into(), cols.into(), false);
    for (index, &[x, y]) in body.as_chunks().0.iter().enumerate() {
        fill(&mut layout, Pos::new(y.into(), x.into()))
            .map_err(|cause| fault(HEADER + 2 * index, format!("the mine at {cause}")))?;
    }
    Ok(layout)
}

/// Fills a cell that a file lists, or says why it cannot be.
pub(super) fn fill(layout: &mut Layout, pos: Pos) -> Result<(), String> {
    match layout.get(pos) {
        Some(false) => layout[pos] = true,
        Some(true) => return Err(format!("{pos} is listed twice")),
        None => return Err(format!("{pos} is off the {}x{} board", layout.cols(), layout.rows())),
    }
    Ok(())
}

fn read(reader: &mut Reader<'_>) -> Result<Record> {
    let bytes = reader.lines.peek(LONGEST_HEX)?;
    Ok(parse(from_hex(bytes).as_deref().unwrap_or(bytes))?.into())
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let layout = page.layout(record)?;
    let (Ok(cols), Ok(rows)) = (u8::try_from(layout.cols()), u8::try_from(layout.rows())) else {
        return Err(page.cannot_hold("a side above 255"));
    };
    page.text.extend([cols, rows].into_iter().chain((layout.total() as u16).to_be_bytes()));
    page.text
        .extend(layout.iter().filter(|(_, mine)| **mine).flat_map(|(pos, _)| [pos.col as u8, pos.row as u8]));
    Ok(())
}
