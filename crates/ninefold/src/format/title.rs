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
    let is_title = |row: &Row| {
        if is_text(row) {
            is_comment(row) || !is_faulty_grid_line(row, body, headed) && (headed || is_prose(row))
        } else {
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

fn is_letter(symbol: char) -> bool {
    symbol.is_alphabetic() && !matches!(symbol, 'X' | 'x')
}

/// How many letters a line has, and how many symbols of cells.
fn letters_and_cells(row: &Row) -> (usize, usize) {
    let cells = row.text.bytes().filter(|byte| b"0123456789.*?Xx".contains(byte));
    (row.text.chars().filter(|&symbol| is_letter(symbol)).count(), cells.count())
}

fn is_comment(row: &Row) -> bool {
    let text = row.text.trim();
    text.starts_with("# ") && letters_and_cells(row).0 >= 2 || text.starts_with("//") || row.has_only(b"=")
}

fn is_prose(row: &Row) -> bool {
    let (letters, cells) = letters_and_cells(row);
    letters >= 2
        && (letters > cells || row.text.split(|symbol| !is_letter(symbol)).any(|word| word.len() >= 4))
}

/// Whether the line is more likely a header such as `4 four`, or a row with a typo, above `body`.
fn is_faulty_grid_line(row: &Row, body: &Row, headed: bool) -> bool {
    let words: Vec<_> = row.text.split_whitespace().collect();
    let leading_digits = row.text.trim_start().bytes().take_while(u8::is_ascii_digit).count();
    let has_prose_spacing = words.len() > 1 && words.iter().any(|word| word.len() > 1);
    let is_header = match words[..] {
        // Four digits are more likely a year.
        [_] | [_, _] if (1..4).contains(&leading_digits) => !headed || words.len() == 2 && !body.is_size(),
        [_, cols] => !headed && cols.parse() == Ok(body.width),
        _ => false,
    };
    let parts = row.text.split([' ', '\t', ',', ';']).map(|part| part.trim_matches('"')).filter(|part| !part.is_empty());
    let (lone_cells, others): (Vec<_>, Vec<_>) = parts.partition(|part| part.len() == 1 && CELL_SYMBOLS.contains(&part.as_bytes()[0]));
    let is_spaced_row = lone_cells.len() > others.len();
    // A sheet's title stands in its first cell, and alone.
    let separator = [',', ';', '\t'].into_iter().find(|&separator| body.text.contains(separator) && !body.is_size());
    let is_sheet_row = separator.is_some_and(|separator| {
        let is_even = row.text.matches(separator).count() == body.text.matches(separator).count();
        is_even && (row.text.starts_with(separator) || row.text.split(separator).any(|cell| lone_cells.contains(&cell.trim_matches([' ', '"']))))
    });
    let is_packed_row = words.len() == 1 && separator.is_none() && row.text.matches(['.', '*', '?']).count() > 1;
    let is_as_wide = row.width == body.width && letters_and_cells(row).1 > 0 && !has_prose_spacing;
    is_header || is_spaced_row || is_sheet_row || !headed && is_packed_row || is_as_wide
}
