//! Finding where each record starts and ends, so that a bad one takes no other with it.

use serde_json::Deserializer;

use super::fields::Fields;
use crate::format::{Reader, Record};
use crate::text::{Line, Lines};
use crate::{InputError, Result};

/// The lines that hold the current record.
#[derive(Default)]
pub(in crate::format) struct Cursor {
    /// Whole lines, joined by LF.
    text: Vec<u8>,
    first_line: u64,
    at: usize,
    in_array: bool,
}

impl Cursor {
    /// The line that holds an offset into `text`, and the place in that line.
    pub(super) fn locate(&self, offset: usize) -> (Line<'_>, usize) {
        let (before, after) = self.text.split_at(offset.min(self.text.len()));
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let end = before.len() + memchr::memchr(b'\n', after).unwrap_or(after.len());
        let number = self.first_line + memchr::memchr_iter(b'\n', &before[..start]).count() as u64;
        (Line { number, bytes: &self.text[start..end] }, before.len() - start)
    }

    /// The offset of a part that was borrowed from `text`.
    pub(super) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Moves to the next `{`, past spaces and an array's punctuation. False at the end of the input.
    fn seek_record(&mut self, lines: &mut Lines<'_>) -> Result<bool> {
        loop {
            let rest = Line { number: 0, bytes: &self.text[self.at..] };
            let Some((skipped, symbol)) = rest.cells().next() else {
                let Some(line) = lines.next()? else {
                    let unclosed = std::mem::take(&mut self.in_array);
                    return if unclosed {
                        Err(lines.fault_ahead("expected `]`, found the end of the input"))
                    } else {
                        Ok(false)
                    };
                };
                self.text.clear();
                self.text.extend(line.bytes);
                (self.first_line, self.at) = (line.number, 0);
                continue;
            };
            self.at += skipped;
            match (self.text[self.at], self.in_array) {
                (b'{', _) => return Ok(true),
                (b',', _) => self.at += 1,
                (b'[', false) | (b']', true) => (self.at, self.in_array) = (self.at + 1, symbol == '['),
                _ => {
                    let (line, at) = self.locate(self.at);
                    let error = line.unexpected(at, "a record, `{…}`");
                    self.skip_value();
                    return Err(error.into());
                }
            }
        }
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

    /// Reads lines until the object at `at` closes, and returns its end. One that never closes ends where
    /// a line starts with the next.
    fn gather(&mut self, lines: &mut Lines<'_>) -> Result<usize> {
        let is_pretty = self.text[self.at..].trim_ascii() == b"{";
        let (mut depth, mut scanned) = (0usize, self.at);
        loop {
            let (mut in_string, mut escaped) = (false, false);
            for (offset, &byte) in self.text.iter().enumerate().skip(scanned) {
                match byte {
                    _ if escaped => escaped = false,
                    b'\\' if in_string => escaped = true,
                    b'"' => in_string = !in_string,
                    b'{' | b'[' if !in_string => depth += 1,
                    b'}' | b']' if !in_string && depth == 1 => return Ok(offset + 1),
                    b'}' | b']' if !in_string => depth -= 1,
                    _ => {}
                }
            }
            scanned = self.text.len();
            let starts_record = |line: Line<'_>| line.bytes.starts_with(b"{") && !(is_pretty && depth > 1);
            if lines.ahead(0, 0)?.is_none_or(|(line, _)| starts_record(line)) {
                return Ok(scanned);
            }
            self.text.push(b'\n');
            self.text.extend(lines.next()?.map_or(&[][..], |line| line.bytes));
        }
    }

    /// Places an error of the JSON parser, which counts from the record's start.
    fn syntax_fault(&self, start: usize, error: &serde_json::Error) -> InputError {
        let lines = self.text[start..].split_inclusive(|&byte| byte == b'\n');
        let line_start = start + lines.take(error.line().saturating_sub(1)).map(<[u8]>::len).sum::<usize>();
        let (line, at) =
            self.locate(line_start + error.column().saturating_sub(usize::from(!error.is_eof())));
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = if error.is_eof() { "the record ends before it is closed" } else { cause };
        line.fault(at, format!("not valid JSON: {}", crate::text::escaped(cause)))
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    let mut cursor = std::mem::take(&mut reader.json);
    let record = read_at(&mut cursor, reader);
    reader.json = cursor;
    record
}

fn read_at(cursor: &mut Cursor, reader: &mut Reader<'_>) -> Result<Option<Record>> {
    if !cursor.seek_record(&mut reader.lines)? {
        return Ok(None);
    }
    let start = cursor.at;
    reader.begun += 1;
    // Most records end on the line on which they start, and then need no gathering.
    let mut on_line = Deserializer::from_slice(&cursor.text[start..]).into_iter::<Fields<'_>>();
    if let Some(Ok(fields)) = on_line.next() {
        let (record, len) = (fields.record(cursor, start, reader), on_line.byte_offset());
        cursor.at += len;
        return record.map(Some);
    }
    cursor.at = cursor.gather(&mut reader.lines)?;
    let fields = serde_json::from_slice::<Fields<'_>>(&cursor.text[start..cursor.at]);
    fields.map_err(|error| cursor.syntax_fault(start, &error))?.record(cursor, start, reader).map(Some)
}
