//! Which tile each cell of a puzzle, a solution, a layout, a hint, a click or a heat map gets.

use ninefold::{Grid, Layout, Odds, Pos, Puzzle, Rules, Step};

use super::tile::{Sign, Tile};
use crate::scene::{Colour, INK, PAPER, QUIET_INK};
use crate::{Error, Result};

const FILLED: Tile = Tile::plain([52; 3], PAPER);
const FRAME: Tile = Tile::plain([228; 3], INK);
const SAFE: Tile = Tile::plain([190, 232, 214], [0, 92, 62]).with(Sign::Tick);
const COVERED: Tile = Tile::plain([214; 3], INK);
const CERTAIN: Colour = [128, 22, 38];
const GUESS: Colour = [0, 84, 190];
const BEST_GUESS: Tile = Tile { border: Some(GUESS), ..Tile::plain([200, 224, 255], INK) };
/// From no chance to certainty. It darkens all the way, so it reads in grey too.
const HEAT: [Colour; 4] = [[255, 247, 214], [254, 212, 128], [248, 156, 88], [232, 104, 84]];

/// An entry of the key: a sample tile, if it needs one, and its meaning.
pub(super) type Entry = (Option<Tile>, String);

#[derive(Clone, Debug)]
pub(super) enum Subject {
    Puzzle(Puzzle),
    Solution(Puzzle, Layout),
    Layout(Layout),
    Odds(Puzzle, Odds),
    Hint(Puzzle, Vec<Step>),
    /// With whether it is safe.
    Click(Puzzle, Pos, bool),
}

impl Subject {
    /// The rows and columns of cells, and the width of the frame.
    pub(super) fn extent(&self) -> (usize, usize, usize) {
        match self {
            Self::Layout(layout) => (layout.rows(), layout.cols(), 0),
            Self::Puzzle(puzzle)
            | Self::Solution(puzzle, _)
            | Self::Odds(puzzle, _)
            | Self::Hint(puzzle, _)
            | Self::Click(puzzle, ..) => (puzzle.rows(), puzzle.cols(), puzzle.rules().frame()),
        }
    }

    /// Whether words that name its cells go with it.
    pub(super) fn is_labelled(&self) -> bool {
        matches!(self, Self::Odds(..) | Self::Hint(..) | Self::Click(..))
    }

    /// The other methods presume that this has passed.
    pub(super) fn check(&self) -> Result<()> {
        let (rows, cols, _) = self.extent();
        let misfit = |what: &str, (found_rows, found_cols)| {
            let text = format!(
                "the {what} has {found_rows} rows of {found_cols}, but the puzzle has {rows} rows of {cols}"
            );
            ((found_rows, found_cols) != (rows, cols)).then_some(text)
        };
        let fault = match self {
            _ if rows == 0 || cols == 0 => Some("a grid with no cells cannot be drawn".into()),
            Self::Solution(_, solution) => misfit("solution", (solution.rows(), solution.cols())),
            Self::Odds(_, odds) => misfit("grid of odds", (odds.grid().rows(), odds.grid().cols())),
            Self::Hint(puzzle, steps) => {
                let fits = |Step { clues, filled, empty, .. }: &Step| {
                    clues.iter().all(|&clue| puzzle.clues().get(clue).is_some())
                        && filled.iter().chain(empty).all(|&cell| puzzle.marks().get(cell).is_some())
                };
                (!steps.iter().all(fits)).then(|| "a step names a place that is off the grid".into())
            }
            _ => None,
        };
        fault.map_or(Ok(()), |fault| Err(Error::Invalid(fault)))
    }

    pub(super) fn tiles(&self) -> Grid<Tile> {
        match self {
            Self::Layout(layout) => layout.map(|&filled| if filled { FILLED } else { Tile::BLANK }),
            Self::Puzzle(puzzle) => under_clues(puzzle, |cell| given(puzzle, cell).unwrap_or(Tile::BLANK)),
            Self::Solution(puzzle, solution) => under_clues(puzzle, |cell| match solution[cell] {
                true if has_mines(puzzle) => Tile::BLANK.with(Sign::Mine),
                // Quiet numbers let the picture stand out.
                true => Tile { ink: [190; 3], ..FILLED },
                false => Tile::plain(PAPER, QUIET_INK),
            }),
            Self::Odds(puzzle, odds) => {
                let guess = odds.safest_guess();
                under_clues(puzzle, |cell| {
                    let border = (guess == Some(cell)).then_some(GUESS);
                    given(puzzle, cell)
                        .unwrap_or_else(|| Tile { border, ..chance(puzzle, odds.grid()[cell]) })
                })
            }
            Self::Hint(puzzle, steps) => {
                let mut proved = puzzle.marks().map(|_| None);
                for step in steps {
                    step.filled.iter().for_each(|&cell| proved[cell] = Some(chance(puzzle, 1.0)));
                    step.empty.iter().for_each(|&cell| proved[cell] = Some(SAFE));
                }
                let mut tiles =
                    under_clues(puzzle, |cell| proved[cell].or(given(puzzle, cell)).unwrap_or(COVERED));
                steps.iter().flat_map(|step| &step.clues).for_each(|&clue| tiles[clue].highlight());
                tiles
            }
            Self::Click(puzzle, click, is_safe) => {
                under_clues(puzzle, |cell| match (cell == *click, is_safe) {
                    (true, true) => SAFE,
                    (true, false) => BEST_GUESS,
                    (false, _) => given(puzzle, cell).unwrap_or(COVERED),
                })
            }
        }
    }

