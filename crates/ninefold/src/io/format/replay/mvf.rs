//! Minesweeper Clone's replay. It holds samples of the buttons and the pointer, and a click is a change between two.
//!
//! Up to 0.96 it is an MBF layout with plain samples after it. From 0.97 on it has a header, and the bits of each
//! sample are shuffled.

use super::bytes::{Bytes, big_endian};
use super::mouse::{Button, Input, Mouse};
use super::{Replay, Spec};
use crate::base::sort::Sort;
use crate::base::{Date, InputError, Result};
use crate::io::text::Lines;

pub(in crate::io::format) const SPEC: Spec =
    super::spec(&["mvf"], recognise, |reader| super::read(reader, "MVF", decode));

const SIGNATURE: &[u8] = b"\x11Minesweeper";
/// Where the header has the last digit of the program's year.
const YEAR: usize = 27;

fn recognise(lines: &mut Lines<'_>) -> Result<bool> {
    Ok(match *lines.peek(4)? {
        [0x11, b'M', b'i', b'n', ..] => lines.peek(SIGNATURE.len())?.starts_with(SIGNATURE),
        // One build of 0.97 has seven bytes in place of the header, and then a date, a level and a mode.
        [0, 0, ..] => matches!(
            lines.peek(16)?.get(7..16),
            Some([1..=12, 0..=31, 7, _, 0..24, 0..60, 0..60, 1..=5, 1..=4])
        ),
        // No text has so low a byte as this one of the number of mines.
        [_, _, high @ 0..9, low, ..] => {
            let mut bytes = Bytes::new(lines.peek(4 + 2 * big_endian(&[high, low]) as usize + 10)?, "MVF");
            bytes.board(0).is_ok() && matches!(bytes.rest(), [_, _, 0, 0..100, 0..8, 0..8, _, 0..8, ..])
        }
        _ => false,
    })
}

#[derive(Clone, Copy, Default)]
struct Sample {
    millis: i64,
    point: [i64; 2],
    /// Left, right and middle.
    buttons: [bool; 3],
}

/// Gives the mouse what changed from the `last` sample to the one at `at`: presses first, as Clone takes them.
fn feed(
    bytes: &Bytes<'_>,
    at: usize,
    mouse: &mut Mouse,
    last: &mut Sample,
    next: Sample,
) -> Result<(), InputError> {
    let last = std::mem::replace(last, next);
    let changed = |is_down: bool| {
        let buttons =
            [Button::Left, Button::Right, Button::Middle].into_iter().zip(last.buttons).zip(next.buttons);
        buttons.filter(move |&((_, was), is)| is == is_down && is != was).map(|((button, _), _)| button)
    };
    let moves = (next.point != last.point).then_some(Input::Move).into_iter();
    let mut inputs = moves.chain(changed(true).map(Input::Press)).chain(changed(false).map(Input::Release));
    inputs.try_for_each(|input| bytes.feed(at, mouse, input, next.millis, next.point))
}

fn decode(bytes: &mut Bytes<'_>) -> Result<Replay, InputError> {
    let (header, is_2007) = match (bytes.all, bytes.all.get(YEAR)) {
        ([0, 0, ..], _) => (7, false),
        ([0x11, b'M', ..], None | Some(b'5' | b'8')) => (74, false),
        ([0x11, b'M', ..], Some(b'6' | b'7')) => (71, true),
        ([0x11, b'M', ..], _) => return Err(bytes.fault(YEAR, "expected a year from 2005 to 2008")),
        _ => return decode_plain(bytes),
    };
    bytes.take(header, "the header")?;
    // The level, the mode and the time follow the date. That time counts from the first press, and not its release.
    let [month, day, year_high, year_low, hour, minute, second, ..] =
        bytes.array::<12>("the header")?.map(u64::from);
    let date = Date::new([year_high << 8 | year_low, month, day, hour, minute, second]);
    let is_won = !is_2007 && bytes.take(10, "the figures").map(|figures| figures[..2] == figures[2..4])?;
    let [marks] = bytes.array("the settings")?;
    let mut mouse = Mouse::new(&bytes.board(1)?, 16, marks != 0);
    bytes.counted(1, "the player's name")?;

    let (len, side_bits, margin) = if is_2007 { (6, 11, 32) } else { (5, 9, 0) };
    let (order, mut last) = (bit_order(bytes.number(2, "the key")? as f64, len), Sample::default());
    for _ in 0..bytes.number(3, "the number of events")? {
        let (at, shuffled) = (bytes.at, bytes.take(len, "an event")?);
        let mut bits = order.iter().map(|&bit| i64::from(shuffled[bit / 8] >> (bit % 8) & 1));
        let mut field = |len: usize| (0..len).zip(&mut bits).map(|(place, bit)| bit << place).sum::<i64>();
        let [right, middle, left] = [(); 3].map(|()| field(1) == 1);
        let [y, x] = [(); 2].map(|()| field(side_bits) - margin);
        let millis = if is_2007 { field(22) } else { field(7) * 10 + field(10) * 1000 };
        let sample = Sample { millis, point: [x, y], buttons: [left, right, middle] };
        feed(bytes, at, &mut mouse, &mut last, sample)?;
    }
    Ok(Replay { time: mouse.elapsed(), mouse, date, is_won, moving_mines: None })
}

