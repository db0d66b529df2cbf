//! Viennasweeper's replay, versions 1 and 2: the sizes of its sections, those sections, and events.

use super::bytes::{Bytes, big_endian, signed};
use super::mouse::{Input, Mouse};
use super::{Replay, Spec};
use crate::base::{Date, InputError, Result};
use crate::io::text::Lines;

pub(in crate::io::format) const SPEC: Spec =
    super::spec(&["rmv"], recognise, |reader| super::read(reader, "RMV", decode));

const SIGNATURE: &[u8] = b"*rmv";
const WON: u8 = 16;

fn recognise(lines: &mut Lines<'_>) -> Result<bool> {
    Ok(lines.peek(SIGNATURE.len())?.starts_with(SIGNATURE)
        && lines.peek(5)?.get(4).is_none_or(|&high| high == 0))
}

fn decode(bytes: &mut Bytes<'_>) -> Result<Replay, InputError> {
    if bytes.take(SIGNATURE.len(), "`*rmv`")? != SIGNATURE {
        return Err(bytes.fault(0, "expected `*rmv`"));
    }
    let is_old = match bytes.number(2, "the version")? {
        version @ (1 | 2) => version == 1,
        other => {
            return Err(InputError::at_offset(
                4,
                format!("this is version {other} of RMV; ninefold reads 1 and 2"),
            ));
        }
    };
    bytes.take(if is_old { 4 } else { 6 }, "the header")?;
    let sizes: [u8; 18] = bytes.array("the header")?;
    // Version 1 starts with a section of results, and version 2 ends with one of extensions.
    let mut sections = Vec::new();
    for size in sizes[..12].chunks(2) {
        sections.push((bytes.clone(), bytes.take(big_endian(size) as usize, "the rest of a section")?.len()));
    }
    let section = |index: usize| sections[index + usize::from(is_old)].clone();
    let ((mut board, _), (mut flags, flags_len), (mut properties, _)) = (section(2), section(3), section(4));

    let seconds = board.number(4, "the date")? as u64;
    let layout = board.board(0)?;
    let [marks, _] = properties.array("the properties")?;
    let moving_mines = super::mode(&mut properties, 1)?;
    let cell_size = if is_old { 16 } else { properties.array::<4>("the properties")?[3] };
    if cell_size == 0 {
        return Err(bytes.fault(properties.at - 1, "a cell has no size"));
    }
    let mut mouse = Mouse::new(&layout, cell_size.into(), marks != 0);
    for _ in 0..if flags_len > 0 { flags.number(2, "the number of flags")? } else { 0 } {
        let point = flags.array("a flag's place")?.map(|cell| i64::from(cell) * i64::from(cell_size));
        flags.feed(flags.at - 2, &mut mouse, Input::Flag, 0, point)?;
    }

    let ([left, top], mut millis) = (if is_old { [12, 56] } else { [0, 0] }, 0);
    let is_won = loop {
        let (at, [kind]) = (bytes.at, bytes.array("an event")?);
        match kind {
            // A change of the date, and a cell's new face.
            0 if is_old => drop(bytes.take(4, "an event")?),
            9..=14 | 18..=27 => drop(bytes.take(2, "an event")?),
            // A short move. Clicks give their own points.
            28 if !is_old => {
                millis += i64::from(bytes.array::<2>("an event")?[0]);
                bytes.feed(at, &mut mouse, Input::Move, millis, [0, 0])?;
            }
            15..=17 => break bytes.take(3, "the time").map(|_| kind == WON)?,
            _ => {
                let input = Input::numbered(kind).ok_or_else(|| bytes.unknown_event(at))?;
                let [time @ .., _, x_high, x_low, y_high, y_low] = bytes.array::<8>("an event")?;
                millis = big_endian(&time);
                let point = [signed(x_high, x_low) - left, signed(y_high, y_low) - top];
                bytes.feed(at, &mut mouse, input, millis, point)?;
            }
        }
    };
    let date = Date::from_seconds(seconds).filter(|_| seconds > 0);
    Ok(Replay { time: mouse.elapsed(), mouse, date, is_won, moving_mines })
}