    pub(super) fn key(&self) -> Vec<Entry> {
        let (Self::Puzzle(puzzle)
        | Self::Solution(puzzle, _)
        | Self::Odds(puzzle, _)
        | Self::Hint(puzzle, _)
        | Self::Click(puzzle, ..)) = self
        else {
            return Vec::new();
        };
        let (thing, safe, certain) = match has_mines(puzzle) {
            true => ("mine", "safe", "certain mine"),
            false => ("filled cell", "certainly empty", "certainly filled"),
        };
        let total = |total| (None, format!("{total} {thing}{}", if total == 1 { "" } else { "s" }));
        let mut key: Vec<Entry> = Vec::from_iter(puzzle.total().map(total));
        if let Self::Hint(_, steps) = self {
            let mut cited = Tile::BLANK;
            cited.highlight();
            let entries = [
                (steps.iter().any(|step| !step.clues.is_empty()), cited, "clue used"),
                (steps.iter().any(|step| !step.filled.is_empty()), chance(puzzle, 1.0), certain),
                (steps.iter().any(|step| !step.empty.is_empty()), SAFE, safe),
            ];
            let used = entries.into_iter().filter(|&(is_used, ..)| is_used);
            key.extend(used.map(|(_, tile, meaning)| (Some(tile), meaning.to_owned())));
        }
        if let Self::Click(_, click, is_safe) = self {
            let (tile, meaning) = if *is_safe { (SAFE, safe) } else { (BEST_GUESS, "best guess") };
            key.push((Some(tile), format!("{meaning}: {click}")));
        }
        if let Self::Odds(_, odds) = self {
            for (value, cells, meaning) in
                [(0.0, odds.certainly_empty(), safe), (1.0, odds.certainly_filled(), certain)]
            {
                if !cells.is_empty() {
                    key.push((Some(chance(puzzle, value)), meaning.to_owned()));
                }
            }
            if let Some(cell) = odds.safest_guess() {
                let tile = Tile { border: Some(GUESS), ..chance(puzzle, odds.grid()[cell]) };
                key.push((Some(tile), format!("safest guess: {cell}")));
            }
            key.push(match odds.grid().cells().iter().any(|chance| chance.is_nan()) {
                true => (Some(COVERED), "no odds without the number of mines".into()),
                false => (None, format!("% = chance of a {thing}")),
            });
        }
        key
    }
}

fn has_mines(puzzle: &Puzzle) -> bool {
    puzzle.rules() == Rules::Mines
}

/// The tiles of the cells, with the frame around them and the clues on top.
fn under_clues(puzzle: &Puzzle, tile: impl Fn(Pos) -> Tile) -> Grid<Tile> {
    let clues = puzzle.clues();
    Grid::from_fn(clues.rows(), clues.cols(), |pos| Tile {
        clue: clues[pos],
        ..puzzle.cell_under(pos).map_or(FRAME, &tile)
    })
}

/// The tile of a cell that the puzzle itself decides.
fn given(puzzle: &Puzzle, cell: Pos) -> Option<Tile> {
    match puzzle.marks()[cell] {
        Some(true) if has_mines(puzzle) => Some(Tile::BLANK.with(Sign::Flag)),
        Some(true) => Some(FILLED),
        _ if has_mines(puzzle) && puzzle.clues()[cell].is_some() => Some(Tile::BLANK),
        Some(false) => Some(Tile::BLANK.with(Sign::Cross)),
        None => None,
    }
}

fn chance(puzzle: &Puzzle, chance: f64) -> Tile {
    if chance == 0.0 {
        return SAFE;
    }
    if chance.is_nan() {
        return COVERED;
    }
    if chance == 1.0 {
        let tile = Tile::plain(CERTAIN, PAPER);
        return if has_mines(puzzle) { tile.with(Sign::Mine) } else { tile };
    }
    let along = chance * (HEAT.len() - 1) as f64;
    let stop = (along as usize).min(HEAT.len() - 2);
    let fill = std::array::from_fn(|channel| {
        let (from, to) = (f64::from(HEAT[stop][channel]), f64::from(HEAT[stop + 1][channel]));
        (from + (to - from) * (along - stop as f64)).round() as u8
    });
    Tile::plain(fill, INK).with(Sign::Percent((chance * 100.0).round() as u8))
}
