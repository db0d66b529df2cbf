//! Plain grids, packed or spaced, with or without a header: layouts, and clues as puzzlekit has them.

use super::clue_text::{self, Cell, EXPECTED};
use super::dialect::{Dialect, Fields, Header, LIKE_HEADER};
use super::size::parse_size;
use super::{Content, Format, Page, Part, Reader, Recognise, Record, Spec, layout_text};
use crate::text::{Line, Lines};
use crate::{Grid, InputError, NoteKind, Result, Rules};

const PACKED: Dialect =
    Dialect { header: Header::Optional, fields: Fields::Several, mine: b'*', ..Dialect::plain(b"X*#", b'.') };

const fn spec(dialect: &'static Dialect, name: &'static str, recognise: Recognise) -> Spec {
    Spec {
        holds: Content::Any,
        keeps: &[Part::Total, Part::Holes],
        read,
        write,
        ..dialect.spec(name, recognise)
    }
}

pub(super) const SPEC: Spec = spec(&PACKED, "grid", Recognise::Sample(|_| true));
pub(super) const SPACED: Spec = spec(&Dialect { spaced: true, ..PACKED }, "spaced", Recognise::Never);
pub(super) const PUZZLEKIT: Spec =
    spec(&Dialect { spaced: true, header: Header::Required, ..PACKED }, "puzzlekit", Recognise::Never);

/// What a header says.
struct Size {
    rows: usize,
    cols: usize,
    total: Option<usize>,
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    if reader.holds == Content::Layouts {
        return layout_text::read(reader);
    }
    let Some(first) = reader.lines.peek_filled()? else { return Ok(None) };
    reader.record_line = first.number;
    let frame = reader.rules.map_or(0, Rules::frame);
    let size = read_header(reader, frame)?;
    reader.begun += 1;
    let (mut cells, mut rows, mut cols) = (Vec::new(), 0, size.as_ref().map(|size| size.cols));
    while size.as_ref().is_none_or(|size| rows < size.rows) {
        let Some(line) = reader.lines.next_filled()? else {
            let Some(size) = size else { break };
            let cause = format!(
                "too few rows: the header on line {} says {}, found {rows}",
                reader.record_line, size.rows
            );
            return Err(reader.lines.fault_ahead(cause));
        };
        if cols.is_none() && line.cells().next().is_some_and(|(_, symbol)| symbol == '#') {
            let note =
                || format!("read line {} as a row that starts with a hole, not as a comment", line.number);
            reader.notes.once("hole or comment", NoteKind::Ambiguous, note);
        }
        let width = *cols.get_or_insert_with(|| line.width());
        rows += 1;
        clue_text::check_size(line, 0, rows as u64, width as u64, frame)?;
        push_row(line, width, &mut cells)?;
    }
    let is_comment = |line: Line<'_>| {
        line.bytes.starts_with(b"# ") && line.cells().any(|(_, symbol)| symbol.is_alphabetic())
    };
    while reader.lines.peek_filled()?.is_some_and(is_comment) {
        reader.lines.next()?;
    }
    // A row after the last would make this a misread, so it is refused before anything is answered.
    if reader.lines.peek_filled()?.is_some_and(|line| line.numbers().is_none_or(|numbers| numbers.len() < 2))
        || size.is_some() && read_shapes(&mut reader.lines, 2)?.len() == 1
    {
        let cause =
            format!("too many rows: the header on line {} says {rows}, found more", reader.record_line);
        return Err(reader.lines.fault_ahead(cause));
    }
    let cells = Grid::from_cells(rows, cols.unwrap_or(0), cells)?;
    clue_text::record_of(reader, &cells, None, size.and_then(|size| size.total)).map(Some)
}

fn push_row(line: Line<'_>, width: usize, cells: &mut Vec<Cell>) -> Result<(), InputError> {
    // In a spaced row, `10` and `-1` are numbers and not two cells.
    if line.words().nth(1).is_some()
        && let Some(word) =
            line.words().find(|word| word.text.len() > 1 && word.text.contains(|s: char| s.is_ascii_digit()))
    {
        return Err(clue_text::not_a_clue(line, word.at, EXPECTED));
    }
    clue_text::push_cells(line, width, cells, |at, symbol| {
        Cell::from_symbol(symbol).ok_or_else(|| clue_text::not_a_clue(line, at, EXPECTED))
    })
}

/// What tells a header from a row.
struct Shape {
    numbers: Vec<u64>,
    width: u64,
    spaced: bool,
    after_blank: bool,
}

/// The shapes of the next lines that are not blank. Nothing is consumed.
fn read_shapes(lines: &mut Lines<'_>, wanted: usize) -> Result<Vec<Shape>> {
    let (mut shapes, mut offset, mut after_blank) = (Vec::new(), 0, false);
    while shapes.len() < wanted
        && let Some((line, len)) = lines.ahead(offset, 0)?
    {
        offset += len;
        let width = line.width() as u64;
        if width > 0 {
            let (numbers, spaced) = (line.numbers().unwrap_or_default(), line.words().nth(1).is_some());
            shapes.push(Shape { numbers, width, spaced, after_blank });
        }
        after_blank = width == 0;
    }
    Ok(shapes)
}

