//! The questions that the page asks, and who answers each.

use ninefold::Budget;
use ninefold_picture::Picture;
use serde::Deserialize;
use serde_json::json;

use crate::wire::{Given, Size};
use crate::{Result, answer, make, open, play};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Open { rules: Option<String>, index: usize },
    Solve { puzzle: Given },
    Odds { puzzle: Given },
    Corrections { puzzle: Given },
    Review { puzzle: Given },
    Complete { puzzle: Given, clue: (usize, usize) },
    Hint { puzzle: Given },
    Generate(make::Order),
    Export { puzzle: Given, title: String, format: String },
    Load { pixels: Option<Size> },
    Sample(make::Settings),
}

/// One conversation with the page. It remembers only the last picture loaded.
#[derive(Debug, Default)]
pub struct Session {
    picture: Option<Picture>,
}

impl Session {
    /// Answers a line of JSON, followed by the bytes of any file, with `{"Ok": …}` or `{"Err": message}`.
    pub fn answer(&mut self, request: &[u8], budget: &Budget) -> String {
        match self.dispatch(request, budget) {
            Ok(answer) => format!("{{\"Ok\":{answer}}}"),
            Err(error) => json!({ "Err": error.to_string() }).to_string(),
        }
    }

    fn dispatch(&mut self, request: &[u8], budget: &Budget) -> Result {
        let mut parts = request.splitn(2, |&byte| byte == b'\n');
        let (line, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        match serde_json::from_slice(line)? {
            Request::Open { rules, index } => {
                open::open(file, rules.map(|name| name.parse()).transpose()?, index, budget)
            }
            Request::Solve { puzzle } => answer::solve(&puzzle.read()?, budget),
            Request::Odds { puzzle } => answer::odds(&puzzle.read()?, budget),
            Request::Corrections { puzzle } => answer::corrections(&puzzle.read()?, budget),
            Request::Review { puzzle } => Ok(play::review(&puzzle.read()?)),
            Request::Complete { puzzle, clue } => {
                Ok(play::complete(&puzzle.read()?, ninefold::Pos::new(clue.0, clue.1)))
            }
            Request::Hint { puzzle } => play::hint(&puzzle.read()?, budget),
            Request::Generate(order) => make::generate(order, budget),
            Request::Export { puzzle, title, format } => make::export(puzzle.read()?, &title, &format),
            Request::Load { pixels } => {
                let picture = self.picture.insert(make::load(file, pixels)?);
                Ok(json!({ "rows": picture.height(), "cols": picture.width() }))
            }
            Request::Sample(settings) => {
                make::sample(self.picture.as_ref().ok_or("no picture is loaded")?, settings)
            }
        }
    }
}
