//! A fault in the input, and how it is shown.

use std::fmt;

use unicode_width::UnicodeWidthChar;

use super::words::{CONTEXT, push_escaped};
use crate::base::{ErrorKind, Reading};

/// A fault in the input: its place and its cause.
///
/// It displays as `line 2, column 3: cause`, then the line with the column marked, then any help. The
/// input's control characters are escaped throughout. In a binary replay the place is `offset 12`, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    line: u64,
    column: usize,
    cause: String,
    readings: Vec<Reading>,
    /// The part of the line to show, and the width of what precedes the fault in it.
    excerpt: Option<(String, usize)>,
    help: Option<String>,
    /// Whether the place is shown as an offset.
    is_binary: bool,
}

impl InputError {
    /// The line, counted from 1. Binary input is all line 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The character in the line, or the byte in binary input, counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What was expected and what was found.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// For [`ErrorKind::Ambiguous`], the ways in which the input can be read, the likeliest first. There may be only
    /// one, beside a slip that is as likely. [`Reader::with_reading`](crate::format::Reader::with_reading) takes one.
    pub fn readings(&self) -> &[Reading] {
        &self.0.readings
    }

    /// A fault with no line to show.
    pub(crate) fn at(line: u64, column: usize, cause: impl Into<String>) -> Self {
        let kind = ErrorKind::Malformed;
        let cause = cause.into();
        Self(Box::new(Details {
            kind,
            line,
            column,
            cause,
            readings: Vec::new(),
            excerpt: None,
            help: None,
            is_binary: false,
        }))
    }

    /// A fault in binary input, after `offset` of its bytes.
    pub(crate) fn at_offset(offset: usize, cause: impl Into<String>) -> Self {
        let mut error = Self::at(1, offset + 1, cause);
        error.0.is_binary = true;
        error
    }

    /// A fault in line `number`, after `before` of its characters.
    pub(crate) fn in_line(
        number: u64,
        line: &mut dyn Iterator<Item = char>,
        before: usize,
        cause: String,
    ) -> Self {
        let hidden = before.saturating_sub(CONTEXT);
        let mut shown = line.skip(hidden);
        let mut excerpt = String::from(if hidden > 0 { "[…]" } else { "" });
        shown.by_ref().take(before - hidden).for_each(|character| push_escaped(&mut excerpt, character));
        let indent = excerpt.chars().map(|character| character.width().unwrap_or(0)).sum();
        shown.by_ref().take(CONTEXT).for_each(|character| push_escaped(&mut excerpt, character));
        excerpt.extend(shown.next().map(|_| "[…]"));
        let mut error = Self::at(number, before + 1, cause);
        error.0.excerpt = Some((excerpt, indent));
        error
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn with_readings(mut self, readings: Vec<Reading>) -> Self {
        self.0.readings = readings;
        self.of_kind(ErrorKind::Ambiguous)
    }

    /// For a fault that was found in a part of its line.
    pub(crate) fn in_column(mut self, column: usize) -> Self {
        self.0.column = column;
        self
    }

    /// Help names no flag or command, which only a front end knows.
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Names the field or record in which the fault lies.
    pub(crate) fn within(mut self, part: impl fmt::Display) -> Self {
        self.0.cause = format!("{part}: {}", self.0.cause);
        self
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { line, column, cause, excerpt, help, .. } = &*self.0;
        match self.0.is_binary {
            true => write!(f, "offset {}: {cause}", column - 1)?,
            false => write!(f, "line {line}, column {column}: {cause}")?,
        }
        if let Some((excerpt, indent)) = excerpt {
            let margin = line.to_string().len();
            write!(f, "\n  {line} | {excerpt}\n  {:margin$} | {:indent$}^", "", "")?;
        }
        (1..)
            .zip(self.readings())
            .try_for_each(|(number, reading)| write!(f, "\n  reading {number}: {reading}"))?;
        help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

impl std::error::Error for InputError {}