/// Whether a first line `ROWS COLS` or `ROWS COLS TOTAL` is a header, when it could as well be a row of
/// a spaced grid. It is if it states the width, and no more rows follow than it states.
fn heads_narrow_grid(reader: &mut Reader<'_>, rows: u64, cols: u64) -> Result<bool> {
    const IF_A_ROW: &str = "if it is a row of clues, pack the rows or add a header";
    let shapes = read_shapes(&mut reader.lines, rows as usize + 2)?;
    let next_grid = shapes.get(rows as usize + 1).filter(|next| {
        next.after_blank && !shapes[1].after_blank
            || next.numbers == shapes[0].numbers && shapes[1].numbers.is_empty()
    });
    let follow = shapes.len() as u64 - 1 - u64::from(next_grid.is_some());
    if rows == 0 || cols != shapes[0].width {
        return Ok(false);
    } else if follow > rows {
        let note = || {
            format!(
                "read line {} as a row of clues; as a header, it would have too many rows under it",
                reader.record_line
            )
        };
        reader.notes.once("header or row", NoteKind::Ambiguous, note);
        return Ok(false);
    } else if follow < rows {
        let cause = format!("too few rows: this header says {rows}, found {follow}; {IF_A_ROW}");
        return Err(reader.lines.fault_ahead(cause));
    }
    reader.notes.once("header or row", NoteKind::Ambiguous, || {
        format!("read line {} as a header; {IF_A_ROW}", reader.record_line)
    });
    Ok(true)
}

/// Consumes a header, if the first line is one rather than a short row of clues.
fn read_header(reader: &mut Reader<'_>, frame: usize) -> Result<Option<Size>> {
    let shapes = read_shapes(&mut reader.lines, 3)?;
    let width = |index: usize| shapes.get(index).map(|shape| shape.width);
    let (lines, rows, cols, total) =
        match (&shapes[0].numbers[..], shapes.get(1).map(|shape| &shape.numbers[..])) {
            (&[rows], Some(&[cols])) if width(2) == Some(cols) && width(2) != width(1) => {
                (2, rows, cols, None)
            }
            (&[side], _) if width(1) == Some(side) && width(1) != width(0) => (1, side, side, None),
            (&[rows, cols, ref total @ ..], _) => {
                let like_first =
                    |shape: &Shape| shape.spaced && shape.width == shapes[0].numbers.len() as u64;
                if reader.begun == 0
                    && reader.format()? != Format::PUZZLEKIT
                    && shapes.iter().take(2).all(like_first)
                    && !heads_narrow_grid(reader, rows, cols)?
                {
                    return Ok(None);
                }
                (1, rows, cols, total.first().copied())
            }
            (&[1], Some(_)) | (&[_], Some(&[1])) if width(0) == Some(1) => {
                let advice = "a header above one column must be `ROWS 1`";
                let note = || format!("read line {} as a row of clues; {advice}", reader.record_line);
                reader.notes.once("header or row", NoteKind::Ambiguous, note);
                return Ok(None);
            }
            _ => return refuse_failed_header(reader).map(|()| None),
        };
    // The header of GCPC 2018 L leaves the frame out.
    let border = 2 * frame as u64;
    let (rows, cols) = match cols.checked_add(border) {
        Some(framed) if cols > 0 && width(lines) == Some(framed) => (rows.saturating_add(border), framed),
        _ => (rows, cols),
    };
    let mut size = None;
    for _ in 0..lines {
        if let Some(line) = reader.lines.next_filled()? {
            let (rows, cols) = clue_text::check_size(line, line.indent(), rows, cols, frame)?;
            size = Some(Size {
                rows,
                cols,
                total: total.map(|total| usize::try_from(total).unwrap_or(usize::MAX)),
            });
        }
    }
    Ok(size)
}

/// A first line such as `4 four` is a bad header, not a bad row.
fn refuse_failed_header(reader: &mut Reader<'_>) -> Result<()> {
    let Some(line) = reader.lines.peek_filled()? else { return Ok(()) };
    let words: Vec<_> = line.words().take(3).collect();
    match &words[..] {
        [rows, cols]
            if rows.number().is_some() && cols.text.chars().filter(|s| s.is_alphabetic()).count() > 1 =>
        {
            Ok(parse_size(line, false).map(drop)?)
        }
        _ => Ok(()),
    }
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let Some(puzzle) = &record.puzzle else { return layout_text::write(record, page) };
    let cells = clue_text::cells_of(puzzle);
    let spaced = page.format != Format::GRID;
    let like_header = spaced
        && LIKE_HEADER.contains(&cells.cols())
        && cells.row(0).iter().all(|cell| matches!(cell, Cell::Clue(_)));
    // A first row that starts with a hole could be taken for a comment.
    let like_comment = cells.cells()[0] == clue_text::HOLE;
    if let Some(total) = puzzle.total() {
        page.line(format_args!("{} {} {total}", cells.rows(), cells.cols()));
    } else if page.shared || like_header || like_comment || page.format == Format::PUZZLEKIT {
        page.line(format_args!("{} {}", cells.rows(), cells.cols()));
    }
    // Dots alone would be a layout.
    let dashed = page.format == Format::PUZZLEKIT || puzzle.clues().cells().iter().all(Option::is_none);
    page.rows(&cells, if spaced { " " } else { "" }, |cell| cell.symbol(if dashed { b'-' } else { b'.' }));
    if page.shared {
        page.line("");
    }
    clue_text::note_unstated_rules(puzzle, puzzle.total().is_some(), page);
    Ok(())
}
