//! Game IDs of Simon Tatham's Mosaic and Mines, alone or in a URL.

use sha1::{Digest, Sha1};

use super::game_id::{self, Cursor};
use super::{Content, Format, Page, Part, Reader, Recognise, Record, Spec, clue_text};
use crate::base::{Board, Grid, InputError, NoteKind, Result, Rules};

pub(super) const SPEC: Spec = game_id::spec("tatham", Content::Any, &[Part::Start], recognise, read, write);
pub(super) const MASKED: Spec = Spec { name: "tatham-masked", recognise: Recognise::Otherwise, ..SPEC };
pub(super) const URL: Spec = Spec { name: "tatham-url", recognise: Recognise::Otherwise, ..SPEC };

const SITE: &str = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js";
const PAGES: [&str; 2] = ["mosaic.html#", "mines.html#"];

/// What stands before an ID in a link: the page's name and `#`, a parameter, or the Android app's scheme.
const PREFIXES: [&str; 4] = [".html#", "?id=", "&id=", "sgtpuzzles:"];

fn recognise(line: &str) -> bool {
    let is_size = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let body = line.trim_start_matches(|symbol: char| symbol.is_ascii_alphanumeric());
    let parameters = &line[..line.len() - body.len()];
    // `1#11` is also a row of clues with a hole, so a seed needs both sides or its usual 15 digits.
    let has_sides = parameters.split_once('x').is_some_and(|(_, height)| is_size(height));
    let is_seed = body
        .strip_prefix('#')
        .is_some_and(|seed| (has_sides || seed.len() == 15) && !seed.contains(['#', '.', '?']));
    // `1:..3.` is a row with its label.
    let has_body = (body.starts_with(':') || body.starts_with("%3"))
        && (has_sides || !body.contains(['.', '?', '#', '-', '_']));
    let is_linked = PAGES.iter().any(|page| line.contains(page))
        || PREFIXES[1..].iter().any(|prefix| line.contains(prefix))
            && ["mosaic", "mines"].iter().any(|game| line.contains(game));
    !line.contains(' ')
        && (is_size(line) && (is_seed || has_body && body.len() > 1 || has_sides && body == ":") || is_linked)
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    let Some(mut id) = Cursor::next_line(reader)? else { return Ok(None) };
    let link = id.rest().to_string();
    if PREFIXES.iter().any(|prefix| id.pass(prefix)) {
        ["mosaic:", "mines:"].iter().any(|game| id.eat(game));
    }
    let (link, start) = (&link[..id.at], id.at);
    let (rows, cols) = size(&mut id)?;
    if id.rest().starts_with('#') {
        let error = id.fault("this is a random seed, which holds no puzzle");
        return Err(error.with_help("copy the game ID, the one with a colon, from the game's menu").into());
    }
    let is_mines = link.contains("mines") && !link.contains("mosaic") || id.passed(start).contains('n');
    id.expect(":")?;
    if is_mines || id.rest().contains(',') {
        return mines(&mut id, rows, cols).map(Some);
    }
    // Mines with no first click look like a Mosaic, whose body is seldom just as long and covers its grid too.
    let (body, is_marked) = (id.at, id.rest().starts_with(['m', 'u']));
    let puzzle = mosaic(reader, &mut id, rows, cols);
    if puzzle.is_ok() && reader.wanted() != Content::Layouts
        || link.contains("mosaic")
        || !is_marked && reader.wanted() == Content::Puzzles
    {
        return puzzle.map(Some);
    }
    id.at = body;
    let Ok(layout) = mines(&mut id, rows, cols) else { return puzzle.map(Some) };
    if !is_marked {
        // Digits that leave bits over after the last cell are a Mosaic that was cut short.
        let digits = layout.layout.as_ref().map(|mines| game_id::write_bits(mines.cells(), 4));
        if !digits.is_some_and(|digits| id.passed(body).eq_ignore_ascii_case(&digits)) {
            return puzzle.map(Some);
        }
        let note = || "read this ID as a layout of Mines; as a Mosaic it does not cover its grid".into();
        reader.notes.once("mines or mosaic", NoteKind::Ambiguous, note);
    }
    Ok(Some(layout))
}

/// The rows and columns. What follows them says how the game was generated, which does not change what it is.
pub(super) fn size(id: &mut Cursor) -> Result<(usize, usize), InputError> {
    let start = id.at;
    let cols = id.number("a size, `WxH`")?;
    let rows = if id.eat("x") { id.number("a height")? } else { cols };
    id.skip_while(|symbol| symbol.is_ascii_alphanumeric());
    id.size(start, rows, cols)
}

/// Nothing may follow a description but more of its link.
fn expect_end(id: &Cursor) -> Result<(), InputError> {
    if id.rest().starts_with('&') { Ok(()) } else { id.expect_end() }
}

pub(super) fn mosaic(reader: &mut Reader<'_>, id: &mut Cursor, rows: usize, cols: usize) -> Result<Record> {
    let body = id.runs(rows * cols, b'a', None)?;
    if body.len() > rows * cols || id.rest().starts_with(|next: char| next.is_ascii_alphanumeric()) {
        id.at -= usize::from(body.len() > rows * cols);
        return Err(id.too_long(rows * cols).into());
    }
    expect_end(id)?;
    if body.len() < rows * cols {
        return Err(id.too_short(body.len(), rows * cols).into());
    }
    clue_text::record_of(reader, &Grid::from_cells(rows, cols, body)?, Some(Rules::Mosaic), None)
}

/// A layout, and its first click if it has one.
pub(super) fn mines(id: &mut Cursor, rows: usize, cols: usize) -> Result<Record> {
    if id.rest().starts_with('r') {
        return Err(id.fault("this game has no mines yet: copy its ID after the first click").into());
    }
    let start_at = id.at;
    let start = id.rest().contains(',').then(|| id.place()).transpose()?;
    id.eat(",");
    let masked = id.eat("m");
    id.eat("u");
    let mut mines = id.bits(rows * cols, 4)?;
    expect_end(id)?;
    mines.truncate(rows * cols);
    if masked {
        mask(&mut mines, [Half::Right, Half::Left]);
    }
    let layout = Grid::from_cells(rows, cols, mines)?;
    let Some(start) = start else { return Ok(layout.into()) };
    id.at = start_at;
    Ok(Board::new(layout, start).map_err(|error| id.fault(error.to_string()))?.into())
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
    // Of a game of Mines, the ID is the board.
    page.omits_puzzle = record.layout.is_some()
        && record.puzzle.as_ref().is_some_and(|puzzle| puzzle.rules() == Rules::Mines);
    let (game, rows, cols, body) = if record.puzzle.is_some() && !page.omits_puzzle {
        let cells = clue_text::cells_of(page.puzzle(record, Rules::Mosaic)?);
        if cells.rows().min(cells.cols()) < 3 || cells.cells().len() > 10_000 {
            page.notes.once("tatham size", NoteKind::Unsupported, || {
                "Tatham's Mosaic opens only sides of 3 or more, and 10,000 cells at most".into()
            });
        }
        (PAGES[0], cells.rows(), cells.cols(), game_id::write_runs(&cells, b'a', None))
    } else {
        let layout = page.layout(record)?;
        let start = record.start.ok_or_else(|| page.lacks(crate::base::Error::no_start()))?;
        let mut mines = Board::new(layout.clone(), start)?.layout().cells().to_vec();
        if mines.len() < 9 {
            let note = || "Tatham's Mines opens only boards of 9 cells or more".into();
            page.notes.once("tatham mines size", NoteKind::Unsupported, note);
        }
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
