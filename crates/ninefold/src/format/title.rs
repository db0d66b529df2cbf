//! Telling a title or a comment above a grid from a first line that has a fault in it.
//!
//! Skipping a faulty row would be a silent misread. So a line is a title only if a header follows that its
//! own rows bear out, or if it is plainly prose and resembles neither a header nor a row.

use super::sample::Row;
use super::{Content, Format};

const CELL_SYMBOLS: &[u8] = b"0123456789.-_*#?Xx,;\"";

/// How many of the first lines to skip, blank ones among and after them included.
pub(super) fn lines_of_title(lines: &[Row], wanted: Content) -> usize {
    let rows: Vec<&Row> = lines.iter().filter(|row| row.width > 0).collect();
    let decorated = rows.iter().take_while(|row| is_text(row) || is_ornament(row)).count();
    let titles = if starts_with_header(&rows[decorated..]) { decorated } else { prose_lines(&rows) };
    let comments = if wanted == Content::Layouts { 0 } else { comments_above_clues(&rows) };
    let Some((last, _)) = titles
        .max(comments)
        .checked_sub(1)
        .and_then(|last| lines.iter().enumerate().filter(|(_, row)| row.width > 0).nth(last))
    else {
        return 0;
    };
    last + 1 + lines[last + 1..].iter().take_while(|line| line.text.is_empty()).count()
}

/// Above clues, a line that starts with `#` is a comment, unless it is just like a row that starts with a hole.
fn comments_above_clues(rows: &[&Row]) -> usize {
    let (marked, grid) =
        rows.split_at(rows.iter().take_while(|row| row.text.trim().starts_with('#')).count());
    let has_clues = grid.iter().any(|row| row.has_any(b"0123456789-_") && row.text.trim() != "0 0");
    let Some((first, last)) = grid.first().zip(grid.last()).filter(|_| has_clues) else { return 0 };
    let states_size = matches!(first.numbers.as_deref(), Some(&[rows, cols, ..])
        if (rows, cols) == (grid.len() as u64 - 1, last.width as u64));
    let is_headed = states_size || first.numbers.is_some() && first.width != last.width;
    let is_row = |row: &Row| {
        let is_alike = (row.width, row.is_spaced()) == (first.width, first.is_spaced());
        let has_only_cells = row.has_only(b"0123456789.-_#?,;\"");
        is_sheet_row(row, first).unwrap_or(has_only_cells && (is_alike || row.has_any(b",;")))
    };
    let worded = marked.iter().rposition(|row| is_text(row) && !is_row(row)).map_or(0, |last| last + 1);
    worded + marked[worded..].iter().take_while(|row| is_headed || !is_row(row)).count()
}

/// Whether the line has something that no grid, header or game ID has.
fn is_text(row: &Row) -> bool {
    (!row.has_only(CELL_SYMBOLS) || is_comment(row)) && Format::by_first_line(row.text.trim()).is_none()
}

/// Whether it could be a comment such as `#1`, a date or a ruler, as well as a row.
fn is_ornament(row: &Row) -> bool {
    let text = row.text.trim();
    text.starts_with('#') && row.has_only(b"#-0123456789x")
        || row.has_only(b"-0123456789") && text.matches('-').count() > 1
}

fn starts_with_header(rows: &[&Row]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    // Framed clues are two wider than their header says.
    let is_borne_out = |cols: u64, next: &Row| {
        [cols, cols.saturating_add(2)].contains(&(next.width as u64))
            && (next.width != first.width || !next.is_spaced())
    };
    match (first.numbers.as_deref(), rest.first()) {
        (Some(&[_, cols, ..]), Some(next)) => is_borne_out(cols, next),
        (Some(&[side]), Some(next)) => next.width as u64 == side && next.width != first.width,
        _ => Format::by_first_line(first.text.trim()).is_some(),
    }
}

