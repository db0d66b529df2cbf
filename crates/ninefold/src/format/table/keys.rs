//! What the text around a table states by name, as `mines = 10` or `"width": 5` does.

const TOTAL: &[&str] = &[
    "mines",
    "bombs",
    "nmines",
    "nummines",
    "numbombs",
    "minecount",
    "minescount",
    "bombcount",
    "totalmines",
    "numberofmines",
];
const WIDTH: &[&str] = &["width", "w", "cols", "columns", "ncols", "numcols", "c"];
const SIDE: &[&str] = &["size", "n", "x"];

/// The number given to any of these names outside comments, if there is just one.
fn stated(text: &str, names: &[&str]) -> Option<usize> {
    let mut found = None;
    for line in text.lines().filter(|line| !line.trim_start().starts_with(['#', '%', '/'])) {
        for (at, _) in line.match_indices([':', '=']) {
            let before = line[..at].trim_end_matches([' ', '"', '\'']);
            let is_in_name = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '_';
            let name =
                before[before.trim_end_matches(is_in_name).len()..].replace('_', "").to_ascii_lowercase();
            let value = line[at + 1..].trim_start();
            let digits = value.len() - value.trim_start_matches(|symbol: char| symbol.is_ascii_digit()).len();
            if let Ok(number @ 1..) = value[..digits].parse()
                && names.contains(&&*name)
                && found.replace(number).is_some_and(|other| other != number)
            {
                return None;
            }
        }
    }
    found
}

pub(super) fn total(text: &str) -> Option<usize> {
    stated(text, TOTAL)
}

pub(super) fn width(text: &str) -> Option<usize> {
    stated(text, WIDTH).or_else(|| stated(text, SIDE))
}
