//! The classic count of mines left: red seven-segment digits on black, above the left half of the board.

use std::ops::Range;

use super::Screenshot;
use super::lattice::{Lattice, per_axis};
use crate::sort::quantile;

/// The lit segments of each digit: top, upper left, upper right, middle, lower left, lower right, bottom.
const DIGITS: [(u8, i32); 13] = [
    (0b111_0111, 0),
    (0b001_0010, 1),
    (0b101_1101, 2),
    (0b101_1011, 3),
    (0b011_1010, 4),
    (0b110_1011, 5),
    (0b110_1111, 6),
    (0b010_1111, 6),
    (0b101_0010, 7),
    (0b111_0010, 7),
    (0b111_1111, 8),
    (0b111_1011, 9),
    (0b111_1010, 9),
];
/// Where each segment may lie in a digit, as shares of its width and of its height.
const SEGMENTS: [[Range<f32>; 2]; 7] = [
    [0.35..0.65, 0.0..0.18],
    [0.0..0.3, 0.2..0.36],
    [0.7..1.0, 0.2..0.36],
    [0.35..0.65, 0.4..0.6],
    [0.0..0.3, 0.64..0.8],
    [0.7..1.0, 0.64..0.8],
    [0.35..0.65, 0.82..1.0],
];
/// Shares of the brightest glow. Unlit segments are often dark red, and a glow between these is unreadable.
const LIT: f32 = 0.66;
const UNLIT: f32 = 0.56;
/// The most green in the panel's edge, which may be blurred with what is around it.
const PANEL: usize = 125;

type Area = [Range<usize>; 2];

#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub(super) left: i32,
    /// What is left of a counter that is partly hidden can look like another number.
    pub(super) is_in_full_view: bool,
}

pub(super) fn read(screenshot: &Screenshot, [across, down]: Lattice) -> Option<Counter> {
    let clipped = |span: Range<usize>, side: usize| span.start.min(side)..span.end.min(side);
    let columns = clipped(across.pixels(-1.0, across.cells as f32 / 2.0), screenshot.width);
    let rows = clipped(down.pixels(-5.0, 0.0), screenshot.height);
    let is_red = |x: usize, y: usize| {
        let [red, green, blue] = screenshot.pixel(x, y);
        red > 120 && green.max(blue) < red / 2
    };
    let lines = runs(rows, (down.pitch / 5.0) as usize, |y| columns.clone().any(|x| is_red(x, y)));
    lines.into_iter().rev().filter(|line| line.len() as f32 > 0.55 * down.pitch).find_map(|line| {
        let words = runs(columns.clone(), line.len() * 2 / 3, |x| line.clone().any(|y| is_red(x, y)));
        // A display that reaches past the middle is not the left one, or not all of it.
        let mut words = words.into_iter().filter(|word| word.end < columns.end);
        words.find_map(|word| number(screenshot, [word, line.clone()]))
    })
}

