//! The one path from what happened to a message and an exit status.

use std::fmt::Display;
use std::io::{self, Write};

use ninefold::{Error, ErrorKind, Note};

use crate::streams::has_colour;
use crate::{advice, progress};

/// In order of gravity: a batch ends with its worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Answered,
    Rejected,
    BadInput,
    OutOfBounds,
    /// What a judge's calling convention asks for.
    Judge(u8),
}

impl Status {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Rejected => 1,
            Self::BadInput => 2,
            Self::OutOfBounds => 3,
            Self::Judge(code) => code,
        }
    }
}

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// Why a command, or one record of a batch, got no answer.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: Status,
    pub(crate) kind: ErrorKind,
    /// `None` for a closed pipe, which ends the command quietly.
    pub(crate) message: Option<String>,
    /// Whether it is the output's, so that no later record can be answered either.
    pub(crate) is_final: bool,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            status: Status::BadInput,
            kind: ErrorKind::Invalid,
            message: Some(message.to_string()),
            is_final: false,
        }
    }

    /// With the advice for that kind.
    pub(crate) fn of_kind(kind: ErrorKind, message: impl Display) -> Self {
        let help = advice::on_error(kind).map(|advice| format!("\n  help: {advice}"));
        Self { kind, ..Self::new(format_args!("{message}{}", help.unwrap_or_default())) }
    }

    /// Names the file or record that the failure is about.
    pub(crate) fn about(self, subject: impl Display) -> Self {
        if self.is_final {
            return self;
        }
        Self { message: self.message.map(|message| format!("{subject}: {message}")), ..self }
    }

    pub(crate) fn report(self) -> Status {
        if let Some(message) = self.message {
            say("error", "1;31", message);
        }
        self.status
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match &error {
            Error::Write(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                return Self { status: Status::Answered, kind: error.kind(), message: None, is_final: true };
            }
            Error::Write(_) => return Self { is_final: true, ..Self::new(error) },
            Error::Unattainable(_) => Status::Rejected,
            Error::Stopped | Error::OutOfMemory => Status::OutOfBounds,
            _ => Status::BadInput,
        };
        Self { status, ..Self::of_kind(error.kind(), error) }
    }
}

impl From<ninefold_picture::Error> for Failure {
    fn from(error: ninefold_picture::Error) -> Self {
        match error {
            ninefold_picture::Error::Shortfall(bound) => Error::from(bound).into(),
            error => Self::of_kind(error.kind(), error),
        }
    }
}

pub(crate) fn write_failure(error: io::Error) -> Failure {
    Error::Write(error).into()
}

pub(crate) fn note(text: impl Display) {
    say("note", "1;36", text);
}

/// Passes on the library's notes about a file or a record.
pub(crate) fn notes_on(subject: &str, notes: &[Note]) {
    notes.iter().for_each(|text| note(format_args!("{subject}: {}", advised(text))));
}

/// A note of the library's, with the command's advice.
pub(crate) fn advised(note: &Note) -> String {
    advice::on_note(note).map_or_else(|| note.to_string(), |advice| format!("{note}; {advice}"))
}

fn say(label: &str, colour: &str, text: impl Display) {
    if has_colour(&io::stderr()) {
        remark(format_args!("\x1b[{colour}m{label}:\x1b[0m {text}\n"));
    } else {
        remark(format_args!("{label}: {text}\n"));
    }
}

/// Writes to standard error. If that is closed there is nobody to tell.
pub(crate) fn remark(text: impl Display) {
    let _ = progress::aside(|| io::stderr().write_all(text.to_string().as_bytes()));
}
