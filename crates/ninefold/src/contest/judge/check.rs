//! Comparing someone's output with the right answer.

use std::io::Read;

use super::KattisFlags;
use super::around::Band;
use super::kattis::compare_blank_lines;
use crate::base::words::{plural, quoted};
use crate::base::{Error, ErrorKind, InputError, Note, NoteKind, Result, Rules};
use crate::contest::stream::{self, BrokenClue, Options};
use crate::io::format::{Format, Reader};
use crate::io::text::{Line, Lines, Source};

const IMPOSSIBLE: &[u8] = b"impossible";

/// The right answer to a contest input, and the rules by which an output is held to it.
#[derive(Clone, Debug)]
pub struct Checker {
    pub(super) text: Vec<u8>,
    format: Format,
    /// The input's dialect, if the input can be worked back from the answer.
    from: Option<Format>,
    /// Why the answer is `impossible`.
    pub(super) broken: Option<BrokenClue>,
    is_heading_optional: bool,
}

/// What a checked output earns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It is right. The notes name what a judge that compares bytes would hold against it.
    Accepted(Vec<Note>),
    /// Its first fault, placed in the output. A wrong cell comes before any wrong blank line.
    Rejected(Mismatch, InputError),
}

/// Why an output is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mismatch {
    /// It has the form of an answer, and says something untrue.
    Wrong,
    /// It does not have the form of an answer.
    Malformed,
    /// Every line is right, but a blank one is missing or extra.
    BlankLines,
}

/// Where in the answer a line stands.
#[derive(Clone, Copy, Default)]
struct Place {
    field: u64,
    row: u64,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self { field: 0, row } => write!(f, "row {row}"),
            Self { field, row: 0 } => write!(f, "the heading of field {field}"),
            Self { field, row } => write!(f, "field {field}, row {row}"),
        }
    }
}

impl Checker {
    /// Works out the answer to either problem, in the dialect `to` or else that of the question.
    ///
    /// # Errors
    /// As [`stream::count`] and [`stream::solve`], and for input that is in no contest's dialect.
    pub fn new(question: &mut Reader<'_>, to: impl Into<Option<Format>>) -> Result<Self> {
        let (mut text, from) = (Vec::new(), question.format()?);
        let format = to.into().filter(|_| from != Format::GCPC).unwrap_or(from);
        let mut broken = None;
        if from == Format::GCPC {
            broken = stream::solve(question, &mut text, &Options::default())?;
        } else if from.0.dialect.is_some() && format.0.dialect.is_some() {
            stream::count(question, &mut text, &Options::default().with_output(format))?;
        } else {
            let cause = format!("expected a contest input and answer, found {from} answered in {format}");
            return Err(InputError::at(1, 1, cause).into());
        }
        let shows_question = from == Format::GCPC || question.rules.is_none_or(|rules| rules == Rules::Mines);
        Ok(Self { text, format, from: shows_question.then_some(from), broken, is_heading_optional: false })
    }

    /// Whether a contest's input or answer can be in this format.
    pub fn is_dialect(format: Format) -> bool {
        format == Format::GCPC || format.0.dialect.is_some()
    }

    /// Lets the answer to a lone field do without its heading. That is for a question that was taken for UVa's,
    /// and is as good a one of AtCoder's or Luogu's.
    #[must_use]
    pub fn with_optional_heading(self, is_heading_optional: bool) -> Self {
        Self { is_heading_optional: is_heading_optional && self.format == Format::UVA, ..self }
    }

    /// The answer as the problems of one grid have it, if an output that starts so may be in that form.
    fn without_heading(&self, start: &[u8]) -> Option<Self> {
        let is_bare = self.is_heading_optional && !matches!(start.trim_ascii_start(), [b'F' | b'f', ..]);
        let text = self.text.strip_prefix(b"Field #1:\n").filter(|_| is_bare)?.into();
        Some(Self { text, format: Format::LUOGU, is_heading_optional: false, ..self.clone() })
    }

    /// Judges an output. Line ends, a byte-order mark and spaces around a line do not count. Blank lines do
    /// only in a dialect that has several fields.
    ///
    /// # Errors
    /// [`Error::Read`](crate::Error::Read).
    pub fn check(&self, output: impl Read + Send) -> Result<Judgement> {
        let mut lines = Lines::new(Source::Stream(Box::new(output)));
        lines.decode()?;
        self.without_heading(lines.peek(16)?).as_ref().unwrap_or(self).check_lines(lines)
    }

