//! Which of the numbers that a text calls mines is the total of which grid.

use super::Text;
use super::choice::Stated;
use super::fault::Fault;
use super::found::Found;
use super::keys::{self, Total};
use super::piece::{self, Kind, Origin};
use crate::io::format::costs;

const MOST_TOTALS: usize = 8;

/// For each grid, the totals that words in the text may give it.
pub(super) fn totals<'a>(text: &Text<'a>, tables: &[Found<'a>]) -> Result<Vec<Vec<Stated<'a>>>, Fault<'a>> {
    let is_read = |&at: &usize| {
        let piece::Piece { kind, origin, .. } = text.pieces[at];
        text.context.may_be_mines() && (matches!(kind, Kind::Words | Kind::Signs) || origin == Origin::Code)
    };
    let lines = (0..text.pieces.len()).filter(is_read);
    let mut all: Vec<(usize, Total<'a>)> =
        lines.flat_map(|at| keys::totals(text.pieces[at].text).map(move |total| (at, total))).collect();
    let largest = tables.iter().map(Found::weight).max().unwrap_or(0);
    all.retain(|(_, total)| total.mines < largest);
    // In a program, a number that is parted from the grid by other code may be about another.
    let is_far = |at: usize, table: &Found<'_>| {
        let between = text
            .pieces
            .get(at + 1..table.lines.start)
            .or(text.pieces.get(table.lines.end..at))
            .unwrap_or_default();
        let is_call =
            |piece: &piece::Piece<'_>| piece.text.split_once('(').is_some_and(|(_, rest)| rest.contains(')'));
        table.origin != Origin::Line
            && (between.len() > 200
                || between.iter().any(|piece| piece.kind == Kind::Empty) && between.iter().any(is_call))
    };
    let of = |table: &Found<'_>, statements: &[(usize, Total<'a>)], is_shared: bool| {
        let is_sure =
            |&&(at, total): &&(usize, Total<'_>)| !total.is_doubtful && !is_shared && !is_far(at, table);
        let sure: Vec<_> = statements.iter().filter(is_sure).take(MOST_TOTALS).collect();
        let stated = |total: &Total<'a>, habit| Stated {
            mines: Some(total.mines),
            is_left: total.is_left,
            guess: Some((total.place, habit)),
        };
        if let Some(header) = table.form.total {
            let other = sure.iter().find(|(_, total)| total.mines != header && !total.is_left);
            return other.map_or(Ok(Vec::new()), |(_, total)| {
                Err(Fault::new(total.place, format!("this total differs from the header's, {header}")))
            });
        }
        Ok(match statements.first() {
            Some((_, first)) if sure.is_empty() => {
                let none = Stated { mines: None, ..stated(first, costs::DOUBTFUL_TOTAL_SKIPPED) };
                statements
                    .iter()
                    .take(3)
                    .map(|(_, total)| stated(total, costs::DOUBTFUL_TOTAL))
                    .chain([none])
                    .collect()
            }
            _ => sure.iter().map(|(_, total)| stated(total, costs::STATED_TOTAL)).collect(),
        })
    };
    let is_one_each = tables.len() > 1 && all.len() == tables.len();
    let each = |(index, table)| {
        if is_one_each {
            of(table, &all[index..=index], false)
        } else {
            of(table, &all[..all.len().min(64)], tables.len() > 1)
        }
    };
    tables.iter().enumerate().map(each).collect()
}