/// Where each bit of a sample of `len` bytes lies: the order that sorts some digits which the key gives.
fn bit_order(key: f64, len: usize) -> Vec<usize> {
    let (low, high) = (key.sqrt(), (key + 1000.0).sqrt());
    let (third, fourth) = ((low + 1000.0).sqrt(), (high + 1000.0).sqrt());
    let waves = [
        (third + 1000.0).cos(),
        high.sqrt().sin(),
        third.cos(),
        (low.sqrt() + 1000.0).sin(),
        fourth.cos(),
        fourth.sin(),
    ];
    let eight_digits =
        |wave: f64| format!("{:08}", (wave.abs() * 1e8).round() as u32).into_bytes().into_iter().take(8);
    let digits: Vec<u8> = waves.into_iter().flat_map(eight_digits).collect();
    let mut order: Vec<usize> = (0..8 * len).collect();
    order.order_by_key(|&bit| digits[bit]);
    order
}

/// Nothing counts the samples, so the file is read from its end too: the time, the player's name and a checksum.
fn decode_plain(bytes: &mut Bytes<'_>) -> Result<Replay, InputError> {
    let layout = bytes.board(0)?;
    let [marks] = bytes.array("the settings")?;
    let (name_len, checksum_len) = match bytes.all.split_last_chunk::<10>() {
        Some((before, checksum)) if checksum.iter().all(u8::is_ascii_digit) => {
            (if before.ends_with(b"   ") { 100 } else { 0 }, 10)
        }
        _ => (100, 22),
    };
    let cut_short = || bytes.cut_short("more events, the time and the player's name");
    let samples_len = bytes.rest().len().checked_sub(3 + name_len + checksum_len).ok_or_else(cut_short)?;
    let (samples, end) = bytes.rest().split_at(samples_len);
    let clock = |time: &[u8]| big_endian(&time[..2]) * 1000 + i64::from(time[2]) * 10;
    // Samples are full of zeros, which a name can only end in.
    if end[3..][..name_len].windows(2).any(|pair| pair[0] == 0 && pair[1] > b' ') {
        return Err(cut_short());
    }

    let (mut mouse, mut last, time) = (Mouse::new(&layout, 16, marks != 0), Sample::default(), clock(end));
    for (index, sample) in samples.chunks_exact(8).enumerate() {
        // What the first byte means is known only from games that are long enough to need it.
        let millis = if end[0] > 0 { clock(sample) } else { clock(&[0, sample[1], sample[2]]) };
        if !(last.millis..=time).contains(&millis) {
            // Clone leaves part of a stale sample after the last.
            if last.millis + 1000 < time {
                return Err(bytes.fault(bytes.at + 8 * index, "this event's time is out of order"));
            }
            break;
        }
        let point = [big_endian(&sample[4..6]), big_endian(&sample[6..])];
        let buttons = [1, 4, 2].map(|bit| sample[3] & bit != 0);
        feed(bytes, bytes.at + 8 * index, &mut mouse, &mut last, Sample { millis, point, buttons })?;
    }
    // The release that ends the game may not have been sampled.
    let released = Sample { buttons: [false; 3], ..last };
    feed(bytes, bytes.at + samples_len, &mut mouse, &mut last, released)?;
    Ok(Replay { time: mouse.elapsed(), mouse, date: None, is_won: false, moving_mines: None })
}