    /// Judges an output as Kattis' stock checker would against the jury's answer, but that UVa's blank lines count.
    ///
    /// # Errors
    /// [`Error::Input`](crate::Error::Input) at a token of the jury's that is not right;
    /// [`Error::Read`](crate::Error::Read).
    pub fn check_as_kattis(&self, flags: KattisFlags, jury: &[u8], output: impl Read) -> Result<Judgement> {
        let bare = self.without_heading(jury);
        let checker = bare.as_ref().unwrap_or(self);
        if let Some((_, fault)) = KattisFlags::default().compare(&checker.text, jury) {
            return Err(fault.into());
        }
        // An endless output is cut where no spacing could explain its length.
        let (mut text, most) = (Vec::new(), 4 * jury.len() + (64 << 20));
        if output.take(most as u64).read_to_end(&mut text).map_err(Error::Read)? == most {
            text.extend(b" ...");
        }
        let counts_blank_lines = checker.format == Format::UVA && !flags.space_change_sensitive;
        let blank_fault = || compare_blank_lines(&checker.text, &text).filter(|_| counts_blank_lines);
        let Some((kind, fault)) = flags.compare(jury, &text).or_else(blank_fault) else {
            return Ok(Judgement::Accepted(Vec::new()));
        };
        // Our own words say more, if they are about the same fault.
        let place = |fault: &InputError| (kind != Mismatch::BlankLines).then(|| fault.line());
        Ok(match checker.check(&text[..])? {
            Judgement::Rejected(own, words) if own == kind && place(&words) == place(&fault) => {
                Judgement::Rejected(own, words)
            }
            _ => Judgement::Rejected(kind, fault),
        })
    }

    fn check_lines(&self, mut lines: Lines<'_>) -> Result<Judgement> {
        let (mut stray_spaces, mut blank_fault, mut place) = (None, None, Place::default());
        let mut expected =
            self.text.split_inclusive(|&byte| byte == b'\n').map(|line| &line[..line.len() - 1]).peekable();
        loop {
            let blanks = std::iter::from_fn(|| expected.next_if(|line| line.is_empty())).count() as u64;
            let wanted = expected.next();
            let before = place;
            place = match wanted {
                Some([b'F', ..]) => Place { field: place.field + 1, row: 0 },
                _ => Place { row: place.row + 1, ..place },
            };
            let fault = self.pass_blanks(&mut lines, blanks, before, wanted.map(|_| place))?;
            blank_fault = blank_fault.or(fault);
            let (number, found) = (lines.next_number(), lines.next()?);
            let (wanted, found) = match (wanted, found) {
                (Some(wanted), Some(found)) => (wanted, found),
                (None, None) => break,
                (Some(wanted), None) => {
                    let cause = format!("{place}: expected {}, found the end of the output", shown(wanted));
                    return Ok(Judgement::Rejected(Mismatch::Malformed, InputError::at(number, 1, cause)));
                }
                (None, Some(found)) => {
                    let cause = format!("expected the end of the output, found {}", shown(found.bytes));
                    return Ok(Judgement::Rejected(Mismatch::Malformed, found.fault(0, cause)));
                }
            };
            if found.bytes != wanted {
                if let Some((fault, error)) = self.compare(wanted, found, place) {
                    return Ok(Judgement::Rejected(fault, error));
                }
                stray_spaces = stray_spaces.or(Some(number));
            }
        }
        let blank_line = match blank_fault {
            Some(error) if self.counts_blank_lines() => {
                return Ok(Judgement::Rejected(Mismatch::BlankLines, error));
            }
            forgiven => forgiven.map(|error| error.line()),
        };
        let notes = [(stray_spaces, "has stray spaces"), (blank_line, "is a stray blank line")];
        let note = |(line, what): (Option<u64>, _)| {
            Some(Note::new(NoteKind::Untidy, format!("line {} {what}, which a strict judge rejects", line?)))
        };
        Ok(Judgement::Accepted(notes.into_iter().filter_map(note).collect()))
    }

    /// The problems of one grid are judged by stock checkers, which pass over blank lines.
    fn counts_blank_lines(&self) -> bool {
        ![Format::GCPC, Format::ATCODER, Format::LUOGU, Format::MATRIX].contains(&self.format)
    }

    fn spaces_are_cells(&self) -> bool {
        self.format == Format::EXERCISM
    }

    fn is_blank(&self, bytes: &[u8]) -> bool {
        if self.spaces_are_cells() { bytes.is_empty() } else { Line { number: 0, bytes }.is_blank() }
    }

