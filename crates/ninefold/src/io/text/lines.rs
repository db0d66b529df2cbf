//! A buffer over the input that hands out lines, or its raw bytes to whoever can take clean rows.

use std::io::{self, Read};

use super::source::Utf16;
use super::{Line, ReadAt, Source, Taken};
use crate::base::{Error, InputError, Result};
use crate::engine::scan::SLACK;

/// Small enough to stay in the processor's cache between the read and the kernels.
const READ_SIZE: usize = 128 << 10;
/// Holds the widest row that any limit allows, even in spaced full-width symbols.
const LONGEST_LINE: usize = 256 << 20;
const CTRL_Z: u8 = 0x1A;

pub(crate) struct Lines<'a> {
    source: Source<'a>,
    /// `start..end` is unread. At least `SLACK` bytes follow it.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The lines handed out or taken so far.
    passed: u64,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: Source<'a>) -> Self {
        Self { source, buffer: vec![0; READ_SIZE + SLACK], start: 0, end: 0, ended: false, passed: 0 }
    }

    /// Drops a byte-order mark, and from a UTF-16 one on decodes the input. Call before any line is read.
    pub(crate) fn decode(&mut self) -> Result<()> {
        match self.peek(3)? {
            [0xEF, 0xBB, 0xBF, ..] => self.start += 3,
            &[first @ 0xFF, 0xFE, ..] | &[first @ 0xFE, 0xFF, ..] => {
                let unit = if first == 0xFF { u16::from_le_bytes } else { u16::from_be_bytes };
                let head = io::Cursor::new(self.buffer[self.start + 2..self.end].to_vec());
                let rest = std::mem::replace(&mut self.source, Source::Stream(Box::new(io::empty())));
                *self = Self::new(Source::Stream(Box::new(Utf16::new(head.chain(rest), unit))));
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads once more. The buffer grows only when unread data fills it.
    fn fill(&mut self) -> Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end + READ_SIZE / 2 + SLACK > self.buffer.len() {
            self.buffer.try_reserve(READ_SIZE).map_err(|_| Error::OutOfMemory)?;
            self.buffer.resize(self.buffer.len() + READ_SIZE, 0);
        }
        let room = self.end..(self.buffer.len() - SLACK).min(self.end + READ_SIZE);
        let read = loop {
            match self.source.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => break read.map_err(Error::Read)?,
            }
        };
        self.end += read;
        self.ended = read == 0;
        Ok(())
    }

    /// The unread bytes: at least `wanted`, unless the input ends first.
    #[inline]
    pub(crate) fn peek(&mut self, wanted: usize) -> Result<&[u8]> {
        while self.end - self.start < wanted && !self.ended {
            self.fill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    /// As `peek`, followed by `SLACK` spare bytes.
    #[inline]
    pub(crate) fn peek_with_slack(&mut self, wanted: usize) -> Result<&[u8]> {
        self.peek(wanted)?;
        Ok(&self.buffer[self.start..self.end + SLACK])
    }

    #[inline]
    pub(crate) fn skip(&mut self, taken: Taken) {
        self.start += taken.bytes;
        self.passed += taken.rows;
    }

    /// The length of the line `offset` bytes ahead, without and with its end.
    fn measure(&mut self, offset: usize) -> Result<Option<(usize, usize)>> {
        let mut searched = 0;
        let (len, whole) = loop {
            let unread = &self.buffer[self.start + offset..self.end];
            let found = memchr::memchr2(b'\n', b'\r', &unread[searched..]).map(|at| searched + at);
            searched = found.unwrap_or(unread.len());
            match &unread[searched..] {
                [b'\r', b'\n', ..] => break (searched, searched + 2),
                [b'\n', ..] | [b'\r', _, ..] => break (searched, searched + 1),
                _ if self.ended => break (searched, unread.len()),
                _ if searched > LONGEST_LINE => {
                    let line = Line { number: self.passed + 1, bytes: &unread[..1 << 10] };
                    return Err(line.fault(0, "this line is longer than the limit of 256 MiB").into());
                }
                _ => self.fill()?,
            }
        };
        let ends_in_ctrl_z = len > 0 && self.buffer[self.start + offset + len - 1] == CTRL_Z;
        if ends_in_ctrl_z && self.peek(offset + whole + 1)?.len() == offset + whole {
            return Ok((len > 1).then_some((len - 1, whole)));
        }
        Ok((whole > 0).then_some((len, whole)))
    }

    /// The next line, whatever ends it: LF, CRLF, CR, a final Ctrl-Z or the end of the input.
    pub(crate) fn next(&mut self) -> Result<Option<Line<'_>>> {
        let Some((len, whole)) = self.measure(0)? else { return Ok(None) };
        self.skip(Taken { rows: 1, bytes: whole });
        Ok(Some(Line { number: self.passed, bytes: &self.buffer[self.start - whole..][..len] }))
    }

    /// The line that starts `offset` bytes ahead and is `skipped` lines after the next one, with its
    /// length in the input. Nothing is consumed.
    pub(crate) fn ahead(&mut self, offset: usize, skipped: u64) -> Result<Option<(Line<'_>, usize)>> {
        let Some((len, whole)) = self.measure(offset)? else { return Ok(None) };
        let bytes = &self.buffer[self.start + offset..][..len];
        Ok(Some((Line { number: self.passed + 1 + skipped, bytes }, whole)))
    }

    /// Passes over blank lines, and shows the next other one without consuming it.
    pub(crate) fn peek_filled(&mut self) -> Result<Option<Line<'_>>> {
        while let Some((line, bytes)) = self.ahead(0, 0)?
            && line.is_blank()
        {
            self.skip(Taken { rows: 1, bytes });
        }
        Ok(self.ahead(0, 0)?.map(|(line, _)| line))
    }

    /// Passes over blank lines, and says whether there were any.
    pub(crate) fn pass_blanks(&mut self) -> Result<bool> {
        let before = self.passed;
        self.peek_filled()?;
        Ok(self.passed > before)
    }

    /// The next line that is not blank.
    pub(crate) fn next_filled(&mut self) -> Result<Option<Line<'_>>> {
        self.peek_filled()?;
        self.next()
    }

    /// Whether all that is left is empty lines.
    pub(crate) fn only_line_ends_remain(&mut self) -> Result<bool> {
        let mut offset = 0;
        while let Some((line, len)) = self.ahead(offset, 0)? {
            if !line.bytes.is_empty() {
                return Ok(false);
            }
            offset += len;
        }
        Ok(true)
    }

    pub(crate) fn next_number(&self) -> u64 {
        self.passed + 1
    }

    /// Whether the next line is too long ever to be handed out.
    pub(crate) fn is_stuck(&self) -> bool {
        self.end - self.start > LONGEST_LINE
    }

    /// A fault at the next line that is not blank, or at the end of the input.
    pub(crate) fn fault_ahead(&mut self, cause: impl Into<String>) -> Error {
        match self.peek_filled() {
            Ok(Some(line)) => line.fault(line.indent(), cause).into(),
            Ok(None) => InputError::at(self.passed + 1, 1, cause).into(),
            Err(error) => error,
        }
    }

    /// An error that has no place yet, at the same place.
    pub(crate) fn place_ahead(&mut self, error: Error) -> Error {
        match self.fault_ahead(error.to_string()) {
            Error::Input(placed) => placed.of_kind(error.kind()).into(),
            unread => unread,
        }
    }

    /// The file and the offset of the next unread byte, if other threads can read it too.
    pub(crate) fn position(&self) -> Option<(&'a dyn ReadAt, u64)> {
        let Source::Positioned { file, offset } = self.source else { return None };
        Some((file, offset - (self.end - self.start) as u64))
    }

    /// Moves past lines that were read through `position`.
    pub(crate) fn jump(&mut self, lines: u64, bytes: u64) {
        if let Some((file, offset)) = self.position() {
            self.source = Source::Positioned { file, offset: offset + bytes };
            (self.start, self.end, self.ended, self.passed) = (0, 0, false, self.passed + lines);
        }
    }
}
