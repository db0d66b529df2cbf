//! Finding where each record starts and ends, so that a bad one takes no other with it.

use std::cell::Cell;

use serde_json::Deserializer;

use super::extent::Extent;
use super::fields::Fields;
use crate::base::note::Notes;
use crate::base::{InputError, NoteKind, Result};
use crate::io::format::{Reader, Record};
use crate::io::text::{Line, Lines};

/// The bytes on each side of a fault that its excerpt is cut from. A line may hold a whole file of records.
const REACH: usize = 256;

/// The lines that hold the current record.
#[derive(Default)]
pub(in crate::io::format) struct Cursor {
    /// Whole lines, each with an LF after it.
    text: Vec<u8>,
    first_line: u64,
    at: usize,
    in_array: bool,
    /// Whether the records stand in a Markdown fence, with text after it.
    pub(in crate::io::format) is_fenced: bool,
    /// A record that was refused before its end had arrived.
    refused: Option<Extent>,
    /// Where the last fault lay, so that placing all of them takes one pass over `text`.
    placed: Cell<Place>,
}

/// An offset into the text, with the lines above it and the characters before it in its own.
#[derive(Clone, Copy, Default)]
struct Place {
    offset: usize,
    lines: u64,
    characters: usize,
}

impl Cursor {
    pub(super) fn fault(&self, offset: usize, cause: String) -> InputError {
        self.fault_by(offset, &|line, at| line.fault(at, &*cause))
    }

