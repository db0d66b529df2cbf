//! A reading under one set of rules, and the solver's check on it.

use std::cell::Cell as Counter;
use std::collections::BTreeSet;

use ninefold::report::{self, SolveOptions};
use ninefold::{Budget, Clues, Conflict, Grid, Marks, Pos, Puzzle, Rules, Side, Verdict, solve};

use super::cell::Cell;
use super::glyph::Glyph;
use super::lattice::sides;
use crate::sort::sorted;

/// A second choice of glyph is tried if it has this chance.
pub(super) const POSSIBLE: f32 = 0.02;
/// The price of a conflict that no second choice ends, as the logarithm of odds.
const UNEXPLAINED: f32 = 7.0;
/// Bounds on the work, which is the same on every machine.
const MOST_CONFLICTS: usize = 6;
const MOST_RETRIES: usize = 80;
const MOST_SUSPECTS: usize = 40;
const BUDGET_CHECKS: u32 = 200;

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) rules: Rules,
    pub(super) clues: Clues,
    pub(super) marks: Marks,
    pub(super) doubtful: BTreeSet<Pos>,
    /// Those of them whose mark is unclear, which no number can settle: a player may err.
    pub(super) odd_marks: BTreeSet<Pos>,
    /// The sides beyond which the board may go on.
    pub(super) cut: Vec<Side>,
}

pub(super) fn is_on<T>(grid: &Grid<T>, sides: &[Side], pos: Pos) -> bool {
    sides.iter().any(|side| match side {
        Side::Top => pos.row == 0,
        Side::Bottom => pos.row + 1 == grid.rows(),
        Side::Left => pos.col == 0,
        Side::Right => pos.col + 1 == grid.cols(),
    })
}

/// Other numbers for some cells, row by row.
type Changes = Vec<(Pos, Option<u8>)>;

fn with(mut changes: Changes, pos: Pos, clue: Option<u8>) -> Changes {
    changes.retain(|change| change.0 != pos);
    changes.insert(changes.partition_point(|change| change.0 < pos), (pos, clue));
    changes
}

fn briefly<T>(work: impl FnOnce(&Budget) -> T) -> T {
    let checks = Counter::new(0);
    let stop = || checks.replace(checks.get() + 1) >= BUDGET_CHECKS;
    work(&Budget::default().with_stop(&stop).with_memory(32 << 20))
}

fn verdict(puzzle: &Puzzle) -> Verdict {
    briefly(|budget| solve(puzzle, budget))
}

/// Why the puzzle has no solution, if that is quickly shown.
pub(super) fn conflict(puzzle: &Puzzle) -> Option<Conflict> {
    if let Verdict::Impossible(conflict) = verdict(puzzle) { Some(conflict) } else { None }
}

pub(super) fn is_unique(rules: Rules, clues: Clues) -> bool {
    Puzzle::new(rules, clues).is_ok_and(|puzzle| matches!(verdict(&puzzle), Verdict::Unique(_)))
}

/// The cells that all its solutions share, if it has any and they are quickly found.
pub(super) fn forced(puzzle: &Puzzle) -> Option<Marks> {
    let options = SolveOptions { forced: true, ..SolveOptions::default() };
    briefly(|budget| report::solve(puzzle.clone(), &options, budget)).ok()?.answer()?.forced.clone()
}

impl Draft {
    pub(super) fn filled(&self) -> usize {
        self.marks.cells().iter().filter(|&&mark| mark == Some(true)).count()
    }

    pub(super) fn is_on(&self, sides: &[Side], pos: Pos) -> bool {
        is_on(&self.clues, sides, pos)
    }

    /// The numbers that count no unseen cell.
    fn inner_clues(&self) -> Clues {
        let kept = |pos| self.clues[pos].filter(|&clue| clue == 0 || !self.is_on(&self.cut, pos));
        Grid::from_fn(self.clues.rows(), self.clues.cols(), kept)
    }

    /// Those of them that are not in doubt, with no marks.
    pub(super) fn trusted(&self) -> Option<Puzzle> {
        let mut clues = self.inner_clues();
        self.doubtful.iter().for_each(|&pos| clues[pos] = None);
        Puzzle::new(self.rules, clues).ok()
    }

    /// Whether the trusted numbers allow this total.
    pub(super) fn fits(&self, total: usize) -> bool {
        self.trusted().and_then(|puzzle| conflict(&puzzle.with_total(total))).is_none_or(|found| !found.total)
    }

    /// Sets of numbers that cannot hold together, none sharing a number. Marks are left out: a player may
    /// err, but the game does not.
    pub(super) fn conflicts(&self) -> Vec<Vec<Pos>> {
        let mut clues = self.inner_clues();
        let next = || {
            let found = conflict(&Puzzle::new(self.rules, clues.clone()).ok()?)?.clues;
            found.iter().for_each(|&pos| clues[pos] = None);
            Some(found)
        };
        std::iter::from_fn(next).take(MOST_CONFLICTS).collect()
    }

