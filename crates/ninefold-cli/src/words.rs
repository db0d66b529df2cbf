//! Phrases that several commands say.

use std::fmt::Display;
use std::path::Path;

use ninefold::{Conflict, Pos, Puzzle};

/// A list of places longer than this is cut short; JSON has them all.
const MOST_LISTED: usize = 60;

/// The user's text with its control characters spelt out.
pub(crate) fn safe(text: &str) -> String {
    let spell = |c: char| if "\"'\\".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    text.chars().map(spell).collect()
}

pub(crate) fn path(path: &Path) -> String {
    safe(&path.to_string_lossy())
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn list(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let listed = items.take(MOST_LISTED).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{listed} and {more} more") } else { listed }
}

pub(crate) fn places(places: &[Pos]) -> String {
    list(places.iter())
}

/// What a reader must know before places on this puzzle make sense.
pub(crate) fn numbering(puzzle: &Puzzle) -> &'static str {
    match puzzle.rules().frame() {
        0 => "",
        _ => "(Clues are numbered with the frame and cells without it, so cell r1c1 lies under clue r2c2.)\n",
    }
}

pub(crate) fn clue(puzzle: &Puzzle, at: Pos) -> String {
    format!("the {} at {at}", puzzle.clues()[at].unwrap_or_default())
}

pub(crate) fn conflict(puzzle: &Puzzle, conflict: &Conflict) -> String {
    let mark = |&at: &Pos| {
        format!("the {} mark at {at}", if puzzle.marks()[at] == Some(true) { "filled" } else { "empty" })
    };
    let total = puzzle.total().filter(|_| conflict.total).map(|total| format!("the total of {total}"));
    let clues = conflict.clues.iter().map(|&at| clue(puzzle, at));
    let parts: Vec<String> = total.into_iter().chain(clues).chain(conflict.marks.iter().map(mark)).collect();
    match (&parts[..], conflict.minimal) {
        ([only], _) => format!("{only} cannot hold"),
        (_, true) => {
            format!("these cannot hold together, though any fewer of them can: {}", list(parts.iter()))
        }
        (_, false) => format!(
            "these cannot hold together, and narrowing them down further would take too long: {}",
            list(parts.iter())
        ),
    }
}
