//! Telling a title or a comment above a grid from a first line that has a fault in it.
//!
//! Skipping a faulty row would be a silent misread, so a line is a title only if a header follows it or
//! it plainly is not a row.

use super::Format;
use super::sample::Row;

const CELL_SYMBOLS: &[u8] = b"0123456789.-_*#?Xx,;\"";

/// How many of the first lines to skip, blank ones among them included.
pub(super) fn lines_of_title(lines: &[Row]) -> usize {
    let filled = || lines.iter().enumerate().filter(|(_, row)| row.width > 0);
    let Some((_, body)) = filled().find(|(_, row)| !is_text(row) && !is_hashes(row)) else {
        // With nothing else in the input, rows of `#` are the grid.
        return filled().take_while(|(_, row)| is_text(row)).last().map_or(0, |(index, _)| index + 1);
    };
    let headed = body.numbers.as_ref().is_some_and(|numbers| numbers.len() > 1 || body.width <= 2)
        || Format::by_first_line(body.text.trim()).is_some();
    let is_title = |row: &Row| match (is_text(row), headed) {
        (true, true) => true,
        (true, false) => is_prose(row, body),
        (false, _) => {
            is_hashes(row) && (headed && row.width != body.width || row.width == 1 && body.width > 1)
        }
    };
    filled().take_while(|(_, row)| is_title(row)).last().map_or(0, |(index, _)| index + 1)
}

/// Whether the line has something that no grid, header or game ID has.
fn is_text(row: &Row) -> bool {
    !row.has_only(CELL_SYMBOLS) && Format::by_first_line(row.text.trim()).is_none()
}

/// Whether it could be a comment with no words, or a ruler under a title, as well as a row.
fn is_hashes(row: &Row) -> bool {
    row.text.trim_start().starts_with('#') && row.has_only(b"#-0123456789") && !is_text(row)
}

fn is_prose(row: &Row, body: &Row) -> bool {
    let text = row.text.trim();
    let is_letter = |symbol: &char| symbol.is_alphabetic() && !matches!(symbol, 'X' | 'x');
    let letters = text.chars().filter(is_letter).count();
    let cells = text.bytes().filter(|byte| b"0123456789.*?Xx".contains(byte)).count();
    let failed_header =
        text.starts_with(|first: char| first.is_ascii_digit()) && text.split_whitespace().count() <= 3;
    let failed_row = row.width == body.width && cells > 0 && !text.contains(' ');
    let commented = (text.starts_with("# ") && letters >= 2) || text.starts_with("//");
    let wordy = letters >= 2
        && (letters > cells || text.split(|symbol| !is_letter(&symbol)).any(|word| word.len() >= 4));
    commented || text.bytes().all(|byte| byte == b'=') || (wordy && !failed_header && !failed_row)
}
