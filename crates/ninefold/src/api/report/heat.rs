//! Odds drawn in text: as percentages or, where only that fits, as letters with a key.

use super::screen::{Cell, DIM, Screen};
use crate::base::{Pos, Puzzle, Rules};
use crate::reason::Odds;

/// Backgrounds from safe to deadly, in the 256 colours of a terminal.
const HEAT: [u8; 8] = [194, 230, 229, 223, 222, 216, 210, 203];
/// For percentages, from the lowest up. `F` and `X` are taken, and some others look like digits.
const LETTERS: &str = "abcdefghijkmnpqrstuvwxyzABCDEGHJKLMNPQRSTUVWYZ";

impl Screen {
    /// The grid of odds, and what its symbols mean.
    pub(super) fn heat_map(self, puzzle: &Puzzle, odds: &Odds) -> String {
        let (guess, chances, is_mines) = (odds.safest_guess(), odds.grid(), puzzle.rules() == Rules::Mines);
        let (rows, cols) = (0..chances.rows(), 0..chances.cols());
        let letters = (is_mines && self.is_tight(&rows, &cols)).then(|| letters(odds)).flatten();
        let safe = if letters.is_some() { "+" } else { "ok" };
        let doubtful = |cell: Pos| {
            let (percent, is_guess) = (percent(chances[cell]), guess == Some(cell));
            let text = match &letters {
                Some(letters) => String::from_iter(letters[percent]),
                None => format!("{percent:2}{}", if is_guess { "" } else { "%" }),
            };
            if is_guess {
                return Cell { brackets: Some(('[', ']')), ..Cell::new(text, "1;97;44") };
            }
            let colour = HEAT[((chances[cell].sqrt() * HEAT.len() as f64) as usize).min(HEAT.len() - 1)];
            Cell::new(text, format!("30;48;5;{colour}"))
        };
        let map = self.draw(rows, cols, &|cell| match (
            puzzle.marks()[cell],
            puzzle.clues()[puzzle.clue_over(cell)],
        ) {
            (Some(true), _) => Cell::new("F", "1"),
            (_, Some(clue)) if puzzle.known(cell).is_some() => Cell::new(clue, DIM),
            (Some(false), _) => Cell::new("-", DIM),
            _ if chances[cell] == 0.0 => Cell::new(safe, "1;30;42"),
            _ if chances[cell] == 1.0 => Cell::new("X", "1;97;41"),
            _ if chances[cell].is_nan() => Cell::new(".", ""),
            _ => doubtful(cell),
        });
        let legend = if chances.cells().iter().any(|chance| chance.is_nan()) {
            format!("({safe} safe, X certain mine, F flag, . not certain)")
        } else if is_mines {
            // Letters have a key of their own.
            let percents = if letters.is_some() { "" } else { "% chance of a mine, " };
            format!("({percents}{safe} safe, X certain mine, F flag, [ ] safest guess)")
        } else {
            "(% chance of being filled, ok certainly empty, X certainly filled, F marked filled, [ ] likeliest to be \
             empty)"
                .into()
        };
        let key = letters.iter().flatten().enumerate();
        let key =
            Vec::from_iter(key.filter_map(|(percent, &letter)| Some(format!("{}={percent}%", letter?))));
        // The key belongs to the grid, so it is broken to fit even in a file.
        let key = (!key.is_empty())
            .then(|| self.bounded().paragraph(&format!("Chance of a mine: {}", key.join(" "))));
        map + &self.paragraph(&legend) + &key.unwrap_or_default()
    }
}

/// Only a certain cell may look certain.
fn percent(chance: f64) -> usize {
    (chance * 100.0).round().clamp(1.0, 99.0) as usize
}

/// A symbol for each percentage that occurs, unless there are too many. The commonest is `.`, so that the rest stand out.
fn letters(odds: &Odds) -> Option<[Option<char>; 100]> {
    let (mut counts, mut symbols, mut letters) = ([0usize; 100], [None; 100], LETTERS.chars());
    for &chance in odds.grid().cells().iter().filter(|&&chance| 0.0 < chance && chance < 1.0) {
        counts[percent(chance)] += 1;
    }
    let commonest = (0..100).max_by_key(|&percent| counts[percent]);
    for percent in (0..100).filter(|&percent| counts[percent] > 0) {
        symbols[percent] = Some(if Some(percent) == commonest { '.' } else { letters.next()? });
    }
    Some(symbols)
}
