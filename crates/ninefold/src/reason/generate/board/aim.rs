//! Turns a fair board into one of a given level or difficulty, or one that needs a pattern.
//!
//! This is a local search. Mines move to cells drawn uniformly, and a move is kept if the board is still fair and no
//! further from its aim. So mines stay as scattered as the aim allows.

use std::mem::swap;

use super::draft::Draft;
use super::drill::needs;
use super::request::Aim;
use crate::base::random::Random;
use crate::base::{Board, Budget, Difficulty, Error, Level, Result};
use crate::reason::explain::DifficultyScore;

/// The search ends once the boards tried since it last came nearer have this many cells, and are at least so many.
const PATIENCE_CELLS: usize = 6_000_000;
const PATIENCE_BOARDS: usize = 400;
/// How near a difficulty must be, and how near the search tries to come.
const TOLERANCE: f64 = 0.5;
const CLOSE: f64 = 0.25;

/// Where the aim is out of reach, the error says so of `asked`, which names the request.
pub(super) fn reach(
    mut board: Board,
    aim: Aim,
    asked: &str,
    mut random: Random,
    budget: &Budget,
) -> Result<Board> {
    let (start, spared) = (board.start(), Vec::from_iter(board.layout().block(board.start())));
    let cells = |wanted| board.layout().places_where(move |&mine| mine == wanted);
    let [mut mines, mut safe] =
        [true, false].map(|wanted| Vec::from_iter(cells(wanted).filter(|cell| !spared.contains(cell))));
    let patience = PATIENCE_BOARDS.max(PATIENCE_CELLS / board.layout().cells().len().max(100));
    // A difficulty is climbed by small steps. The other aims are hit by chance, sooner with more moves at a time.
    let (most_moves, patience) =
        if matches!(aim, Aim::Difficulty(_)) { (2, patience / 4) } else { (8, patience) };
    let (mut nearest, mut idle) = (miss(&board, aim, budget)?.unwrap_or(f64::MAX), 0);
    while nearest.abs() > CLOSE && idle < patience && !mines.is_empty() && !safe.is_empty() {
        budget.check()?;
        let count = 1 + random.below(most_moves);
        let moves = Vec::from_iter((0..count).map(|_| (random.below(mines.len()), random.below(safe.len()))));
        let mut layout = board.layout().clone();
        for &(from, to) in &moves {
            (layout[mines[from]], layout[safe[to]]) = (false, true);
            swap(&mut mines[from], &mut safe[to]);
        }
        let moved = Board::new(layout, start)?;
        idle += 1;
        match miss(&moved, aim, budget)? {
            Some(miss) if miss.abs() <= nearest.abs() => {
                idle *= usize::from(nearest.abs() - miss.abs() < 1e-3);
                (board, nearest) = (moved, miss);
            }
            _ => moves.into_iter().rev().for_each(|(from, to)| swap(&mut mines[from], &mut safe[to])),
        }
    }
    let lack = match aim {
        _ if nearest.abs() <= TOLERANCE => return Ok(board),
        Aim::Level(level) => format!("at the {level} level"),
        Aim::Pattern(pattern) => format!("that needs the {pattern} pattern"),
        Aim::Difficulty(wanted) => {
            format!(
                "of difficulty {wanted} (the nearest was {})",
                Difficulty::nearest(wanted.get() + nearest)
            )
        }
    };
    Err(Error::Unattainable(format!("found no {asked} {lack}; try another number of mines or size")))
}

/// Plays a board from its start, and tells by how much it is harder than a difficulty, or else 0 if it meets its aim and
/// 1 if not. `None` if the reasoning that the aim allows does not clear it.
fn miss(board: &Board, aim: Aim, budget: &Budget) -> Result<Option<f64>> {
    let graded = || DifficultyScore::of_board(board, &[], budget);
    let clears = |level| Draft::new(board).clears(level, budget);
    Ok(match aim {
        Aim::Difficulty(wanted) => {
            graded()?.map(|score| score.unrounded().min(Difficulty::MAX.get()) - wanted.get())
        }
        Aim::Pattern(pattern) => needs(board, pattern, budget)?.map(|is_needed| f64::from(!is_needed)),
        Aim::Level(Level::Basic) => clears(Level::Basic)?.then_some(0.0),
        Aim::Level(level) if clears(if level == Level::Expert { Level::Advanced } else { Level::Basic })? => {
            Some(1.0)
        }
        Aim::Level(Level::Advanced) if !clears(Level::Advanced)? => None,
        Aim::Level(level) => graded()?.map(|score| f64::from(Level::of_step(score.most_premises) != level)),
    })
}
