//! Tokens as the filled and empty cells of a layout.

use super::{Cell, Context, FLAG, Gap, HOLE, LAYOUT_SYMBOLS, Meaning, Role, Token};
use crate::io::format::Content;
use crate::io::format::costs::Habit::*;

/// Whether tokens that make a layout were meant as one, and not as a puzzle with few clues or none.
pub(super) fn is_meant(tokens: &[Token<'_>], context: Context<'_>) -> bool {
    let clues_meant = context.rules.is_some() || context.total.is_some();
    let is_mine = |token: &Token<'_>| match token.given {
        Some(cell) => cell == FLAG,
        None => token.convention.is_none_or(|known| known.in_layout == Some(true)) && !token.is(Role::Hole),
    };
    let are_sea_and_mine = |zero: &Token<'_>, mine: &Token<'_>| {
        zero.text == "0"
            && mine.digit().is_none()
            && is_mine(mine)
            && (zero.count > mine.count || mine.given.is_some())
    };
    match context.wanted {
        Content::Layouts => true,
        _ if tokens.iter().any(|token| token.given == Some(Cell::Blank)) => false,
        // An open zero never touches a covered cell, so in a sea of zeros the one other symbol is a mine.
        _ if matches!(tokens, [a, b] if are_sea_and_mine(a, b) || are_sea_and_mine(b, a)) => true,
        wanted if tokens.iter().any(|token| token.digit().is_some()) => {
            let is_binary = tokens.iter().all(|token| matches!(token.text, "0" | "1"));
            let ones: usize = tokens.iter().filter(|token| token.text == "1").map(|token| token.count).sum();
            wanted == Content::Any
                && is_binary
                && context.total.is_none_or(|total| total == ones && total > 0)
                && context.rules.is_none()
        }
        // A board that nobody has touched has one symbol.
        Content::Puzzles if tokens.len() == 1 => false,
        _ if tokens.len() > 1 && tokens.iter().any(is_mine) => true,
        _ if tokens.iter().any(|token| ["*", "X"].contains(&token.text)) => true,
        _ => !clues_meant && tokens.iter().all(|token| !["-", "_", "?"].contains(&token.text)),
    }
}

/// The one way to read these tokens as a layout, or a token that no layout has.
pub(super) fn read<'a>(tokens: &[Token<'a>], gap: Gap, context: Context<'_>) -> Result<Meaning, &'a str> {
    let usual = |token: &Token<'_>| match token.given {
        Some(Cell::Clue(_)) => None,
        Some(cell) => Some(cell == FLAG),
        None => token.convention?.in_layout,
    };
    let mut filled = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let other = tokens.get(index ^ 1).filter(|_| tokens.len() == 2);
        let value = match token.digit() {
            // A number is a cell of a layout only as one of two symbols, of which 0 is the empty one.
            Some(_) if tokens.len() > 2 => None,
            Some(0) => usual(token).filter(|_| other.is_none_or(|other| usual(other) == Some(true))),
            Some(_) => usual(token).filter(|_| other.is_none_or(|other| other.text == "0")),
            None if !token.is_known() => {
                let is_habit = token.is_frequent && context.wanted == Content::Layouts;
                other.filter(|_| is_habit).and_then(usual).map(|other| !other)
            }
            None => usual(token),
        };
        filled.push(Cell::Marked(value.ok_or_else(|| {
            tokens.iter().find(|other| !other.is_known() && !other.is_frequent).unwrap_or(token).text
        })?));
    }
    let is_unusual = |token: &Token<'_>| {
        token.given.is_none() && !LAYOUT_SYMBOLS.contains(token.text) && !token.is(Role::Plain)
    };
    let unusual: Vec<_> = tokens.iter().zip(filled.clone()).filter(|read| is_unusual(read.0)).collect();
    let note = super::note(&unusual, |_, cell| if cell == FLAG { HOLE } else { FLAG });
    let has_spare_gap = tokens.iter().any(|token| token.text.is_empty() && token.given.is_none())
        && filled.iter().filter(|&&cell| cell == HOLE).count() > 1;
    let cost = SecondPlainBlank.when(tokens.len() > 2)
        + if gap == Gap::Space { Slip } else { GapAsSecondBlank }.when(has_spare_gap)
        + SecondFlag.when(tokens.len() > 3);
    let is_guessed = note.is_some();
    Ok(Meaning {
        cells: filled,
        cost,
        wrong_clues: 0,
        is_layout: true,
        is_mines: is_guessed,
        is_guessed,
        note,
    })
}
