//! Players' replays. One decoder a format yields mouse events, and `mouse` turns those into a game.

pub(super) mod avf;
mod bytes;
pub(super) mod evf;
mod mouse;
pub(super) mod mvf;
pub(super) mod rawvf;
pub(super) mod rmv;

use super::{Content, Read, Reader, Recognise, Record, Spec, only};
use crate::base::{Date, InputError, NoteKind, Result};
use crate::engine::GameStatus;
use crate::io::text::Lines;
use bytes::Bytes;
use mouse::Mouse;

/// Some hours of mouse movement.
const MOST_BYTES: usize = 64 << 20;

/// What a decoder makes of a file.
struct Replay {
    /// After all events.
    mouse: Mouse,
    /// The milliseconds on the clock at the end, if the file says.
    time: Option<i64>,
    date: Option<Date>,
    /// Whether the file says that the game was won.
    is_won: bool,
    /// The name of its mode, if mines move in that.
    moving_mines: Option<&'static str>,
}

impl Replay {
    fn into_record(self, reader: &mut Reader<'_>) -> Result<Record> {
        let game = self.mouse.into_game(self.time)?;
        if self.is_won && game.status() != GameStatus::Won {
            reader.notes.once("not won", NoteKind::Untidy, || {
                "the replay says that it was won, but its clicks do not clear its board; it may be damaged".into()
            });
        }
        if let Some(mode) = self.moving_mines {
            reader.notes.once("moving mines", NoteKind::Untidy, || {
                format!("in the {mode} mode a guess may move mines; this is the board as it ended")
            });
        }
        Ok(Record { date: self.date, ..Record::from(&game) })
    }
}

/// A binary format, which is only read.
const fn spec(
    name: &'static [&'static str; 1],
    recognise: fn(&mut Lines<'_>) -> Result<bool>,
    read: Read,
) -> Spec {
    Spec { extensions: name, ..Spec::new(name[0], Content::Any, Recognise::Binary(recognise), read) }
}

fn read(
    reader: &mut Reader<'_>,
    name: &'static str,
    decode: fn(&mut Bytes<'_>) -> Result<Replay, InputError>,
) -> Result<Option<Record>> {
    only(reader, |reader| {
        let all = reader.lines.peek(MOST_BYTES + 1)?;
        if all.len() > MOST_BYTES {
            return Err(InputError::at_offset(MOST_BYTES, "this replay is past the limit of 64 MiB").into());
        }
        decode(&mut Bytes::new(all, name))?.into_record(reader)
    })
}

/// Reads a mode in the numbering that EVF and RMV share, and gives its name if mines move in it. The final layout
/// fits every number that was shown, so such a game plays as any other does.
fn mode(bytes: &mut Bytes<'_>, len: usize) -> Result<Option<&'static str>, InputError> {
    let at = bytes.at;
    let refused = match bytes.number(len, "the mode")? {
        0..=5 | 0xFFFF => return Ok(None),
        moving @ 6..=10 => {
            let names =
                ["strong solvable", "weak solvable", "to be solvable", "strong guessable", "weak guessable"];
            return Ok(Some(names[moving - 6]));
        }
        11 | 14 => "the mode with recursive chords".into(),
        12 | 15 => "the mode with recursive flags".into(),
        13 | 16 => "the mode with recursive chords and flags".into(),
        other => format!("the unknown mode {other}"),
    };
    Err(InputError::at_offset(at, unplayed(&refused)))
}

fn unplayed(variant: &str) -> String {
    format!("this replay uses {variant}, whose rules ninefold does not play")
}

/// The date in a replay's text: year first, day first with dots, or in seconds or microseconds since 1970.
fn date(text: &[u8]) -> Option<Date> {
    let text = String::from_utf8_lossy(text);
    let parts = text.split(|symbol: char| !symbol.is_ascii_digit()).filter(|part| !part.is_empty());
    match parts.take(6).map(|part| part.parse().ok()).collect::<Option<Vec<u64>>>()?[..] {
        [micros] if micros > 100_000_000_000_000 => Date::from_seconds(micros / 1_000_000),
        [seconds] if seconds > 0 => Date::from_seconds(seconds),
        [day @ ..=31, month, year, hour, minute, second] if text.matches('.').count() > 1 => {
            Date::new([year, month, day, hour, minute, second])
        }
        ref parts => Date::new(parts.try_into().ok()?),
    }
}
