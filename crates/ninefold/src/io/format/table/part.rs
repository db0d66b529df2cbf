//! The parts of a table that may be the grid, where the rest is a frame or the grid's solution.

use super::MOST_CELLS_SOLVED;
use super::edges::cropped;
use super::shape::Shape;
use crate::base::{Grid, Pos};
use crate::io::format::costs::Habit::{self, *};
use crate::io::format::symbols::Tokens;

/// So many clues above 0 are never met by chance, and fewer than the second number say nothing.
const SURE: usize = 8;
const FEWEST: usize = 4;

pub(super) fn parts<'a>((tokens, bill): &Shape<'a>) -> Vec<Shape<'a>> {
    let grid = &tokens.grid;
    if grid.cells().len() > MOST_CELLS_SOLVED {
        return Vec::new();
    }
    let halves = [Pos::new(grid.rows(), grid.cols() / 2), Pos::new(grid.rows() / 2, grid.cols())];
    let halves =
        halves.into_iter().filter_map(|size| Some((Pos::default(), size, beside_solution(tokens, size)?)));
    let shape = |(from, to, habit)| {
        let mut bill = bill.clone();
        bill.suppose(habit, "", true);
        (cropped(tokens, from, to), bill)
    };
    halves.chain(within_frame(tokens)).map(shape).collect()
}

/// The corners of what is left without a sign that stands down the left, or all round, and nowhere else.
fn within_frame(Tokens { grid, spellings, .. }: &Tokens<'_>) -> Option<(Pos, Pos, Habit)> {
    let sign = *grid.cells().first()?;
    let spelt = spellings[usize::from(sign)];
    let others = || grid.places_where(|&token| token != sign);
    let (from, last) = (others().next()?, others().last()?);
    let to = Pos::new(last.row + 1, last.col + 1);
    let is_within = |pos: Pos| (from.row..to.row).contains(&pos.row) && (from.col..to.col).contains(&pos.col);
    let margins = [from.row, grid.rows() - to.row, grid.cols() - to.col];
    let is_frame = from.col == 1 && (margins == [0; 3] || margins == [1; 3]) && grid.rows() > 2;
    // We write a blank as `.` or a gap and a mark as a letter, so those are cells.
    let is_sign =
        spelt == "X" || spelt.starts_with(|first: char| first.is_ascii_punctuation() && first != '.');
    let has_blank = spellings.iter().any(|other| *other != spelt && other.parse::<u8>().is_err());
    let habit = if ["#", "?", "-", "_", "-1"].contains(&spelt) { SignAtEdge } else { FlagsAtEdge };
    let is_exact = || grid.iter().all(|(pos, &token)| is_within(pos) != (token == sign));
    (is_frame && is_sign && has_blank && is_exact()).then_some((from, to, habit))
}

/// What it takes to suppose that the first cells, of this `size`, are clues and the last are their solution.
fn beside_solution(Tokens { grid, spellings, .. }: &Tokens<'_>, size: Pos) -> Option<Habit> {
    let spelt = |pos: Pos| spellings[usize::from(grid[pos])];
    let last = |pos: Pos| spelt(Pos::new(grid.rows() - size.row + pos.row, grid.cols() - size.col + pos.col));
    // An odd line between the two parts them.
    let mut between = grid.iter().filter(|(pos, _)| {
        pos.row == size.row && grid.rows() % 2 == 1 || pos.col == size.col && grid.cols() % 2 == 1
    });
    if between.any(|(pos, _)| spelt(pos).parse::<u8>().is_ok()) {
        return None;
    }
    let layout = Grid::from_fn(size.row, size.col, last);
    let one = *layout.cells().first()?;
    let other = *layout.cells().iter().find(|&&token| token != one)?;
    let is_digit = |token: &str| token.parse::<u8>().is_ok();
    let is_binary = matches!([one, other], ["0", "1"] | ["1", "0"]);
    let is_cell = |token: &str| is_digit(token) || ["F", "S"].contains(&token);
    if !is_binary && (is_cell(one) || is_cell(other))
        || layout.cells().iter().any(|token| ![one, other].contains(token))
    {
        return None;
    }
    let clues = || layout.iter().filter_map(|(pos, _)| Some((pos, spelt(pos).parse::<usize>().ok()?)));
    let is_met = |filled: &str| {
        clues().all(|(pos, clue)| layout.block(pos).filter(|&near| layout[near] == filled).count() == clue)
    };
    let telling = clues().filter(|&(_, clue)| clue > 0).count();
    let has_blank = clues().count() < layout.cells().len();
    (has_blank && telling >= if is_binary { SURE } else { FEWEST } && (is_met(one) || is_met(other)))
        .then_some(if telling >= SURE { SolutionBeside } else { SolutionByChance })
}
