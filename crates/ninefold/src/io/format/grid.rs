//! Plain grids, packed or spaced, with or without a header: layouts, and clues as puzzlekit has them.

use super::dialect::{Dialect, Fields, Header, LIKE_HEADER};
use super::{Content, Format, Page, Part, Record, Spec, clue_text, layout_text};
use crate::base::Result;

const PACKED: Dialect =
    Dialect { header: Header::Optional, fields: Fields::Several, mine: b'*', ..Dialect::plain(b"X*#", b'.') };

const fn spec(dialect: &'static Dialect, name: &'static str) -> Spec {
    Spec {
        holds: Content::Any,
        keeps: &[Part::Total, Part::Flags, Part::Holes],
        write: Some(write),
        ..dialect.spec(name)
    }
}

pub(super) const SPEC: Spec = spec(&PACKED, "grid");
pub(super) const SPACED: Spec = spec(&Dialect { spaced: true, ..PACKED }, "spaced");
pub(super) const PUZZLEKIT: Spec =
    spec(&Dialect { spaced: true, header: Header::Required, ..PACKED }, "puzzlekit");

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let Some(puzzle) = &record.puzzle else { return layout_text::write(record, page) };
    // Dots alone would be a layout.
    let dashed = page.format == Format::PUZZLEKIT || puzzle.clues().cells().iter().all(Option::is_none);
    let cells = clue_text::spelt(puzzle, if dashed { b'-' } else { b'.' }, b'#');
    let spaced = page.format != Format::GRID;
    let like_header =
        spaced && LIKE_HEADER.contains(&cells.cols()) && cells.row(0).iter().all(u8::is_ascii_digit);
    // A first row that starts with a hole could be taken for a comment.
    let like_comment = cells.cells()[0] == b'#';
    if let Some(total) = puzzle.total() {
        page.line(format_args!("{} {} {total}", cells.rows(), cells.cols()));
    } else if page.shared || like_header || like_comment || page.format == Format::PUZZLEKIT {
        page.line(format_args!("{} {}", cells.rows(), cells.cols()));
    }
    page.rows(&cells, if spaced { " " } else { "" }, |&symbol| symbol);
    if page.shared {
        page.line("");
    }
    clue_text::note_unstated_rules(puzzle, puzzle.total().is_some(), page);
    Ok(())
}
