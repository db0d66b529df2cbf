//! A picture that is opened: a screenshot of a game, or else something to make a puzzle from.

use ninefold::Rules;
use ninefold_picture::{Error, Screenshot};
use serde_json::json;

use crate::wire::{Result, picture_fault, sent};

pub(crate) fn open(file: &[u8], rules: Option<Rules>) -> Result {
    let Ok(screenshot) = Screenshot::decode(file) else { return picture() };
    match screenshot.read(rules, None) {
        Ok(reading) => {
            let puzzle = reading.puzzle();
            let size = json!({ "rows": puzzle.rows(), "cols": puzzle.cols() });
            let shot = json!({ "size": size, "area": reading.area(), "doubtful": reading.doubtful() });
            let opened = json!({ "kind": "puzzle", "puzzle": puzzle, "title": "", "count": 1, "shot": shot });
            sent(&json!({ "opened": opened, "notes": reading.notes() }))
        }
        Err(Error::NoGrid) => picture(),
        Err(error) => {
            let opened = json!({ "kind": "fault", "error": picture_fault(error), "count": 1 });
            sent(&json!({ "opened": opened, "notes": [] }))
        }
    }
}

pub(crate) fn picture() -> Result {
    sent(&json!({ "opened": { "kind": "picture" }, "notes": [] }))
}
