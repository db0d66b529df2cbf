//! A grid as spreadsheets save it: commas, semicolons or tabs, perhaps quoted.

use super::{Content, Page, Part, Reader, Recognise, Record, Spec, clue_text, table};
use crate::base::{Pos, Result};

pub(super) const SPEC: Spec = Spec {
    extensions: &["csv"],
    keeps: &[Part::Flags, Part::Holes],
    write: Some(write),
    ..Spec::new("csv", Content::Any, Recognise::Otherwise, table::read)
};

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let Some(puzzle) = &record.puzzle else {
        let layout = page.layout(record)?;
        page.rows(layout, ",", |&filled| if filled { b'X' } else { b'.' });
        return Ok(());
    };
    // A row that starts with `#` could be taken for a comment.
    let cells = clue_text::spelt(puzzle, b' ', b'?');
    for row in cells.iter_rows() {
        let blank = if row.len() == 1 { "\"\"" } else { "" };
        let text = |&symbol: &u8| if symbol == b' ' { blank.into() } else { char::from(symbol).to_string() };
        page.line(row.iter().map(text).collect::<Vec<_>>().join(","));
    }
    // A sheet may have an empty edge by accident. Where this one would be taken so, a quoted last cell vouches for it.
    let (last_row, last_col) = (cells.rows() - 1, cells.cols() - 1);
    let is_empty = |is_on_edge: &dyn Fn(Pos) -> bool| {
        cells.iter().all(|(pos, &symbol)| symbol == b' ' || !is_on_edge(pos))
    };
    if is_empty(&|pos| pos.row == 0)
        || is_empty(&|pos| pos.col == 0)
        || is_empty(&|pos| pos.row == last_row)
        || is_empty(&|pos| pos.col == last_col)
    {
        let again =
            Reader::new(&page.text[..]).with_rules(puzzle.rules()).with_content(Content::Puzzles).next();
        let is_whole = |record: Record| record.puzzle.is_some_and(|again| again.clues() == puzzle.clues());
        if !again.is_some_and(|again| again.is_ok_and(is_whole)) && last_col > 0 {
            page.text.truncate(page.text.len() - 1 - usize::from(cells.cells().last() != Some(&b' ')));
            page.line(format_args!(
                "\"{}\"",
                char::from(cells[Pos::new(last_row, last_col)]).to_string().trim()
            ));
        }
    }
    clue_text::note_unstated_rules(puzzle, false, page);
    Ok(())
}