    /// Takes the likeliest other choices of unclear digits that end the conflicts, and doubts those digits and what
    /// conflicts still. Returns whether anything conflicted at first.
    pub(super) fn check(&mut self, cells: &Grid<Cell>) -> bool {
        let conflicts = self.conflicts();
        if conflicts.is_empty() {
            return false;
        }
        // Best first: some number of each conflict is wrong, or else the conflict stands, at a price.
        let (mut open, mut tried, mut repair) = (vec![(0.0_f32, Changes::new())], Vec::new(), Changes::new());
        while let Some((cost, changes)) = open.pop().filter(|_| tried.len() < MOST_RETRIES) {
            if tried.contains(&changes) {
                continue;
            }
            tried.push(changes.clone());
            let mut clues = self.inner_clues();
            changes.iter().for_each(|&(pos, clue)| clues[pos] = clue);
            let Some(found) = Puzzle::new(self.rules, clues).ok().and_then(|puzzle| conflict(&puzzle)) else {
                repair = changes;
                break;
            };
            for &pos in found.clues.iter().filter(|&&pos| changes.iter().all(|change| change.0 != pos)) {
                let best = cells[pos].odds.digit().1;
                for (glyph, chance) in
                    cells[pos].odds.ranked().into_iter().filter(|one| one.1 >= POSSIBLE / 2.0)
                {
                    if let Glyph::Digit(digit) = glyph
                        && self.clues[pos].is_some_and(|clue| clue != digit)
                        && cells[pos].glyph() != Glyph::Plain
                    {
                        open.push((cost + (best / chance).ln(), with(changes.clone(), pos, Some(digit))));
                    }
                }
            }
            let dropped = found.clues.iter().fold(changes, |changes, &pos| with(changes, pos, None));
            open.push((cost + UNEXPLAINED, dropped));
            open = sorted(open, |(cost, _)| -cost);
        }
        for (pos, digit) in repair.into_iter().filter_map(|(pos, digit)| Some((pos, digit?))) {
            // What misled the reader here may have done so in the cell's twins.
            let first_choice = self.clues[pos].replace(digit);
            let is_twin = |&(other, cell): &(Pos, &Cell)| {
                self.clues[other] == first_choice && cell.odds.chance(Glyph::Digit(digit)) > POSSIBLE / 2.0
            };
            self.doubtful.extend(cells.iter().filter(is_twin).map(|(other, _)| other).chain([pos]));
        }
        self.doubtful.extend(self.conflicts().into_iter().flatten());
        true
    }

    /// Stops doubting a Minesweeper's numbers and flags where the trusted numbers prove them.
    pub(super) fn confirm(&mut self, cells: &Grid<Cell>) -> Option<()> {
        if self.rules != Rules::Mines {
            return self.confirm_by_solution(cells);
        }
        let trusted = self.trusted().filter(|_| !self.doubtful.is_empty())?;
        let forced = forced(&trusted)?;
        let is_mine = |pos| trusted.known(pos).or(forced[pos]);
        self.doubtful.retain(|&pos| {
            let around: Option<u8> = cells.block(pos).map(|near| is_mine(near).map(u8::from)).sum();
            let is_proved = match (self.clues[pos], is_mine(pos)) {
                (Some(clue), Some(false)) => around == Some(clue) && !is_on(cells, &self.cut, pos),
                (None, Some(true)) => self.marks[pos] == Some(true) && cells[pos].has_twins,
                _ => false,
            };
            !is_proved
        });
        Some(())
    }

    /// A Mosaic has few numbers to spare, so none is proved by the others. But it has one solution: where the numbers as
    /// read give just one, a doubtful number is right if no other that it may be does.
    fn confirm_by_solution(&mut self, cells: &Grid<Cell>) -> Option<()> {
        let suspects = Vec::from_iter(self.doubtful.difference(&self.odd_marks).copied());
        let is_worthwhile = self.cut.is_empty() && (1..=MOST_SUSPECTS).contains(&suspects.len());
        let puzzle = Puzzle::new(self.rules, self.clues.clone()).ok().filter(|_| is_worthwhile)?;
        is_unique(self.rules, self.clues.clone()).then_some(())?;
        for pos in suspects.into_iter().filter(|&pos| !cells[pos].is_hidden) {
            let is_ruled_out = |(glyph, chance): (Glyph, f32)| {
                let clue = glyph.digit();
                let rival = || puzzle.clone().with_clue(pos, clue).map(|rival| verdict(&rival));
                chance < POSSIBLE / 4.0
                    || clue == self.clues[pos]
                    || matches!(rival(), Ok(Verdict::Impossible(_) | Verdict::Multiple(..)))
            };
            if cells[pos].odds.ranked().into_iter().all(is_ruled_out) {
                self.doubtful.remove(&pos);
            }
        }
        Some(())
    }

    /// The sides on which several numbers lack room for their mines. The board goes on there, whatever it looks like.
    pub(super) fn cramped_sides(&self) -> Vec<Side> {
        let room = |pos| self.clues.block(pos).filter(|&near| self.clues[near].is_none()).count();
        let is_cramped =
            |&(pos, clue): &(Pos, &Option<u8>)| clue.is_some_and(|clue| usize::from(clue) > room(pos));
        let cramped = Vec::from_iter(self.inner_clues().iter().filter(is_cramped).map(|(pos, _)| pos));
        let is_explained = self.rules == Rules::Mines
            && cramped.len() > 1
            && cramped.iter().all(|&pos| self.is_on(Side::ALL, pos));
        sides(&|side| is_explained && cramped.iter().any(|&pos| self.is_on(&[side], pos)))
    }
}
