//! Game IDs of Simon Tatham's Mosaic and Mines, alone or in a URL.

use sha1::{Digest, Sha1};

use super::game_id::{self, Cursor};
use super::{Content, Format, Page, Part, Reader, Recognise, Record, Spec, clue_text};
use crate::{Board, Grid, InputError, Pos, Result, Rules};

pub(super) const SPEC: Spec = game_id::spec("tatham", Content::Any, &[Part::Start], recognise, read, write);
pub(super) const MASKED: Spec = Spec { name: "tatham-masked", recognise: Recognise::Never, ..SPEC };
pub(super) const URL: Spec = Spec { name: "tatham-url", recognise: Recognise::Never, ..SPEC };

const SITE: &str = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js";
const PAGES: [&str; 2] = ["mosaic.html#", "mines.html#"];

fn recognise(line: &str) -> bool {
    let is_parameter = |symbol: char| symbol.is_ascii_digit() || "xhna".contains(symbol);
    let body = line.trim_start_matches(is_parameter);
    // `1#11` is also a row of clues with a hole, so a seed needs both sides or its usual 15 digits.
    let is_seed =
        body.starts_with('#') && (line.contains('x') || body.len() == 16 && body[1..].parse::<u64>().is_ok());
    let is_id = line.starts_with(|first: char| first.is_ascii_digit())
        && (is_seed || body.starts_with(':') || body.starts_with("%3"));
    !line.contains(' ') && (is_id || PAGES.iter().any(|page| line.contains(page)))
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    let Some(mut id) = Cursor::next_line(reader)? else { return Ok(None) };
    PAGES.iter().any(|page| id.pass(page));
    let start = id.at;
    let cols = id.number("a size, `WxH`")?;
    let rows = if id.eat("x") { id.number("a height")? } else { cols };
    let (rows, cols) = id.size(start, rows, cols)?;
    // These say how the game was generated, which does not change what it is.
    if id.eat("h") || id.eat("n") {
        id.number("a number")?;
    }
    id.eat("a");
    if id.rest().starts_with('#') {
        let error = id.fault("this is a random seed, which holds no puzzle");
        return Err(error.with_help("copy the game ID, the one with a colon, from the game's menu").into());
    }
    id.expect(":")?;
    if id.rest().contains(',') {
        return Ok(Some(read_mines(&mut id, rows, cols)?.into()));
    }
    let body = id.runs(rows * cols, b'a', None)?;
    id.expect_end()?;
    if body.len() < rows * cols {
        return Err(id
            .fault(format!("the body is too short: it covers {} of {} cells", body.len(), rows * cols))
            .into());
    }
    clue_text::record_of(reader, &Grid::from_cells(rows, cols, body)?, Some(Rules::Mosaic), None).map(Some)
}

fn read_mines(id: &mut Cursor, rows: usize, cols: usize) -> Result<Board> {
    if id.rest().starts_with('r') {
        return Err(id.fault("this game has no mines yet: copy its ID after the first click").into());
    }
    let start_at = id.at;
    let side =
        |number: Result<u64, InputError>| number.map(|number| usize::try_from(number).unwrap_or(usize::MAX));
    let col = side(id.number("the column of the first click"))?;
    id.expect(",")?;
    let row = side(id.number("the row of the first click"))?;
    id.expect(",")?;
    let masked = id.eat("m");
    if !masked && !id.eat("u") {
        return Err(id.unexpected("`m` or `u`").into());
    }
    let mut mines = id.bits(rows * cols, 4)?;
    id.expect_end()?;
    mines.truncate(rows * cols);
    if masked {
        mask(&mut mines, [Half::Right, Half::Left]);
    }
    id.at = start_at;
    Board::new(Grid::from_cells(rows, cols, mines)?, Pos::new(row, col))
        .map_err(|error| id.fault(error.to_string()).into())
}

#[derive(Clone, Copy)]
enum Half {
    Left,
    Right,
}

/// Changes each half in turn by a key stream made from the other. The opposite order undoes it.
fn mask(bits: &mut [bool], order: [Half; 2]) {
    let middle = bits.len().div_ceil(8) / 2 * 8;
    for half in order {
        let (left, right) = bits.split_at_mut(middle);
        let (changed, key) = if matches!(half, Half::Left) { (left, right) } else { (right, left) };
        let byte = |bits: &[bool]| {
            bits.iter().zip((0..8).rev()).map(|(&bit, shift)| u8::from(bit) << shift).sum::<u8>()
        };
        let keyed = Sha1::new_with_prefix(key.chunks(8).map(byte).collect::<Vec<_>>());
        let stream = (0u32..).flat_map(|block| keyed.clone().chain_update(block.to_string()).finalize());
        let stream = stream.flat_map(|byte| (0..8).rev().map(move |shift| byte >> shift & 1 == 1));
        changed.iter_mut().zip(stream).for_each(|(bit, flip)| *bit ^= flip);
    }
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let (game, rows, cols, body) = if record.puzzle.is_some() {
        let cells = clue_text::cells_of(page.puzzle(record, Rules::Mosaic)?);
        if cells.rows().min(cells.cols()) < 3 || cells.cells().len() > 10_000 {
            page.notes.once("tatham size", crate::NoteKind::Unsupported, || {
                "Tatham's Mosaic opens only sides of 3 or more, and 10,000 cells at most".into()
            });
        }
        (PAGES[0], cells.rows(), cells.cols(), game_id::write_runs(&cells, b'a', None))
    } else {
        let layout = page.layout(record)?;
        let start = record.start.ok_or_else(|| page.lacks(crate::ErrorKind::NoStart))?;
        let mut mines = Board::new(layout.clone(), start)?.layout().cells().to_vec();
        let masked = page.format != Format::TATHAM;
        if masked {
            mask(&mut mines, [Half::Left, Half::Right]);
        }
        let (kind, digits) = (if masked { 'm' } else { 'u' }, game_id::write_bits(&mines, 4));
        (PAGES[1], layout.rows(), layout.cols(), format!("{},{},{kind}{digits}", start.col, start.row))
    };
    let site = if page.format == Format::TATHAM_URL { format!("{SITE}/{game}") } else { String::new() };
    page.line(format_args!("{site}{cols}x{rows}:{body}"));
    Ok(())
}
