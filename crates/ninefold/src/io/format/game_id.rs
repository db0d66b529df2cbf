//! What the formats of one line a game share: a cursor over the line, and their two kinds of body.

use super::clue_text;
use super::symbols::{Cell, HOLE};
use super::{Batch, Content, Part, Read, Reader, Recognise, Spec, Write};
use crate::base::words::{plural, too_large};
use crate::base::{Grid, InputError, Pos, Result};
use crate::io::text::Line;

/// The format of games on a line each.
pub(super) const fn spec(
    name: &'static str,
    holds: Content,
    keeps: &'static [Part],
    recognise: fn(&str) -> bool,
    read: Read,
    write: Write,
) -> Spec {
    let spec = Spec::new(name, holds, Recognise::FirstLine(recognise), read);
    Spec { keeps, batch: Batch::Independent, write: Some(write), ..spec }
}

/// Where the value of a link's parameter starts.
pub(super) fn value_at(url: &str, key: &str) -> Option<usize> {
    let mut keys = url.match_indices(key).map(|(at, _)| at);
    keys.find(|&at| at == 0 || url[..at].ends_with(['?', '&', '#'])).map(|at| at + key.len())
}

/// One line with its percent escapes undone, and a place in it.
pub(super) struct Cursor {
    number: u64,
    bytes: Vec<u8>,
    text: String,
    /// Where in the line each byte of `text` stands, and then the end.
    places: Vec<u32>,
    pub(super) at: usize,
}

impl Cursor {
    /// Starts on the next line that is neither blank nor a comment.
    pub(super) fn next_line(reader: &mut Reader<'_>) -> Result<Option<Self>> {
        while let Some(line) = reader.lines.next_filled()? {
            if line.cells().next().is_some_and(|(_, first)| first != '#') {
                reader.begun += 1;
                reader.record_line = line.number;
                return Ok(Some(Self::new(line)));
            }
        }
        Ok(None)
    }

    pub(super) fn new(line: Line<'_>) -> Self {
        let (mut text, mut places, mut resume, end) = (String::new(), Vec::new(), line.indent(), line.end());
        for (at, symbol) in line.symbols().take_while(|&(at, _)| at < end) {
            if at < resume {
                continue;
            }
            let hex = line.bytes.get(at + 1..at + 3).filter(|_| symbol == '%');
            let escape =
                hex.and_then(|hex| u8::from_str_radix(str::from_utf8(hex).ok()?, 16).ok()).map(char::from);
            resume = if escape.is_some() { at + 3 } else { at };
            // Only ASCII is kept, so that any place in `text` is a boundary.
            text.push(Some(escape.unwrap_or(symbol)).filter(char::is_ascii).unwrap_or('\0'));
            places.push(at as u32);
        }
        places.push(end as u32);
        Self { number: line.number, bytes: line.bytes.to_vec(), text, places, at: 0 }
    }

    pub(super) fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// What has been passed since `start`.
    pub(super) fn passed(&self, start: usize) -> &str {
        &self.text[start..self.at]
    }

    fn spot(&self) -> (Line<'_>, usize) {
        (Line { number: self.number, bytes: &self.bytes }, self.places[self.at] as usize)
    }

    pub(super) fn fault(&self, cause: impl Into<String>) -> InputError {
        let (line, at) = self.spot();
        line.fault(at, cause)
    }

    pub(super) fn unexpected(&self, expected: &str) -> InputError {
        let (line, at) = self.spot();
        // Spaces after the last symbol are no part of the text.
        let bytes = if self.rest().is_empty() { &line.bytes[..at] } else { line.bytes };
        Line { bytes, ..line }.unexpected(at, expected)
    }

    /// Passes `prefix` if it is next.
    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    pub(super) fn expect(&mut self, prefix: &str) -> Result<(), InputError> {
        if self.eat(prefix) { Ok(()) } else { Err(self.unexpected(&format!("`{prefix}`"))) }
    }

    pub(super) fn expect_end(&self) -> Result<(), InputError> {
        if self.rest().is_empty() { Ok(()) } else { Err(self.unexpected("the end of the line")) }
    }

    /// Moves past the next `mark`, if there is one.
    pub(super) fn pass(&mut self, mark: &str) -> bool {
        self.rest().find(mark).map(|found| self.at += found + mark.len()).is_some()
    }