    /// Passes the blank lines between two places, and names the fault if there are not `expected`.
    fn pass_blanks(
        &self,
        lines: &mut Lines<'_>,
        expected: u64,
        before: Place,
        after: Option<Place>,
    ) -> Result<Option<InputError>> {
        let first = lines.next_number();
        while lines.ahead(0, 0)?.is_some_and(|(line, _)| self.is_blank(line.bytes)) {
            lines.next()?;
        }
        let found = lines.next_number() - first;
        // Lanqiao's statement has no blank line after the last field, and its published solutions have one.
        if found == expected || self.format == Format::LANQIAO && after.is_none() && found == 0 {
            return Ok(None);
        }
        let between = match after {
            None if before.field > 0 => format!("after field {}, the last", before.field),
            None => "at the end".into(),
            Some(_) if first == 1 => "at the start".into(),
            Some(after) if after.row == 0 => {
                format!("between field {} and field {}", before.field, after.field)
            }
            Some(after) => format!("before {after}"),
        };
        let fault = if found > expected { "extra" } else { "missing" };
        let cause = format!("{fault} blank line {between}: expected {expected}, found {found}");
        let error = InputError::at(first + found.min(expected), 1, cause);
        Ok(Some(match after {
            None if self.format == Format::UVA && found == 1 => {
                error.of_kind(ErrorKind::BlankLineAfterLast).with_help(
                    "UVa puts a blank line between fields only, and Lanqiao allows one after the last",
                )
            }
            _ => error,
        }))
    }

    /// The fault in a line that is not the expected one to the byte, unless it differs only in spaces.
    fn compare(&self, expected: &[u8], found: Line<'_>, place: Place) -> Option<(Mismatch, InputError)> {
        let trimmed = if self.spaces_are_cells() { found.bytes } else { found.bytes.trim_ascii() };
        let indent = trimmed.as_ptr().addr() - found.bytes.as_ptr().addr();
        let whole_line = |fault| {
            let cause = format!("expected {}, found {}", shown(expected), shown(trimmed));
            let place = if expected == IMPOSSIBLE || trimmed == IMPOSSIBLE {
                String::new()
            } else {
                format!("{place}: ")
            };
            Some((fault, found.fault(indent, place + &cause)))
        };
        let is_symbol = |byte: &u8| {
            if self.format == Format::GCPC { b"X.".contains(byte) } else { b"0123456789*#X. ".contains(byte) }
        };
        if trimmed == expected {
            return None;
        } else if place.row == 0 {
            return whole_line(Mismatch::Malformed);
        } else if self.format == Format::GCPC && (expected == IMPOSSIBLE || trimmed == IMPOSSIBLE) {
            let is_answer = trimmed == IMPOSSIBLE || trimmed.iter().all(is_symbol);
            let (fault, error) = whole_line(if is_answer { Mismatch::Wrong } else { Mismatch::Malformed })?;
            return Some((
                fault,
                self.broken.iter().fold(error, |error, clue| error.with_help(clue.to_string())),
            ));
        }
        let spaced = self.format.0.dialect.is_some_and(|dialect| dialect.spaced);
        let cells = |bytes: &[u8], offset: usize| -> Vec<(usize, u8)> {
            (offset..)
                .zip(bytes.iter().copied())
                .filter(|(_, byte)| !spaced || !byte.is_ascii_whitespace())
                .collect()
        };
        let (right, given) = (cells(expected, 0), cells(trimmed, indent));
        let Some(col) = (0..right.len().max(given.len()))
            .find(|&col| right.get(col).map(|c| c.1) != given.get(col).map(|c| c.1))
        else {
            // Spaced cells may be any distance apart, but not none.
            let words = trimmed.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count();
            return if words == right.len() { None } else { whole_line(Mismatch::Malformed) };
        };
        let at = given.get(col).map_or(indent + trimmed.len(), |cell| cell.0);
        let wanted = right.get(col).map_or("the end of the row".into(), |cell| shown(&[cell.1]));
        let error = found.unexpected(at, &wanted).within(format_args!("{place}, column {}", col + 1));
        Some(if right.len() != given.len() && trimmed.is_ascii() {
            let help = format!("the row should have {}, not {}", plural(right.len(), "cell"), given.len());
            (Mismatch::Malformed, error.with_help(help))
        } else if trimmed.is_ascii() && is_symbol(&given[col].1) {
            (
                Mismatch::Wrong,
                self.input_around(expected, place, col).into_iter().fold(error, InputError::with_help),
            )
        } else {
            (Mismatch::Malformed, error)
        })
    }

    /// The question around a cell of `row`, which is a line of this answer.
    fn input_around(&self, row: &[u8], place: Place, col: usize) -> Option<String> {
        let offset = row.as_ptr().addr() - self.text.as_ptr().addr();
        // Where fields have no headings, only a blank line shows where this one starts.
        let above =
            self.text[..offset].rsplit(|&byte| byte == b'\n').skip(1).take_while(|line| !line.is_empty());
        let band = Band::new(&self.text, offset, above.take(place.row as usize - 1).count());
        match self.from? {
            from if from == Format::GCPC => Some(band.clues(col)),
            from => band.mines(col, from, self.format),
        }
    }
}

pub(super) fn shown(bytes: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(&bytes[..bytes.len().min(200)]))
}
