//! Telling this problem's input from a clue grid that is also spaced digits.
//!
//! Damaged input must be claimed too. Read as a grid with a 9 in it, it would pass for a Mosaic and be
//! answered `impossible`, where this format's reader names the fault.

use crate::Rules;
use crate::format::Content;
use crate::format::sample::{Row, Sample};

pub(super) fn recognise(sample: &Sample) -> bool {
    let (size, first_row) = (sample.size(), sample.rows().nth(1));
    let has_frame = size.zip(first_row).is_some_and(|((_, cols), row)| cols > 0 && is_framed_row(row, cols));
    if sample.wanted == Content::Layouts {
        // It is claimed only to name the right command, so a `matrix` with a long row is left alone.
        let is_tall = size.is_some_and(|(rows, _)| sample.rows().count() as u64 > rows.saturating_add(1));
        return has_frame && (is_tall || first_row.is_some_and(|row| !row.has_only(b"01")));
    } else if sample.rules.is_some_and(|rules| rules != Rules::Framed || sample.rows().any(has_blank)) {
        return false;
    }
    let is_packed = !sample.has_header() && !sample.rows().skip(1).all(is_spaced);
    match (size, first_row) {
        (Some(size), None) => size != (0, 0),
        (_, Some(_)) if sample.is_layout => false,
        _ if has_frame => true,
        _ if is_packed || sample.rows().any(has_blank) => false,
        (Some((_, cols)), Some(row)) if row.width as u64 != cols => is_spaced(row),
        _ => is_stream_of_numbers(sample),
    }
}

fn words(row: &Row) -> impl Iterator<Item = &str> + Clone {
    row.text.split_ascii_whitespace()
}

fn is_spaced(row: &Row) -> bool {
    row.width == 1 || row.is_spaced()
}

fn has_blank(row: &Row) -> bool {
    row.has_any(b"._#?*,;") || words(row).any(|word| word == "-")
}

fn is_framed_row(row: &Row, cols: u64) -> bool {
    // `width` is right for a row too long to sample whole, and the words for one with a number above 9.
    let is_as_wide =
        [row.width, words(row).count()].iter().any(|&found| found as u64 == cols.saturating_add(2));
    is_as_wide && is_spaced(row) && !has_blank(row)
}

/// Whether numbers whose lines are not a header and its rows are still this problem's.
fn is_stream_of_numbers(sample: &Sample) -> bool {
    let mut clues = sample.rows().flat_map(words);
    let (Some(Ok(rows)), Some(cols)) = (clues.next().map(str::parse::<u64>), clues.next()) else {
        return false;
    };
    let Ok(cols) = cols.parse::<u64>() else {
        // A header such as `4 four`.
        return sample.has_header() && cols.contains(char::is_alphabetic);
    };
    if clues.clone().any(|clue| clue.len() > 1) {
        return false;
    }
    let needed = rows.saturating_add(2).checked_mul(cols.saturating_add(2));
    let is_exact = sample.whole && Some(clues.clone().count() as u64) == needed;
    // No row of a grid has a number above 9, and no header has four numbers.
    let has_sides_among_clues =
        rows.max(cols) > 9 && sample.rows().next().is_some_and(|row| words(row).count() > 3);
    // A Mosaic needs three rows of three to hold a 9.
    let last_width = sample.rows().last().map_or(0, |row| row.width);
    let could_be_mosaic = last_width >= 3 && sample.rows().filter(|row| row.width == last_width).count() >= 3;
    match clues.any(|clue| clue == "9") {
        _ if has_sides_among_clues => true,
        true => !could_be_mosaic || is_exact && (rows.max(cols) > 9 || sample.size().is_some()),
        false => is_exact || !sample.whole && !could_be_mosaic,
    }
}
