//! Whatever was pasted or dropped. The command is told which question to answer; here the content says.

use ninefold::format::{Content, Format, Reader, Record};
use ninefold::stream::{self, Options};
use ninefold::{Board, Budget, Rules};
use serde_json::json;

use crate::{Result, wire};

/// Of a batch of puzzles, gives the one at `index`.
pub(crate) fn open(file: &[u8], rules: Option<Rules>, index: usize, budget: &Budget) -> Result {
    if ninefold_picture::is_picture(file) {
        return Ok(json!({ "kind": "picture", "notes": [] }));
    }
    let mut reader = Reader::new(file).with_rules(rules);
    let format = reader.format()?;
    if format == Format::GCPC {
        let mut output = Vec::new();
        let broken = stream::solve(&mut reader, &mut output, &Options::default())?;
        let notes = reader.take_notes().into_iter().chain(broken.map(|clue| clue.to_string())).collect();
        return text(if broken.is_some() { "No picture fits" } else { "The picture" }, output, notes);
    }
    // Contest layouts are counted as they stream by, since one may be too large to hold.
    if format.holds() == Content::Layouts {
        return numbers(file, rules, "The numbers");
    }
    let (mut count, mut chosen) = (0, None);
    for record in reader.by_ref() {
        if count <= index {
            chosen = Some(record);
        }
        count += 1;
    }
    let notes = reader.take_notes();
    match chosen {
        Some(Ok(Record { puzzle: Some(puzzle), id, .. })) => {
            let title = id.map(|id| id.to_string()).unwrap_or_default();
            Ok(
                json!({ "kind": "puzzle", "puzzle": wire::puzzle(puzzle)?, "title": title, "count": count, "notes": notes }),
            )
        }
        // The other records of the batch can still be turned to.
        Some(Err(error)) => {
            Ok(json!({ "kind": "fault", "message": error.to_string(), "count": count, "notes": [] }))
        }
        Some(Ok(Record { layout: Some(layout), start: Some(start), .. })) if count == 1 => {
            let fair = ninefold::play(&Board::new(layout, start)?, budget)?.cleared;
            let verdict = if fair { "needs no guess" } else { "forces a guess" };
            numbers(file, rules, &format!("From {start}, this board {verdict}"))
        }
        _ => numbers(file, rules, "The numbers"),
    }
}

fn numbers(file: &[u8], rules: Option<Rules>, title: &str) -> Result {
    let (mut reader, mut output) = (Reader::new(file).with_rules(rules), Vec::new());
    stream::count(&mut reader, &mut output, &Options::default())?;
    text(title, output, reader.take_notes())
}

fn text(title: &str, output: Vec<u8>, notes: Vec<String>) -> Result {
    Ok(json!({ "kind": "text", "title": title, "output": String::from_utf8(output)?, "notes": notes }))
}
