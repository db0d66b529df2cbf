//! Pieces of messages: a user's text made safe, and counted nouns.

use std::fmt::{self, Write};

/// How many characters of a user's text are quoted, or shown on each side of a fault.
pub(super) const CONTEXT: usize = 36;

/// Control, invisible and direction-changing characters are spelt out, so that they cannot act on a
/// terminal or hide.
pub(super) fn push_escaped(text: &mut String, character: char) {
    if matches!(character, ' '..='~') {
        text.push(character);
    } else {
        let _ = write!(text, "{}", character.escape_debug());
    }
}

/// A user's text with its control, invisible and direction-changing characters spelt out, safe for a terminal.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    text.chars().for_each(|character| push_escaped(&mut safe, character));
    safe
}

/// Some of the user's text, made safe and short for a message.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(CONTEXT).collect();
    format!("`{}{}`", escaped(&start), if start.len() < text.len() { "…" } else { "" })
}

pub(crate) fn plural(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if noun.ends_with("ss") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == "1" { "" } else { ending })
}

/// "a, b and c" from the first `shown` of `count` items. Any others are counted, and called `rest`.
pub(crate) fn listed(
    items: &mut dyn Iterator<Item = String>,
    count: usize,
    shown: usize,
    rest: &str,
) -> String {
    let mut items = Vec::from_iter(items.take(shown));
    items.extend((shown < count).then(|| format!("{} {rest}", count - shown)));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// The cause that a header's number, as it was typed, does not fit in one.
pub(crate) fn too_large(typed: &str) -> String {
    format!("the number {} is too large", quoted(typed))
}

/// A user's text as a cell of a CSV file, which no spreadsheet takes for a formula.
pub(crate) fn csv_cell(text: &str) -> String {
    let safe = Vec::from_iter(text.split('\n').map(escaped)).join("\n");
    let guard = if safe.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", safe.replace('"', "\"\""))
}
