//! GCPC 2018 L: `H W`, then H+2 rows of W+2 framed clues.

mod framed;

pub(crate) use framed::Framed;

use super::{Content, Page, Reader, Recognise, Record, Spec};
use crate::base::{Grid, Limit, Result, Rules};
use crate::io::text::take_clean_rows;

pub(super) const SPEC: Spec =
    Spec { write: Some(write), ..Spec::new("gcpc", Content::Puzzles, Recognise::Otherwise, read) };

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    if reader.begun > 0 {
        return Ok(None);
    }
    let mut framed = Framed::open(reader, Limit::SearchCells)?;
    let (row_len, mut clues) = (framed.row_len(), Vec::new());
    while framed.feed(reader, |text, limit| {
        Ok(take_clean_rows(text, row_len, true, limit, |row| {
            let pairs = row[..row_len].chunks(2);
            let clean = pairs
                .clone()
                .all(|pair| pair[0].is_ascii_digit() && pair.get(1).is_none_or(|&gap| gap == b' '));
            clues.extend(pairs.take_while(|_| clean).map(|pair| Some(pair[0] - b'0')));
            clean
        }))
    })? {}
    let clues = Grid::from_cells(framed.rows as usize + 2, framed.cols + 2, clues)?;
    Ok(Some(reader.puzzle(Some(Rules::Framed), clues, None)?.into()))
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let puzzle = page.puzzle(record, Rules::Framed)?;
    if puzzle.clues().cells().contains(&None) {
        return Err(page.cannot_hold("a puzzle with missing clues"));
    }
    page.line(format_args!("{} {}", puzzle.rows(), puzzle.cols()));
    page.rows(puzzle.clues(), " ", |clue| b'0' + clue.unwrap_or(0));
    Ok(())
}
