//! One line of text, with the substitutions of editors and web pages undone.

use crate::base::InputError;
use crate::base::words::{plural, quoted};

/// A line without its end. Places in it are byte offsets.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub(crate) number: u64,
    pub(crate) bytes: &'a [u8],
}

/// A run of symbols between spaces.
pub(crate) struct Word {
    pub(crate) at: usize,
    pub(crate) text: String,
}

impl Word {
    /// Its value if it is all digits. A larger one than `u64` holds is past every limit anyway.
    pub(crate) fn number(&self) -> Option<u64> {
        self.text.bytes().all(|byte| byte.is_ascii_digit()).then(|| self.text.parse().unwrap_or(u64::MAX))
    }
}

impl<'a> Line<'a> {
    /// Each character with its place. Of bytes that are not UTF-8, those that Windows code pages use for
    /// an ellipsis and for letters or a no-break space keep that meaning.
    pub(crate) fn chars(self) -> impl Iterator<Item = (usize, char)> + 'a {
        let mut next = 0;
        std::iter::from_fn(move || {
            let (at, &byte) = (next, self.bytes.get(next)?);
            next += 1;
            if byte.is_ascii() {
                return Some((at, char::from(byte)));
            }
            let rest = &self.bytes[at..self.bytes.len().min(at + 4)];
            let decoded = rest.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
            next = at + decoded.map_or(1, char::len_utf8);
            Some((at, decoded.unwrap_or(if byte == 0x85 { '…' } else { char::from(byte) })))
        })
    }

    /// Each symbol with its place: any kind of space is `' '`, an ellipsis is three dots, and
    /// full-width forms and dashes are their ASCII twins.
    pub(crate) fn symbols(self) -> impl Iterator<Item = (usize, char)> + 'a {
        let (mut chars, mut dots) = (self.chars(), std::iter::repeat_n((0, '.'), 0));
        std::iter::from_fn(move || {
            if let Some(dot) = dots.next() {
                return Some(dot);
            }
            let (at, character) =
                chars.find(|(_, character)| !matches!(character, '\u{FEFF}' | '\u{200B}'))?;
            let symbol = match character {
                '!'..='~' => character,
                '…' => {
                    dots = std::iter::repeat_n((at, '.'), 2);
                    '.'
                }
                '！'..='～' => char::from((character as u32 - 0xFEE0) as u8),
                '–' | '—' | '−' => '-',
                '∗' => '*',
                _ if character.is_whitespace() => ' ',
                _ => character,
            };
            Some((at, symbol))
        })
    }

    /// The symbols other than spaces.
    pub(crate) fn cells(self) -> impl Iterator<Item = (usize, char)> + 'a {
        self.symbols().filter(|&(_, symbol)| symbol != ' ')
    }

    pub(crate) fn words(self) -> impl Iterator<Item = Word> + 'a {
        let mut symbols = self.symbols();
        std::iter::from_fn(move || {
            let (at, first) = symbols.find(|&(_, symbol)| symbol != ' ')?;
            let rest = symbols.by_ref().map(|(_, symbol)| symbol).take_while(|&symbol| symbol != ' ');
            Some(Word { at, text: std::iter::once(first).chain(rest).collect() })
        })
    }

    /// The numbers of a line that holds one to three of them and nothing else, as a header does.
    pub(crate) fn numbers(self) -> Option<Vec<u64>> {
        self.cells().next().filter(|(_, first)| first.is_ascii_digit())?;
        let numbers = self.words().take(4).map(|word| word.number()).collect::<Option<Vec<_>>>()?;
        (numbers.len() <= 3).then_some(numbers)
    }

    /// How many symbols other than spaces it has.
    pub(crate) fn width(self) -> usize {
        if !self.bytes.is_ascii() {
            return self.cells().count();
        }
        // Counting in bytes, a chunk at a time, vectorises.
        let spaces = |chunk: &[u8]| {
            chunk.iter().map(|byte| u8::from(matches!(byte, b' ' | b'\t'..=b'\r'))).sum::<u8>()
        };
        self.bytes.len() - self.bytes.chunks(128).map(|chunk| usize::from(spaces(chunk))).sum::<usize>()
    }

    pub(crate) fn is_blank(self) -> bool {
        self.cells().next().is_none()
    }

    /// The place of the first symbol.
    pub(crate) fn indent(self) -> usize {
        self.cells().next().map_or(0, |(at, _)| at)
    }

    /// The place after the last symbol.
    pub(crate) fn end(self) -> usize {
        let last = self.cells().last().map(|(at, _)| at);
        last.map_or(0, |last| {
            self.chars().map(|(at, _)| at).find(|&at| at > last).unwrap_or(self.bytes.len())
        })
    }

    pub(crate) fn fault(self, at: usize, cause: impl Into<String>) -> InputError {
        let before = self.chars().take_while(|&(place, _)| place < at).count();
        InputError::in_line(
            self.number,
            &mut self.chars().map(|(_, character)| character),
            before,
            cause.into(),
        )
    }

    /// The fault that the character at `at`, or the end of the line, is not what was expected.
    pub(crate) fn unexpected(self, at: usize, expected: &str) -> InputError {
        let found = self.chars().find(|&(place, _)| place >= at);
        let found = found.map_or("the end of the line".into(), |(_, found)| quoted(&found.to_string()));
        self.fault(at, format!("expected {expected}, found {found}"))
    }

    /// Refuses a row that has another number of symbols.
    pub(crate) fn expect_width(self, expected: usize) -> Result<(), InputError> {
        match self.width() {
            found if found == expected => Ok(()),
            found => Err(self.wrong_width(expected, found, self.cells().nth(expected).map(|(at, _)| at))),
        }
    }

    /// The fault that a row has `found` cells. `extra` is the place of the first one too many.
    pub(crate) fn wrong_width(self, expected: usize, found: usize, extra: Option<usize>) -> InputError {
        let fault = if found > expected { "long" } else { "short" };
        let cause = format!("row too {fault}: expected {}, found {found}", plural(expected, "cell"));
        let error = self.fault(extra.unwrap_or_else(|| self.end()), cause);
        if self.chars().any(|(_, character)| character == '…') {
            error.with_help("`…` counts as three dots")
        } else {
            error
        }
    }
}
