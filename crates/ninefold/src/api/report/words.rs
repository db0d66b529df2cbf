//! Phrases that several reports say.

use std::fmt::Display;

use crate::base::words::plural;
use crate::base::{Conflict, Pos, Puzzle};

/// A list of places longer than this is cut short; JSON has them all.
const MOST_LISTED: usize = 60;

pub(crate) fn list(items: &[impl Display]) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let listed = items.iter().take(MOST_LISTED).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{listed} and {more} more") } else { listed }
}

/// `NAME: r1c1, r1c2` with every one of the cells, if there are any.
pub(crate) fn named_cells(name: impl Display, cells: &[Pos]) -> Option<String> {
    let cells: Vec<_> = cells.iter().map(Pos::to_string).collect();
    (!cells.is_empty()).then(|| format!("{name}: {}", cells.join(", ")))
}

/// What to say of the pixels that were changed to make a puzzle from a picture, if any were.
pub fn changed_pixels(changed: &[Pos]) -> Option<String> {
    named_cells(format_args!("changed {} of the picture", plural(changed.len(), "pixel")), changed)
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
    let how = match (&parts[..], conflict.minimal) {
        ([only], _) => return format!("{only} cannot hold"),
        (_, true) => "though any fewer of them can",
        (_, false) => "and narrowing them down further would take too long",
    };
    format!("these cannot hold together, {how}: {}", list(&parts))
}
