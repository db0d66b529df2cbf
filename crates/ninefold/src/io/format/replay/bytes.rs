//! A cursor over a binary replay, whose faults name their offset.

use std::fmt::Display;

use super::mouse::{Input, Mouse};
use crate::base::{Grid, InputError, Layout, Pos};
use crate::io::format::mbf;

type Result<T> = std::result::Result<T, InputError>;

#[derive(Clone)]
pub(super) struct Bytes<'a> {
    pub(super) all: &'a [u8],
    pub(super) at: usize,
    format: &'static str,
}

impl<'a> Bytes<'a> {
    pub(super) fn new(all: &'a [u8], format: &'static str) -> Self {
        Self { all, at: 0, format }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.all[self.at..]
    }

    pub(super) fn fault(&self, at: usize, cause: impl Display) -> InputError {
        InputError::at_offset(at, format!("this {} replay is damaged: {cause}", self.format))
    }

    pub(super) fn cut_short(&self, expected: &str) -> InputError {
        self.fault(self.all.len(), format_args!("expected {expected}, found the end of the file"))
    }

    /// The fault that the byte at `at` is no kind of event.
    pub(super) fn unknown_event(&self, at: usize) -> InputError {
        self.fault(at, format_args!("expected an event, found the unknown kind {}", self.all[at]))
    }

    pub(super) fn take(&mut self, len: usize, what: &str) -> Result<&'a [u8]> {
        let taken = self.rest().get(..len).ok_or_else(|| self.cut_short(what))?;
        self.at += len;
        Ok(taken)
    }

    pub(super) fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N]> {
        self.take(N, what).map(|taken| std::array::from_fn(|index| taken[index]))
    }

    /// A big-endian number of up to four bytes.
    pub(super) fn number(&mut self, len: usize, what: &str) -> Result<usize> {
        self.take(len, what).map(|taken| big_endian(taken) as usize)
    }

    /// As many bytes as a number of `len` bytes says.
    pub(super) fn counted(&mut self, len: usize, what: &str) -> Result<&'a [u8]> {
        self.number(len, what).and_then(|count| self.take(count, what))
    }

    /// The bytes before the next `end`, which is passed too.
    pub(super) fn until(&mut self, end: u8, what: &str) -> Result<&'a [u8]> {
        let len = memchr::memchr(end, self.rest()).ok_or_else(|| self.cut_short(what))?;
        Ok(&self.take(len + 1, what)?[..len])
    }

    /// A byte each for the width and the height, two for the count of mines, and then their `places`.
    pub(super) fn board(&mut self, first: u8) -> Result<Layout> {
        let [cols, rows] = self.array("the board's size")?;
        if cols == 0 || rows == 0 {
            return Err(self.fault(self.at - 2, format_args!("a board of {cols}x{rows} has no cells")));
        }
        let mines = self.number(2, "the number of mines")?;
        self.places([rows.into(), cols.into(), mines], first, |[x, y]| [y, x])
    }

    /// A grid with `count` cells filled, each given by two bytes that count from `first`.
    pub(super) fn places(
        &mut self,
        [rows, cols, count]: [usize; 3],
        first: u8,
        row_and_col: fn([u8; 2]) -> [u8; 2],
    ) -> Result<Layout> {
        let mut layout = Grid::filled(rows, cols, false);
        for _ in 0..count {
            let [row, col] =
                row_and_col(self.array("a cell's place")?).map(|part| part.wrapping_sub(first).into());
            mbf::fill(&mut layout, Pos::new(row, col)).map_err(|cause| self.fault(self.at - 2, cause))?;
        }
        Ok(layout)
    }

    /// Gives the mouse the event that starts at `at`.
    pub(super) fn feed(
        &self,
        at: usize,
        mouse: &mut Mouse,
        input: Input,
        millis: i64,
        point: [i64; 2],
    ) -> Result<()> {
        mouse.event(input, millis, point).map_err(|cause| self.fault(at, cause))
    }
}

pub(super) fn big_endian(bytes: &[u8]) -> i64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | i64::from(byte))
}

/// Two bytes in two's complement.
pub(super) fn signed(high: u8, low: u8) -> i64 {
    i16::from_be_bytes([high, low]).into()
}