/// The stretches of `span` in which `is_on` never fails for more than `gap` places in a row.
fn runs(span: Range<usize>, gap: usize, is_on: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in span.filter(|&at| is_on(at)) {
        match runs.last_mut() {
            Some(run) if at <= run.end + gap => run.end = at + 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

fn number(screenshot: &Screenshot, [columns, rows]: Area) -> Option<Counter> {
    if columns.len() > 4 * rows.len() {
        return None;
    }
    // Brightness keeps its edges under compression, so colour only says what is not a segment.
    let own_glow = |x: usize, y: usize| {
        let [red, green, blue] = screenshot.pixel(x, y).map(f32::from);
        if green.max(blue) < 0.6 * red { 0.299 * red + 0.587 * green + 0.114 * blue } else { 0.0 }
    };
    // Blurring evens out the dots with which unlit segments are often drawn.
    let blur = ((rows.len() + 7) / 14).clamp(1, 6);
    let near =
        |at: usize, side: usize| (0..blur).map(move |by| (at + by).saturating_sub(blur / 2).min(side - 1));
    let glow = |x: usize, y: usize| -> f32 {
        near(y, screenshot.height).flat_map(|y| near(x, screenshot.width).map(move |x| own_glow(x, y))).sum()
    };
    let pixels = || rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y)));
    let (count, dark) =
        (rows.len() * columns.len(), pixels().filter(|&(x, y)| screenshot.pixel(x, y)[1] < 80).count());
    let full = quantile(pixels().map(|(x, y)| glow(x, y)), 0.94);
    if dark < count * 8 / 10 || full == 0.0 {
        return None;
    }
    let is_lit = |x, y| glow(x, y) > LIT * full;
    let lit_rows =
        runs(rows.clone(), rows.len(), |y| columns.clone().filter(|&x| is_lit(x, y)).count() > 1).pop()?;
    let height = lit_rows.len();
    let lit_in = |x: usize| lit_rows.clone().filter(|&y| is_lit(x, y)).count();
    let places = runs(columns.clone(), 0, |x| lit_in(x) > height / 32);

    let mut value = None;
    let mut sign = 1;
    for place in &places {
        let narrow = 10 * place.len() < 3 * height;
        if 10 * place.len() > 8 * height {
            return None;
        }
        let width = if narrow { height / 2 } else { place.len() };
        let digit = [place.end.saturating_sub(width)..place.end, lit_rows.clone()];
        let mut lit = 0;
        for (index, segment) in SEGMENTS.iter().enumerate() {
            let share = brightest(&digit, segment, index % 3 == 0, &glow) / full;
            // A 1 has no left half of its own, and may stand close to the digit before it.
            let share = if narrow && index % 3 == 1 { 0.0 } else { share };
            if (UNLIT..LIT).contains(&share) {
                return None;
            }
            lit = lit << 1 | u8::from(share >= LIT);
        }
        match DIGITS.iter().find(|digit| digit.0 == lit) {
            Some((_, digit)) if places.len() <= 4 => value = Some(10 * value.unwrap_or(0) + digit),
            None if lit == 0b000_1000 && value.is_none() => sign = -1,
            _ => return None,
        }
    }
    // A red block lights every segment, and a lone red bar looks like a 1.
    let has_gaps = pixels().filter(|&(x, y)| is_lit(x, y)).count() < count * 3 / 4;
    let value = value.filter(|_| has_gaps)?;
    let lacks_a_digit = places.len() == 2 && (0..10).contains(&(sign * value));
    let is_squat = places.iter().any(|place| 10 * place.len() > 7 * height);
    let is_in_full_view = !lacks_a_digit && !is_squat && has_whole_panel(screenshot, &[columns, rows]);
    Some(Counter { left: sign * value, is_in_full_view })
}

/// Whether the dark panel shows on every side of the digits, and is wide enough for three.
fn has_whole_panel(screenshot: &Screenshot, digits: &Area) -> bool {
    let is_dark = |axis: usize, at: usize| {
        let green = |by| if axis == 0 { screenshot.pixel(at, by) } else { screenshot.pixel(by, at) }[1];
        at < [screenshot.width, screenshot.height][axis]
            && digits[1 - axis].clone().map(|by| usize::from(green(by))).sum::<usize>()
                < PANEL * digits[1 - axis].len()
    };
    let borders = per_axis(|axis| {
        let before = (0..digits[axis].start).rev().take_while(|&at| is_dark(axis, at)).count();
        [before, (digits[axis].end..).take_while(|&at| is_dark(axis, at)).count()]
    });
    let width = borders[0][0] + digits[0].len() + borders[0][1];
    !borders.as_flattened().contains(&0) && 2 * width >= 3 * digits[1].len()
}

/// The mean glow of the brightest line of pixels that runs along a segment.
fn brightest(
    digit: &Area,
    segment: &[Range<f32>; 2],
    is_level: bool,
    glow: &impl Fn(usize, usize) -> f32,
) -> f32 {
    let [columns, rows] = per_axis(|axis| {
        let at = |share: f32| digit[axis].start + (share * digit[axis].len() as f32).round() as usize;
        at(segment[axis].start)..at(segment[axis].end)
    });
    let (lines, along) = if is_level { (rows, columns) } else { (columns, rows) };
    let sum =
        |line| along.clone().map(|at| if is_level { glow(at, line) } else { glow(line, at) }).sum::<f32>();
    lines.map(sum).fold(0.0, f32::max) / along.len().max(1) as f32
}
