//! The questions that the page asks, and which report answers each.

use ninefold::format::Record;
use ninefold::report::{self, Answer, Doubted, Hinted, OddsOptions, Report, SolveOptions};
use ninefold::{Budget, Effort, Pos, Puzzle, Verdict};
use ninefold_picture::Picture;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::wire::{Result, invalid, sent, told};
use crate::{book, make, mines, open, text};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Open(open::Reading),
    Glance(open::Reading),
    Solve { puzzle: Puzzle, doubtful: Option<Vec<Pos>> },
    Odds { puzzle: Puzzle, doubtful: Option<Vec<Pos>> },
    Guess { puzzle: Puzzle, doubtful: Option<Vec<Pos>>, effort: Option<Effort> },
    Hint { puzzle: Puzzle },
    Marking { puzzle: Puzzle },
    Complete { puzzle: Puzzle, clue: Pos },
    Text { puzzle: Puzzle },
    Deal(mines::Order),
    Sweep(mines::Course),
    Coach(mines::Course),
    Review(mines::Course),
    Generate(make::Order),
    Export { record: Box<Record>, title: String, format: String },
    Load { pixels: Option<make::Size> },
    Sample(make::Settings),
    Choices(make::Settings),
    Book(book::Order),
}

/// One conversation with the page. It remembers only the last picture loaded.
#[derive(Debug, Default)]
pub struct Session {
    picture: Option<Picture>,
}

impl Session {
    /// Answers a line of JSON, followed by the bytes of any file, with `{"Ok": …}` or `{"Err": {kind, message}}`.
    pub fn answer(&mut self, request: &[u8], budget: &Budget) -> String {
        serde_json::to_string(&self.dispatch(request, budget)).unwrap_or_default()
    }

    fn dispatch(&mut self, request: &[u8], budget: &Budget) -> Result {
        let mut parts = request.splitn(2, |&byte| byte == b'\n');
        let (line, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        // Through a value, a fault is not placed in a line that the user never saw.
        match serde_json::from_slice(line).and_then(serde_json::from_value).map_err(invalid)? {
            Request::Open(reading) => open::open(&reading, file, budget),
            Request::Glance(reading) => open::glance(&reading, file),
            Request::Solve { puzzle, doubtful } => {
                let report = report::solve(puzzle, &SolveOptions::default(), budget)?;
                marked(&report, doubtful, |solved| match &solved.verdict {
                    Verdict::Multiple(one, other) => {
                        one.differences(other).into_iter().map(|cell| solved.puzzle.clue_over(cell)).collect()
                    }
                    _ => Vec::new(),
                })
            }
            Request::Odds { puzzle, doubtful } => {
                marked(&report::odds(puzzle, &OddsOptions::default(), budget)?, doubtful, |chances| {
                    chances.odds.safest_guess().iter().map(|&cell| chances.puzzle.clue_over(cell)).collect()
                })
            }
            Request::Guess { puzzle, doubtful, effort } => {
                marked(&report::guess(puzzle, effort.unwrap_or_default(), budget)?, doubtful, |advice| {
                    vec![advice.guess.click()]
                })
            }
            Request::Hint { puzzle } => marked(&report::hint(puzzle, budget)?, None, Hinted::region),
            Request::Marking { puzzle } => sent(&report::marking(&puzzle)),
            Request::Complete { puzzle, clue } => sent(&report::completion(&puzzle, clue)),
            Request::Text { puzzle } => text::plainest(puzzle),
            Request::Deal(order) => mines::deal(&order, budget),
            Request::Sweep(course) => mines::scene(&course.game()?),
            Request::Coach(course) => marked(&report::coach(&course.game()?, budget)?, None, Hinted::region),
            Request::Review(course) => marked(
                &report::review(&Record::from(&course.game()?), Effort::default(), budget)?,
                None,
                |_| Vec::new(),
            ),
            Request::Generate(order) => make::generate(order, budget),
            Request::Export { record, title, format } => make::export(*record, &title, &format),
            Request::Load { pixels } => {
                let picture = self.picture.insert(make::load(file, pixels)?);
                sent(&json!({ "rows": picture.height(), "cols": picture.width() }))
            }
            Request::Sample(settings) => make::sample(self.picture()?, &settings),
            Request::Choices(settings) => make::choices(self.picture()?, &settings),
            Request::Book(order) => book::print(order, budget),
        }
    }

    fn picture(&self) -> Result<&Picture> {
        self.picture.as_ref().ok_or_else(|| invalid("no picture is loaded"))
    }
}

/// A report with the `places` among the clues that the page picks out: the answer's own, or a conflict's.
fn marked<T: Answer>(
    report: &Report<T>,
    doubtful: Option<Vec<Pos>>,
    places: impl FnOnce(&T) -> Vec<Pos>,
) -> Result {
    #[derive(Serialize)]
    struct More {
        places: Vec<Pos>,
    }
    let places = match report {
        Report::Impossible(impossible) => impossible.conflict.places(&impossible.puzzle),
        _ => report.answer().map(places).unwrap_or_default(),
    };
    told(&Doubted::new(report, doubtful.as_deref()), More { places })
}
