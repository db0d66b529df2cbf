//! Paper Minesweeper in a puzz.link or pzv.jp URL.

use super::clue_text::{self, Cell};
use super::game_id::{self, Cursor};
use super::{Content, Page, Part, Reader, Record, Spec};
use crate::{Grid, Result, Rules};

pub(super) const SPEC: Spec =
    game_id::spec("puzzlink", Content::Puzzles, &[Part::Holes], recognise, read, write);

/// A short body leaves blanks, but a huge size over a tiny body must not take the memory it names. The
/// site's own grids are smaller than this.
const MOST_IMPLIED_BLANKS: usize = 100_000;

fn recognise(line: &str) -> bool {
    !line.contains(' ') && (line.contains("/p?") || line.contains("/p.html?") || line.contains("?mines/"))
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    let Some(mut url) = Cursor::next_line(reader)? else { return Ok(None) };
    url.pass("?");
    if url.rest().starts_with("type=") {
        url.pass("&");
    }
    if !url.eat("mines/") && !url.eat("mines_edit/") {
        return Err(url.fault("expected a puzz.link URL of the kind `mines`").into());
    }
    let start = url.at;
    let cols = url.number("a width")?;
    url.expect("/")?;
    let rows = url.number("a height")?;
    let (rows, cols) = url.size(start, rows, cols)?;
    let mut body = if url.eat("/") { url.runs(rows * cols, b'g', Some(b'.'))? } else { Vec::new() };
    url.eat("/");
    url.expect_end()?;
    if rows * cols - body.len() > MOST_IMPLIED_BLANKS {
        return Err(url
            .fault(format!("the body is too short: it covers {} of {} cells", body.len(), rows * cols))
            .into());
    }
    body.resize(rows * cols, Cell::Blank);
    clue_text::record_of(reader, &Grid::from_cells(rows, cols, body)?, Some(Rules::Mines), None).map(Some)
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let cells = clue_text::cells_of(page.puzzle(record, Rules::Mines)?);
    let body = game_id::write_runs(&cells, b'g', Some(b'.'));
    // A final dot is lost when a link is pasted into a sentence.
    let slash = if body.ends_with('.') { "/" } else { "" };
    page.line(format_args!("https://puzz.link/p?mines/{}/{}/{body}{slash}", cells.cols(), cells.rows()));
    Ok(())
}
