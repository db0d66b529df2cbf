//! What one record earns: the parts of its answer in the form that was asked for, remarks, and a status.

use ninefold::format::{Id, Record};
use ninefold::report::{self, Answer, Outcome, Report, Screen};
use ninefold::{Error, Rules};
use ninefold_picture::Figure;

use crate::status::{Failure, Result, Status};
use crate::streams;
use crate::target::{JSON, Target};

/// Part of an answer.
pub(crate) enum Item {
    Text(String),
    /// A line of a table, which stands neither apart nor under its record's id.
    Line(String),
    Record(Box<Record>),
    /// The numbers of a record's layout.
    Counts(Box<Record>, Option<Rules>),
    /// A page, and perhaps its solution for the back of a booklet.
    Figure(Box<(Figure, Option<Figure>)>),
}

impl From<Figure> for Item {
    fn from(figure: Figure) -> Self {
        Self::Figure(Box::new((figure, None)))
    }
}

/// What stands for an answer in a table.
pub(crate) struct Row {
    pub(crate) heading: String,
    /// The record's name ends it.
    pub(crate) cells: String,
}

#[derive(Default)]
pub(crate) struct Reply {
    pub(crate) items: Vec<Item>,
    /// For standard error: lines that follow the record's name.
    pub(crate) remarks: Vec<String>,
    pub(crate) status: Status,
    /// What takes the place of the items if other answers come with it.
    pub(crate) row: Option<Row>,
}

impl From<Item> for Reply {
    fn from(item: Item) -> Self {
        Self { items: vec![item], ..Self::default() }
    }
}

pub(crate) fn json(value: &impl serde::Serialize) -> String {
    // Only a map with odd keys can fail, and there is none.
    serde_json::to_string(value).unwrap_or_default()
}

/// Whether dozens of such would be worth some memory. A long list of solutions can fill the whole limit.
pub(crate) fn is_bulky(outcome: &Result<Reply>) -> bool {
    let is_long = |item: &Item| matches!(item, Item::Text(text) if text.len() > 1 << 18);
    outcome.as_ref().is_ok_and(|reply| reply.items.len() > 64 || reply.items.iter().any(is_long))
}

impl Reply {
    /// Adds the reason why the answer is not whole, if it is not.
    pub(crate) fn fall_short(&mut self, shortfall: Option<impl Into<Error>>) {
        if let Some(failure) = shortfall.map(Into::<Error>::into).map(Failure::from) {
            self.status = self.status.max(failure.status);
            self.remarks.extend(failure.message);
        }
    }
}

/// Where the answers of one run go.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub(crate) target: Target,
    pub(crate) screen: Screen,
}

impl Form {
    /// Shows any report. JSON and text are the library's; `grids` gives an answer in any other form, and its
    /// summary then goes to standard error.
    pub(crate) fn show<T: Answer>(
        self,
        id: Option<&Id>,
        report: &Report<T>,
        grids: impl FnOnce(&T) -> Vec<Item>,
    ) -> Reply {
        let mut reply = match (&report.outcome, self.target) {
            _ if self.target == JSON => Item::Text(report::to_json(id, report) + "\n").into(),
            (Outcome::Answered(answer), Target::Format(_) | Target::Picture(_)) => {
                Reply { items: grids(answer), remarks: report.summary(), ..Reply::default() }
            }
            (Outcome::Impossible(impossible), Target::Picture(_)) => {
                Item::from(Figure::from(&**impossible)).into()
            }
            // Words would spoil such a file, and it has no other way to say that there is no answer.
            (_, target) if !target.takes_words() => Reply { status: Status::Rejected, ..Reply::default() },
            _ => Item::Text(report.text(self.screen)).into(),
        };
        if let Some(impossible) = report.impossible()
            && self.target != JSON
        {
            reply.remarks.push(impossible.reason(streams::error_screen()));
        }
        reply.fall_short(report.shortfall());
        reply
    }
}