    /// The fault that `make` finds at an offset into the text, given the line around it and the place in that.
    pub(super) fn fault_by(&self, offset: usize, make: &dyn Fn(Line<'_>, usize) -> InputError) -> InputError {
        let offset = offset.min(self.text.len().saturating_sub(1));
        let count = |bytes| Line { number: 0, bytes }.chars().count();
        let last = self.placed.get();
        let from = match self.text.get(offset..last.offset) {
            None => last,
            Some(back) if back.contains(&b'\n') => Place::default(),
            Some(back) => Place { offset, characters: last.characters.saturating_sub(count(back)), ..last },
        };
        let passed = &self.text[from.offset..offset];
        let characters = match memchr::memrchr(b'\n', passed) {
            Some(end) => count(&passed[end + 1..]),
            None => from.characters + count(passed),
        };
        let lines = from.lines + memchr::memchr_iter(b'\n', passed).count() as u64;
        self.placed.set(Place { offset, lines, characters });
        let is_in_line = |byte: &&u8| **byte != b'\n';
        let before = self.text[..offset].iter().rev().take(REACH).take_while(is_in_line).count();
        let after = self.text[offset..].iter().take(REACH).take_while(is_in_line).count();
        let bytes = &self.text[offset - before..offset + after];
        make(Line { number: self.first_line + lines, bytes }, before).in_column(characters + 1)
    }

    /// The offset of a part that was borrowed from the text.
    pub(super) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub(super) fn part(&self, extent: std::ops::Range<usize>) -> &[u8] {
        &self.text[extent]
    }

    fn push(&mut self, line: Line<'_>) {
        self.text.extend(line.bytes);
        self.text.push(b'\n');
    }

    /// Moves to the next `{`, past spaces and an array's punctuation. False at the end of the input.
    fn seek_record(&mut self, lines: &mut Lines<'_>, notes: &mut Notes) -> Result<bool> {
        let mut is_outside = false;
        loop {
            let rest = Line { number: 0, bytes: &self.text[self.at..] };
            let Some((skipped, _)) = rest.cells().next() else {
                let Some(line) = lines.next()? else {
                    let unclosed = std::mem::take(&mut self.in_array);
                    return if unclosed {
                        Err(lines.fault_ahead("expected `]`, found the end of the input"))
                    } else {
                        Ok(false)
                    };
                };
                if self.is_fenced && super::is_fence(line.bytes) {
                    is_outside = !is_outside;
                    continue;
                } else if is_outside && !super::is_record(line.bytes) {
                    if line.width() > 0 {
                        notes.once("text", NoteKind::Skipped, || {
                            format!("skipped the text outside the fence, from line {} on", line.number)
                        });
                    }
                    continue;
                }
                self.text.clear();
                self.push(line);
                (self.first_line, self.at, self.placed) = (line.number, 0, Cell::default());
                continue;
            };
            self.at += skipped;
            match (self.text[self.at], self.in_array) {
                (b'{', _) => return Ok(true),
                (b',', _) => self.at += 1,
                (b'[', false) if self.may_hold_records() => (self.at, self.in_array) = (self.at + 1, true),
                (b']', true) => (self.at, self.in_array) = (self.at + 1, false),
                _ => {
                    let error = self.fault_by(self.at, &|line, at| line.unexpected(at, "a record, `{…}`"));
                    self.skip_value();
                    return Err(error.into());
                }
            }
        }
    }

    /// Whether the array that opens here is empty so far or soon has an object. Any other is one bad record.
    fn may_hold_records(&self) -> bool {
        let inside = self.text[self.at + 1..].trim_ascii_start();
        inside.first().is_none_or(|&first| first == b']')
            || inside.iter().take(REACH).any(|&byte| byte == b'{')
    }

    /// Passes an array's element that is no record, or else the rest of the line.
    fn skip_value(&mut self) {
        let mut values = Deserializer::from_slice(&self.text[self.at..]).into_iter::<serde::de::IgnoredAny>();
        if self.in_array && matches!(values.next(), Some(Ok(_))) {
            self.at += values.byte_offset();
        } else {
            self.in_array &= !self.text.trim_ascii_end().ends_with(b"]");
            self.at = self.text.len();
        }
    }

    /// Reads lines until a record closes or the next one starts, and moves there.
    fn pass(&mut self, mut extent: Extent, lines: &mut Lines<'_>) -> Result<()> {
        while !extent.closes_in(&self.text)
            && lines.ahead(0, 0)?.is_some_and(|(line, _)| extent.goes_on_in(line.bytes))
            && let Some(line) = lines.next()?
        {
            self.push(line);
        }
        self.at = extent.end();
        Ok(())
    }

    /// Places an error of the JSON parser, which counts from the record's start.
    fn syntax_fault(&self, start: usize, error: &serde_json::Error) -> InputError {
        let lines = self.text[start..].split_inclusive(|&byte| byte == b'\n');
        let line_start = start + lines.take(error.line().saturating_sub(1)).map(<[u8]>::len).sum::<usize>();
        let message = error.to_string();
        // The parser puts a fault at a line's end before the first column of the next.
        let cause = match message.rsplit_once(" at line ") {
            _ if error.column() == 0 || error.is_eof() => "the record ends before it is closed",
            parts => parts.map_or(&*message, |(cause, _)| cause),
        };
        let cause = format!("not valid JSON: {}", crate::base::words::escaped(cause));
        self.fault((line_start + error.column()).saturating_sub(1), cause)
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    if !reader.queue.is_empty() {
        return crate::io::format::table::take(reader);
    }
    let mut cursor = std::mem::take(&mut reader.json);
    let record = read_at(&mut cursor, reader);
    reader.json = cursor;
    record
}

fn read_at(cursor: &mut Cursor, reader: &mut Reader<'_>) -> Result<Option<Record>> {
    if let Some(refused) = cursor.refused.take() {
        cursor.pass(refused, &mut reader.lines)?;
    }
    if !cursor.seek_record(&mut reader.lines, &mut reader.notes)? {
        return Ok(None);
    }
    let start = cursor.at;
    reader.begun += 1;
    // Most records end on the line on which they start, and then need no gathering.
    let mut on_line = Deserializer::from_slice(&cursor.text[start..]).into_iter::<Fields<'_>>();
    match on_line.next() {
        Some(Ok(fields)) => {
            let len = on_line.byte_offset();
            let record = fields.read(cursor, start..start + len, reader);
            cursor.at += len;
            return record.map(Some);
        }
        // No further line could mend this, and whoever sent it may be waiting for the answer.
        Some(Err(error)) if !error.is_eof() => {
            cursor.refused = Some(Extent::new(&cursor.text, start));
            return Err(cursor.syntax_fault(start, &error).into());
        }
        _ => cursor.pass(Extent::new(&cursor.text, start), &mut reader.lines)?,
    }
    let fields = serde_json::from_slice::<Fields<'_>>(&cursor.text[start..cursor.at]);
    fields
        .map_err(|error| cursor.syntax_fault(start, &error))?
        .read(cursor, start..cursor.at, reader)
        .map(Some)
}
