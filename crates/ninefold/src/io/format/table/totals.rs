//! Which of the numbers that a text calls mines is the total of which grid.

use super::Text;
use super::choice::Choice;
use super::fault::Fault;
use super::keys::{self, Total};
use super::kind::Kind;
use super::piece::{Origin, Piece};
use super::rows::Table;
use crate::io::format::costs::Habit::*;
use crate::io::format::symbols::FLAG;

const MOST_TOTALS: usize = 8;

/// The readings of each grid, with each total that words in the text may give it.
pub(super) fn with_totals<'a>(text: &Text<'a>, grids: Vec<Vec<Choice<'a>>>) -> Vec<Vec<Choice<'a>>> {
    let (pieces, count) = (&text.pieces, grids.len());
    let is_read = |&at: &usize| {
        matches!(pieces[at].kind, Kind::Words | Kind::Signs) || pieces[at].origin == Origin::Code
    };
    let lines = (0..pieces.len()).filter(|_| text.context.may_be_mines()).filter(is_read);
    let largest = grids.iter().map(|choices| choices[0].area()).max();
    let all = lines.flat_map(|at| keys::totals(pieces[at].text).map(move |total| (at, total)));
    let all = Vec::from_iter(all.filter(|(_, total)| Some(total.mines) < largest));
    let is_one_each = count > 1 && all.len() == count;
    let each = |(index, choices): (usize, Vec<Choice<'a>>)| {
        let stated = if is_one_each { &all[index..=index] } else { &all[..all.len().min(64)] };
        let is_sure = |&&(at, total): &&(usize, Total<'_>)| {
            !total.is_doubtful && (is_one_each || count == 1) && !is_far(at, &choices[0].table)
        };
        let sure = Vec::from_iter(
            stated.iter().filter(is_sure).take(MOST_TOTALS).map(|stated| (stated.1, StatedTotal)),
        );
        let doubtful = stated.iter().take(3).map(|stated| (stated.1, DoubtfulTotal));
        let doubtful =
            Vec::from_iter(doubtful.chain(stated.first().map(|stated| (stated.1, DoubtfulTotalSkipped))));
        let with_each = |mut choice: Choice<'a>| {
            let differs = |(total, _): &&(Total<'_>, _)| {
                choice.total.is_some_and(|own| own != total.mines) && !total.is_left
            };
            if let Some((total, _)) = sure.iter().find(differs) {
                let cause = format!("this total differs from the header's, {}", choice.total.unwrap_or(0));
                choice.read = Err(Fault::new(total.place, cause));
            }
            if stated.is_empty()
                || choice.total.is_some()
                || choice.meaning().is_some_and(|meaning| meaning.is_layout)
            {
                return vec![choice];
            }
            let with = |&(total, habit): &(Total<'a>, _)| {
                let (mut choice, flags) =
                    (choice.clone(), if total.is_left { choice.count(FLAG) } else { 0 });
                choice.total = (habit != DoubtfulTotalSkipped).then_some(total.mines.saturating_add(flags));
                choice.bill.suppose(habit, total.place, true);
                choice
            };
            if sure.is_empty() { &doubtful } else { &sure }.iter().map(with).collect()
        };
        choices.into_iter().flat_map(with_each).collect()
    };
    grids.into_iter().enumerate().map(each).collect()
}

/// In a program, a number that is parted from the grid by other code may be about another.
fn is_far(at: usize, table: &Table<'_>) -> bool {
    let (pieces, first) = (&table.text.pieces, table.first());
    let between = pieces.get(at + 1..first.at).or(pieces.get(table.last().at + 1..at)).unwrap_or_default();
    let is_call = |piece: &Piece<'_>| piece.text.split_once('(').is_some_and(|(_, rest)| rest.contains(')'));
    first.piece.origin != Origin::Line
        && (between.len() > 200
            || between.iter().any(|piece| piece.kind == Kind::Empty) && between.iter().any(is_call))
}
