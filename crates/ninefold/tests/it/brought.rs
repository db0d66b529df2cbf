//! Grids in the notations that people have, and what is said where one could mean two things.

mod corpus;
mod symbols;
mod tables;

use ninefold::format::{Content, Reader, Record};
use ninefold::{Error, Grid, InputError, Note, Reading, Rules};

const MINES: Option<Rules> = Some(Rules::Mines);
const MOSAIC: Option<Rules> = Some(Rules::Mosaic);

fn read_with(input: &str, rules: Option<Rules>, symbols: &[&str]) -> Result<(Vec<Record>, Vec<Note>), Error> {
    let wanted = if rules.is_some() { Content::Puzzles } else { Content::Layouts };
    let symbols = symbols.iter().map(|symbol| symbol.parse().unwrap());
    let mut reader =
        Reader::new(input.as_bytes()).with_rules(rules).with_content(wanted).with_symbols(symbols);
    Ok((reader.by_ref().collect::<Result<_, _>>()?, reader.notes()))
}

pub(crate) fn texts(notes: Vec<Note>) -> Vec<String> {
    notes.into_iter().map(|note| note.text).collect()
}

/// A record in one line: clues, `.` for a blank, `F` and `S` for marks, and any total. A layout is `X` and `.`.
pub(crate) fn shown(record: &Record) -> String {
    let Some(puzzle) = &record.puzzle else { return record.layout.as_ref().unwrap().to_rows().join("/") };
    let symbol = |pos| match (puzzle.clues()[pos], puzzle.marks()[pos]) {
        (Some(clue), _) => char::from(b'0' + clue),
        (None, mark) => mark.map_or('.', |filled| if filled { 'F' } else { 'S' }),
    };
    let cells = Grid::from_fn(puzzle.rows(), puzzle.cols(), symbol);
    let rows: Vec<String> = cells.iter_rows().map(|row| row.iter().collect()).collect();
    rows.join("/") + &puzzle.total().map(|total| format!(" {total}")).unwrap_or_default()
}

fn listed(fault: &InputError) -> String {
    let grids = |reading: &Reading| reading.records().iter().map(shown).collect::<Vec<_>>().join(" + ");
    fault.readings().iter().map(grids).collect::<Vec<_>>().join(" or ")
}

/// Each input must give its grids, with a note that has the words given, or with none. No rules mean a layout.
/// Readings that are parted by ` or ` must be a question that lists them.
fn check(cases: &[(Option<Rules>, &str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(rules, input, grids, words)| match read_with(input, rules, &[]) {
        Ok((records, notes)) => {
            let found = records.iter().map(shown).collect::<Vec<_>>().join(" + ");
            let is_noted = if words.is_empty() {
                notes.is_empty()
            } else {
                notes.iter().any(|note| note.text.contains(words))
            };
            (found != grids || !is_noted).then(|| format!("{input}\n=> {found}, {notes:?}"))
        }
        Err(Error::Input(fault))
            if listed(&fault) == grids && fault.to_string().contains(words) && grids.contains(" or ") =>
        {
            None
        }
        Err(Error::Input(fault)) => Some(format!("{input}\n=> {fault}\n{}", listed(&fault))),
        Err(error) => Some(format!("{input}\n=> {error}")),
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
