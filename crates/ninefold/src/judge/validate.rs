//! Holding an input to its statement, byte for byte. This is the one strict reader.

use std::io::Read;

use super::{LONGEST_SIDE, Problem};
use crate::text::{Line, Lines, Source};
use crate::{InputError, Result};

/// Checks that an input obeys the statement: sides of 1 to 100, single spaces, no leading zeros, every
/// line ended by one LF, and nothing after the end. Returns the problem, which is recognised if not given.
///
/// # Errors
/// [`Error::Input`](crate::Error::Input) at the first byte that does not obey; [`Error::Read`](crate::Error::Read).
pub fn validate(input: impl Read + Send, problem: impl Into<Option<Problem>>) -> Result<Problem> {
    let mut lines = Lines::new(Source::Stream(Box::new(input)));
    let problem = problem.into();
    let mut size =
        strict_line(&mut lines, "a size", |line| parse_size(line, problem != Some(Problem::LogicPuzzle)))?;
    let has_clues = size != (0, 0) && matches!(lines.peek(2)?, [b'0'..=b'9', b' ' | b'\t' | b'0'..=b'9', ..]);
    let problem = problem.unwrap_or(if has_clues { Problem::LogicPuzzle } else { Problem::Minesweeper });
    match problem {
        Problem::Minesweeper => {
            while size != (0, 0) {
                rows(&mut lines, size.0, size.1, |_| ("`*` or `.`", b"*."))?;
                size = strict_line(&mut lines, "a size or `0 0`", |line| parse_size(line, true))?;
            }
        }
        Problem::LogicPuzzle => rows(&mut lines, size.0 + 2, 2 * size.1 + 3, |at| match at % 2 {
            0 => ("a clue from 0 to 9", b"0123456789"),
            _ => ("one space after a clue from 0 to 9", b" "),
        })?,
    }
    let (number, has_more) = (lines.next_number(), !lines.peek(1)?.is_empty());
    let cause = "expected the end of the input, found more";
    match lines.next()? {
        Some(line) if line.bytes.is_empty() => {
            Err(line.fault(0, "expected the end of the input, found a blank line").into())
        }
        Some(line) => Err(line.fault(0, cause).into()),
        None if has_more => Err(InputError::at(number, 1, cause).into()),
        None => Ok(problem),
    }
}

/// Reads one line with `parse`, and insists on an LF after it.
fn strict_line<T>(
    lines: &mut Lines<'_>,
    what: &str,
    parse: impl Fn(Line<'_>) -> Result<T, InputError>,
) -> Result<T> {
    let number = lines.next_number();
    let Some((line, whole)) = lines.ahead(0, 0)? else {
        return Err(InputError::at(number, 1, format!("expected {what}, found the end of the input")).into());
    };
    let (value, len) = (parse(line)?, line.bytes.len());
    let bytes = &lines.peek(whole)?[..whole];
    let found = match bytes.get(len) {
        Some(b'\n') => return lines.next().map(|_| value),
        Some(b'\r') => "a carriage return (CR)",
        Some(_) => "Ctrl-Z",
        None => "the end of the input",
    };
    Err(Line { number, bytes: &bytes[..whole.min(len + 1)] }
        .fault(len, format!("expected a line feed (LF), found {found}"))
        .into())
}

/// Reads rows of `len` bytes. `allowed` gives the name of what may stand at a place, and its bytes.
fn rows(
    lines: &mut Lines<'_>,
    rows: usize,
    len: usize,
    allowed: fn(usize) -> (&'static str, &'static [u8]),
) -> Result<()> {
    let row = |line: Line<'_>| match (0..len)
        .find(|&at| line.bytes.get(at).is_none_or(|byte| !allowed(at).1.contains(byte)))
    {
        Some(at) => Err(line.unexpected(at, allowed(at).0)),
        None => ends_at(line, len),
    };
    (0..rows).try_for_each(|_| strict_line(lines, "a row", row))
}

fn ends_at(line: Line<'_>, at: usize) -> Result<(), InputError> {
    if line.bytes.len() == at { Ok(()) } else { Err(line.unexpected(at, "the end of the line")) }
}

fn parse_size(line: Line<'_>, may_end: bool) -> Result<(usize, usize), InputError> {
    if may_end && line.bytes.starts_with(b"0 0") {
        return ends_at(line, 3).map(|()| (0, 0));
    }
    let side = |at: usize| {
        let expected = format!("a side from 1 to {LONGEST_SIDE}");
        let digits: String = line.bytes[at..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .take(20)
            .map(|&byte| char::from(byte))
            .collect();
        match digits.parse() {
            _ if digits.is_empty() => Err(line.unexpected(at, &expected)),
            Ok(side @ 1..=LONGEST_SIDE) if !digits.starts_with('0') => Ok((side, at + digits.len())),
            _ => Err(line.fault(at, format!("expected {expected} with no leading zero, found `{digits}`"))),
        }
    };
    let (rows, gap) = side(0)?;
    if line.bytes.get(gap) != Some(&b' ') {
        return Err(line.unexpected(gap, "one space"));
    }
    let (cols, end) = side(gap + 1)?;
    ends_at(line, end).map(|()| (rows, cols))
}
