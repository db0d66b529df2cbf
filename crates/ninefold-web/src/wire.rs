//! What orders and replies have in common.

use ninefold::format::Id;
use ninefold::report::{Answer, Fault, Report, Screen};
use ninefold::{Error, ErrorKind, Note, Pos};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) type Result<T> = std::result::Result<T, Box<Refusal>>;

/// Why an order got no reply.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Refusal {
    pub fault: Fault,
    /// The line and the column in a text, from 1.
    pub place: Option<(u64, usize)>,
    /// The cell of a grid, from 0.
    pub cell: Option<Pos>,
}

pub(crate) fn refusal(kind: ErrorKind, cause: &dyn std::fmt::Display) -> Box<Refusal> {
    Refusal { fault: Fault::new(kind, cause), place: None, cell: None }.into()
}

pub(crate) fn invalid(cause: impl std::fmt::Display) -> Box<Refusal> {
    refusal(ErrorKind::Invalid, &cause)
}

impl From<Error> for Box<Refusal> {
    fn from(error: Error) -> Self {
        let place =
            if let Error::Input(fault) = &error { Some((fault.line(), fault.column())) } else { None };
        Refusal { fault: error.into(), place, cell: None }.into()
    }
}

impl From<ninefold_picture::Error> for Box<Refusal> {
    fn from(error: ninefold_picture::Error) -> Self {
        refusal(error.kind(), &error)
    }
}

/// Answers a line of JSON, `{ORDER: …}`, followed by the bytes of any file, with `[{"Ok": {ORDER: …}}, NOTES]` or
/// `[{"Err": …}, NOTES]`.
pub(crate) fn exchange<O: DeserializeOwned, R: Serialize>(
    message: &[u8],
    reply: impl FnOnce(O, &[u8], &mut Vec<Note>) -> Result<R>,
) -> Vec<u8> {
    let mut parts = message.splitn(2, |&byte| byte == b'\n');
    let (line, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let order = serde_json::from_str(str::from_utf8(line).unwrap_or_default()).map_err(|error| {
        // The user never saw that line.
        let place = format!(" at line {} column {}", error.line(), error.column());
        invalid(error.to_string().trim_end_matches(&place))
    });
    let mut notes = Vec::new();
    let outcome = order.and_then(|order| reply(order, file, &mut notes));
    serde_json::to_vec(&(outcome, notes)).unwrap_or_default()
}

/// Seeds come in decimal, since JavaScript's numbers cannot hold every one.
pub(crate) fn parse_seed(text: &str) -> Result<u64> {
    text.parse().map_err(|_| invalid(format!("a seed is a whole number from 0 to {}", u64::MAX)))
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Dimensions {
    pub rows: usize,
    pub cols: usize,
}

/// A report as the command writes it in JSON, with the `id` to echo and, if they were asked for, its words.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Told<A> {
    answer: Report<A>,
    id: Option<Id>,
    heading: String,
    summary: Vec<String>,
    text: String,
    /// The places among the clues to pick out.
    places: Vec<Pos>,
}

impl<A: Answer> Told<A> {
    pub(crate) fn bare(answer: Report<A>, id: Option<Id>) -> Box<Self> {
        let (heading, summary, text, places) = Default::default();
        Self { answer, id, heading, summary, text, places }.into()
    }

    pub(crate) fn add_words(&mut self) {
        let answer = &self.answer;
        (self.heading, self.summary) = (answer.heading(), answer.summary());
        (self.text, self.places) = (answer.text(Screen::default()), answer.places());
    }
}