    pub(super) fn number(&mut self, what: &str) -> Result<u64, InputError> {
        let digits = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return Err(self.unexpected(what));
        }
        let number =
            self.rest()[..digits].parse().map_err(|_| self.fault(too_large(&self.rest()[..digits])))?;
        self.at += digits;
        Ok(number)
    }

    /// `X,Y`, counted from 0.
    pub(super) fn place(&mut self) -> Result<Pos, InputError> {
        let side = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        let col = self.number("a column")?;
        self.expect(",")?;
        Ok(Pos::new(side(self.number("a row")?), side(col)))
    }

    pub(super) fn skip_while(&mut self, is_skipped: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(is_skipped).len();
    }

    pub(super) fn too_long(&self, cells: usize) -> InputError {
        self.fault(format!("the body is too long: the grid has only {}", plural(cells, "cell")))
    }

    pub(super) fn too_short(&self, found: usize, cells: usize) -> InputError {
        self.fault(format!("the body is too short: it covers {found} of {cells} cells"))
    }

    /// The sides of a grid whose size was read from `start` on, if they are within the limits.
    pub(super) fn size(&self, start: usize, rows: u64, cols: u64) -> Result<(usize, usize), InputError> {
        clue_text::check_size(rows, cols, 0, |cause| self.spot().0.fault(self.places[start] as usize, cause))
    }

    /// Reads clues and runs of blanks, `first_run` being one blank and `z` the most, until there are `cells` or a sign
    /// ends them. The last run may reach past the grid.
    pub(super) fn runs(
        &mut self,
        cells: usize,
        first_run: u8,
        hole: Option<u8>,
    ) -> Result<Vec<Cell>, InputError> {
        let mut body = Vec::new();
        while let Some(byte) =
            self.rest().bytes().next().filter(|byte| body.len() < cells && !b"/&=#".contains(byte))
        {
            let (cell, times) = match byte {
                b'0'..=b'9' => (Cell::Clue(byte - b'0'), 1),
                _ if Some(byte) == hole => (HOLE, 1),
                _ if (first_run..=b'z').contains(&byte) => (Cell::Blank, usize::from(byte - first_run) + 1),
                _ => {
                    return Err(self.unexpected(&format!(
                        "a clue from 0 to 9 or a run `{}`–`z`",
                        char::from(first_run)
                    )));
                }
            };
            body.extend(std::iter::repeat_n(cell, times));
            self.at += 1;
        }
        Ok(body)
    }

    /// Reads `cells` bits, top bit first, from digits of `width` bits each, and the padding after them.
    pub(super) fn bits(&mut self, cells: usize, width: usize) -> Result<Vec<bool>, InputError> {
        let (mut bits, needed) = (Vec::new(), cells.div_ceil(width));
        let expected =
            |found| format!("digit {} of the {needed} that {} take", found + 1, plural(cells, "cell"));
        for found in 0..needed {
            let digit = self.rest().chars().next().and_then(|digit| digit.to_digit(1 << width));
            let digit = digit.ok_or_else(|| self.unexpected(&expected(found)))?;
            bits.extend((0..width).rev().map(|bit| digit >> bit & 1 == 1));
            self.at += 1;
        }
        if self.rest().starts_with(|next: char| next.is_ascii_alphanumeric()) {
            return Err(
                self.fault(format!("the body is too long: {} take {needed} digits", plural(cells, "cell")))
            );
        }
        Ok(bits)
    }
}

/// The body that [`Cursor::runs`] reads.
pub(super) fn write_runs(cells: &Grid<Cell>, first_run: u8, hole: Option<u8>) -> String {
    let symbol = |cell: &Cell| match *cell {
        Cell::Clue(clue) => Some(b'0' + clue),
        HOLE => hole,
        _ => None,
    };
    let mut body = String::new();
    for run in cells.cells().chunk_by(|a, b| symbol(a).is_none() && symbol(b).is_none()) {
        let blanks = |part: &[Cell]| first_run + part.len() as u8 - 1;
        let parts = run.chunks(usize::from(b'z' - first_run) + 1);
        body.extend(parts.map(|part| char::from(symbol(&part[0]).unwrap_or_else(|| blanks(part)))));
    }
    body
}

/// The digits that [`Cursor::bits`] reads.
pub(super) fn write_bits(bits: &[bool], width: usize) -> String {
    let value =
        |bits: &[bool]| (0..width).fold(0, |value, bit| value << 1 | u32::from(bits.get(bit) == Some(&true)));
    bits.chunks(width).filter_map(|bits| char::from_digit(value(bits), 1 << width)).collect()
}
