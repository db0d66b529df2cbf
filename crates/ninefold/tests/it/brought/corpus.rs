//! The corpus's files.

use ninefold::Rules;
use ninefold::format::{Format, Reader, Record, Writer};
use serde_json::Value;

use super::{shown, texts};
use crate::it::common::{corpus, corpus_path};

#[test]
#[ignore = "needs the corpus"]
fn corpus_brought_files_are_read_as_they_were_meant() {
    let mut wrong = Vec::new();
    for case in corpus("brought/cases.jsonl") {
        let (name, args) = (case["file"].as_str().unwrap(), case["args"].as_array().unwrap());
        let flag =
            |name: &str| args.iter().position(|arg| arg == name).map(|at| args[at + 1].as_str().unwrap());
        let bytes = std::fs::read(corpus_path("brought").join(name)).unwrap();
        let mut reader = Reader::new(&bytes[..])
            .with_format(flag("--from").map(|name| name.parse::<Format>().unwrap()))
            .with_rules(flag("--rules").map(|name| name.parse::<Rules>().unwrap()))
            .with_total(flag("--mines").map(|total| total.parse::<usize>().unwrap()));
        let outcomes: Vec<_> = reader.by_ref().collect();
        let is_right = match &outcomes[..] {
            [Err(error)] => case["must_say"].as_str().is_some_and(|words| error.to_string().contains(words)),
            [Ok(record)]
                if case["also_ok"].as_str().is_some_and(|fair| fair.contains("grid, with a note")) =>
            {
                let rows = record.puzzle.as_ref().unwrap().clues().to_rows();
                let bare = |rows: Vec<String>| {
                    let rows = Vec::from_iter(rows.iter().map(|row| row.trim_end_matches('.')));
                    rows.join("/").trim_end_matches('/').to_owned()
                };
                bare(rows) == bare(serde_json::from_value(case["expect"]["clues"].clone()).unwrap())
                    && texts(reader.notes()).concat().contains("empty")
            }
            [Ok(record)] => is_as_expected(record, &case["expect"]),
            _ => false,
        };
        wrong.extend((!is_right).then(|| format!("{name}: {outcomes:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_files_that_were_misread_are_read_or_refused() {
    for case in corpus("misread/cases.jsonl") {
        let (name, args) = (case["file"].as_str().unwrap(), case["args"].as_array().unwrap());
        let bytes = std::fs::read(corpus_path("misread").join(name)).unwrap();
        let rules = args.get(1).map(|name| name.as_str().unwrap().parse::<Rules>().unwrap());
        let expected = case["expect"].as_array().unwrap();
        match Reader::new(&bytes[..]).with_rules(rules).collect::<Result<Vec<_>, _>>() {
            Ok(records) => assert!(
                records.len() == expected.len()
                    && records.iter().zip(expected).all(|(a, b)| is_as_expected(a, b)),
                "{name}"
            ),
            Err(error) => assert!(case["may_refuse"] == true, "{name}: {error}"),
        }
    }
    let lost = std::fs::read(corpus_path("misread").join("tatham-lost-behind-flags.sav")).unwrap();
    let game = Reader::new(&lost[..]).next().unwrap().unwrap().to_game().unwrap();
    assert!(matches!(game.status(), ninefold::GameStatus::Lost(_)));
}

/// Marks under clues do not count.
fn is_as_expected(record: &Record, expected: &Value) -> bool {
    let mut json = Vec::new();
    Writer::new(&mut json, Format::JSON).write(record).unwrap();
    let found: Value = serde_json::from_slice(&json).unwrap();
    let Some(keys) = expected.as_object() else { return false };
    let is_same_puzzle =
        || record.puzzle.is_none() || shown(record) == shown(&crate::it::common::puzzle_of(expected).into());
    keys.iter().all(|(key, value)| key == "marks" || found[key] == *value) && is_same_puzzle()
}
