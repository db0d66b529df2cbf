//! What the page is told about a game in progress. The browser tests cover the rest.

use ninefold::Budget;
use ninefold_web::Session;
use serde_json::{Value, json};

fn ask(request: Value) -> Value {
    serde_json::from_str(&Session::default().answer(request.to_string().as_bytes(), &Budget::default()))
        .unwrap()
}

fn strip(rules: &str, clues: &str, marks: &str) -> Value {
    json!({ "rules": rules, "clues": [clues], "marks": [marks] })
}

#[test]
fn a_clue_is_finished_broken_or_completed_as_its_possible_layouts_say() {
    let spell = |n: usize, symbols: &[char]| -> String {
        (0..3).map(|at| symbols[n / symbols.len().pow(at) % symbols.len()]).collect()
    };
    for (rules, clue, marks) in ["mosaic", "mines"].into_iter().flat_map(|rules| {
        (0..5).flat_map(move |clue| (0..27).map(move |n| (rules, clue, spell(n, &['X', '.', '?']))))
    }) {
        let allowed = |layout: &String| {
            layout.chars().zip(marks.chars()).all(|(cell, mark)| mark == '?' || mark == cell)
                && (rules == "mosaic" || &layout[1..2] == ".")
        };
        let possible: Vec<String> = (0..8).map(|n| spell(n, &['X', '.'])).filter(allowed).collect();
        let fitting: Vec<&String> =
            possible.iter().filter(|layout| layout.matches('X').count() == clue).collect();
        let puzzle = strip(rules, &format!(".{clue}."), &marks);

        let expected = if fitting.is_empty() {
            ".b."
        } else if possible.len() == 1 {
            ".f."
        } else {
            "..."
        };
        assert_eq!(ask(json!({ "review": { "puzzle": puzzle } }))["Ok"]["clues"][0], expected, "{puzzle}");

        let decided = |symbol: &str| -> Vec<[usize; 2]> {
            let is_open = |&at: &usize| possible.iter().any(|layout| layout[at..=at] != possible[0][at..=at]);
            let is_forced = |&at: &usize| fitting.len() == 1 && &fitting[0][at..=at] == symbol;
            (0..3).filter(is_open).filter(is_forced).map(|at| [0, at]).collect()
        };
        let completed = ask(json!({ "complete": { "puzzle": puzzle, "clue": [0, 1] } }));
        assert_eq!(completed["Ok"], json!({ "filled": decided("X"), "empty": decided(".") }), "{puzzle}");
    }
}

#[test]
fn a_game_is_won_when_its_filled_cells_meet_every_clue() {
    let solved =
        |marks| ask(json!({ "review": { "puzzle": strip("mosaic", "1.0", marks) } }))["Ok"]["solved"].clone();
    assert_eq!([solved("X??"), solved("?.."), solved("X?X")], [true, false, false]);
}

#[test]
fn a_malformed_request_gets_a_message() {
    for request in [
        json!("nonsense"),
        json!({ "review": { "puzzle": strip("mosaic", "1z", "??") } }),
        json!({ "review": { "puzzle": strip("mosaic", "1.", "?") } }),
        json!({ "sample": { "rows": 1, "cols": 1, "invert": false } }),
    ] {
        assert!(ask(request.clone())["Err"].is_string(), "{request}");
    }
}
