//! Which tables of a text are no grids: a solution beside its puzzle, or other data in a program.

use super::Text;
use super::choice::Choice;
use super::kind::Kind;
use super::piece::{Origin, Piece};
use super::rows::Table;
use crate::base::ErrorKind;
use crate::io::format::Content;
use crate::io::format::costs::Habit::{self, OtherData, Usual};
use crate::io::format::costs::REACH;
use crate::io::format::symbols::{Cell, FLAG};

/// For each section, by its likeliest reading, what it takes to suppose that it is an aside, if it is one.
pub(super) fn asides(text: &Text<'_>, sections: &[Vec<Choice<'_>>]) -> Vec<Option<Habit>> {
    let all = Vec::from_iter(sections.iter().map(|choices| likeliest(choices)));
    let (pieces, wants_layouts) = (&text.pieces, text.context.wanted == Content::Layouts);
    let is_source = |choice: &Choice<'_>| choice.table.first().piece.origin != Origin::Line;
    let has_wanted =
        all.iter().any(|choice| if wants_layouts { choice.read.is_ok() } else { is_puzzle(choice) });
    let largest = all.iter().map(|choice| choice.area()).max();
    let is_picture = |choice: &Choice<'_>| is_picture(choice, is_source(choice));
    let with_clues = all.iter().filter(|choice| choice.read.is_ok() && !is_picture(choice));
    let sizes: std::collections::HashSet<_> = with_clues.map(|choice| choice.size()).collect();
    let is_commented = |choice: &Choice<'_>| {
        let above = pieces.get(choice.table.first().at.wrapping_sub(1));
        choice.table.rows.iter().all(|row| row.piece.text.starts_with('#'))
            && above.is_some_and(|piece| piece.kind == Kind::Words && piece.text.starts_with("# "))
    };
    let is_whole_list = |table: &Table<'_>| {
        let is_end = |piece: Option<&Piece<'_>>| piece.is_none_or(|piece| piece.kind == Kind::Break);
        is_end(pieces[..table.first().at].iter().rfind(|piece| piece.kind != Kind::Empty))
            && is_end(pieces[table.last().at + 1..].iter().find(|piece| piece.kind != Kind::Empty))
    };
    let (has_others, has_source) =
        (!all.iter().all(|choice| is_commented(choice)), all.iter().any(|choice| is_source(choice)));
    let habit = |choice: &Choice<'_>| {
        let is_headed = choice.table.header.rows.is_some();
        let is_other_content = match &choice.read {
            Ok(_) => {
                !wants_layouts
                    && choice.table.slip.is_none()
                    && is_picture(choice)
                    && sizes.contains(&choice.size())
            }
            Err(fault) => has_wanted && !is_headed && fault.kind == ErrorKind::FoundClues,
        };
        let is_whole = !is_source(choice) || is_whole_list(&choice.table);
        let is_lesser =
            Some(2 * choice.area()) < largest || !wants_layouts && has_wanted && choice.read.is_ok();
        let has_digit = choice.table.rows.iter().any(|row| row.cells.contains(char::is_numeric));
        let is_data = has_source
            && !is_headed
            && !is_puzzle(choice)
            && (is_whole && is_lesser || !wants_layouts && has_wanted && !has_digit);
        if is_other_content || has_others && is_commented(choice) {
            Some(Usual)
        } else {
            is_data.then_some(OtherData)
        }
    };
    all.iter().map(|choice| habit(choice)).collect()
}

/// The cheapest reading that has cells, if one is within reach.
fn likeliest<'c, 'a>(choices: &'c [Choice<'a>]) -> &'c Choice<'a> {
    let mut near = choices.iter().take_while(|choice| choice.bill.cost < choices[0].bill.cost + REACH);
    near.find(|choice| choice.read.is_ok()).unwrap_or(&choices[0])
}

/// Whether it could be a solution: a layout, zeros and ones, or a board with nothing covered.
fn is_picture(choice: &Choice<'_>, is_source: bool) -> bool {
    let Ok((tokens, meaning)) = &choice.read else { return false };
    let (spellings, has) = (&tokens.spellings, |cell| meaning.cells.contains(&cell));
    // Zeros alone are more rows in a text, and a board that is not yet played in a program.
    (spellings.len() == 2 || is_source) && spellings.iter().all(|token| ["0", "1"].contains(token))
        || spellings.len() == 2 && !spellings.iter().any(|token| token.parse::<u8>().is_ok())
        || has(FLAG) && !has(Cell::Blank)
}

/// Whether it is surely a puzzle. A small table of numbers may have -1 in it, but not a plain blank.
fn is_puzzle(choice: &Choice<'_>) -> bool {
    let (rows, cols) = choice.size();
    choice.has_clues()
        && choice.meaning().is_some_and(|meaning| {
            meaning.cells.contains(&Cell::Blank) && (rows.min(cols) >= 3 || !meaning.is_guessed)
        })
}