/// How many rows at the top are titles, where no header says where the grid starts.
fn prose_lines(rows: &[&Row]) -> usize {
    let is_ruler = |row: &Row| row.has_only(b"-") || row.text.trim() == "#";
    let Some(start) = rows.iter().position(|row| !is_text(row) && !is_ruler(row)) else {
        return rows.iter().take_while(|row| is_text(row)).count();
    };
    let (above, grid) = rows.split_at(start);
    let is_title = |row: &Row| is_text(row) && (is_comment(row) || is_prose(row) && !is_faulty(row, grid));
    // A line of dashes underlines a title, unless this grid spells its blanks so or shows no other way.
    let is_all_clues = grid.iter().all(|row| row.has_only(b"0123456789"));
    let underlines = |row: &Row| {
        is_ruler(row)
            && !(is_all_clues && row.width == grid[0].width)
            && !grid.iter().any(|cells| cells.has_any(&row.text.trim().as_bytes()[..1]))
    };
    let titles = above.iter().take_while(|row| is_title(row) || underlines(row)).count();
    if above[..titles].iter().any(|row| is_title(row)) { titles } else { 0 }
}

fn is_letter(symbol: char) -> bool {
    symbol.is_alphabetic() && !matches!(symbol, 'X' | 'x')
}

fn longest_word(row: &Row) -> usize {
    row.text.split(|symbol| !is_letter(symbol)).map(|word| word.chars().count()).max().unwrap_or(0)
}

fn is_comment(row: &Row) -> bool {
    let text = row.text.trim();
    // The cells of a spaced row stand alone.
    let is_word =
        |word: &str| word.chars().count() >= 2 && word.contains(|symbol| !matches!(symbol, 'X' | 'x'));
    text.starts_with("# ") && text.split(|symbol: char| !symbol.is_alphanumeric()).any(is_word)
        || text.starts_with("//")
        || row.has_only(b"=")
}

fn is_prose(row: &Row) -> bool {
    let letters = row.text.chars().filter(|&symbol| is_letter(symbol)).count();
    let cells = row.text.bytes().filter(|byte| b"0123456789.*?Xx".contains(byte)).count();
    let least_word = if row.text.trim().contains(' ') { 2 } else { 4 };
    letters >= 2 && letters > cells || longest_word(row) >= least_word
}

/// Whether the line is more likely a header such as `4 four`, or a row with a typo, above `grid`.
fn is_faulty(row: &Row, grid: &[&Row]) -> bool {
    let (body, words) = (grid[0], row.text.split_whitespace().collect::<Vec<_>>());
    let is_header = match words[..] {
        // Four digits are more likely a year.
        [rows, _] if rows.len() < 4 && rows.parse::<u8>().is_ok() => true,
        [_, cols] => {
            cols.parse() == Ok(body.width)
                && !body.is_size()
                && grid.last().is_some_and(|last| last.text.trim() == "0 0")
        }
        _ => false,
    };

    let is_row = match is_sheet_row(row, body) {
        Some(is_row) => is_row,
        None if words.len() > 1 => {
            2 * words.iter().filter(|word| is_cell(word)).count() > words.len() || longest_word(row) < 2
        }
        None => {
            let mut letters = row.text.chars().filter(|&symbol| is_letter(symbol));
            let is_one_letter = letters.next().is_some_and(|first| letters.all(|letter| letter == first));
            row.text.matches(['.', '*', '?']).count() > 1
                || row.width == body.width && (is_one_letter || row.has_any(b"0123456789.*?"))
        }
    };
    is_header || is_row
}

/// Whether the line is a row rather than a title, if it has the separators of the sheet's row `body`.
fn is_sheet_row(row: &Row, body: &Row) -> Option<bool> {
    let separator = [',', ';', '\t'].into_iter().find(|&separator| body.text.contains(separator))?;
    let is_as_wide = row.text.matches(separator).count() == body.text.matches(separator).count();
    // A sheet's title stands in its first cell, and alone.
    is_as_wide.then(|| row.text.starts_with(separator) || row.text.split(separator).any(is_cell))
}

fn is_cell(part: &str) -> bool {
    matches!(part.trim_matches([' ', '"']).as_bytes(), [symbol] if CELL_SYMBOLS.contains(symbol))
}
