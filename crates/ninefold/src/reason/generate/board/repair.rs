//! Plays a board by deduction, and moves mines wherever play sticks.
//!
//! Only undecided cells ever change, and that spoils no deduction already made. A one-clue deduction leaves
//! its clue no undecided cell. A two-clue deduction leaves only cells that both clues count, and rests on
//! the difference of the two. So one pass is enough, and its time is about linear in the cells.
//!
//! Play can stick in three ways:
//! - No clue decides anything. One that is nearly met, or nearly full, is made so by trading cells with
//!   random undecided ones elsewhere. Filling and clearing are kept in balance, or mines would drift into
//!   the part played last.
//! - A mine would wall off a safe cell from every clue. It is moved before play relies on it.
//! - Near the end there is nothing left to trade with. Some deductions are taken back, more each time,
//!   and their mines are scattered again.

use std::collections::VecDeque;

use super::draft::Draft;
use crate::base::random::Random;
use crate::base::{Board, Budget, Level, Result};
use crate::engine::logic::{Site, Source};

/// The work allowed, in deductions, moves and cells searched, and how much more each decided cell earns.
const WORK: u64 = 8_000_000;
const WORK_PER_CELL: u64 = 40;
/// The work between two looks at that allowance and at the budget.
const WORK_BETWEEN_CHECKS: u64 = 1 << 12;
/// How many stuck clues are compared, to find one that needs few trades.
const CANDIDATES: usize = 8;
/// Repairs in a row that decide nothing before deductions are taken back.
const PATIENCE: u32 = 16;
/// Draws that fall inside a clue before it counts as having nothing to trade with.
const DRAWS: u32 = 8;
/// A safe cell counts as walled off if no clue sees any of so many cells behind the wall.
const FAR: usize = 48;

/// The board once it needs no guess, or `None` if the work allowed runs out.
pub(super) fn repair(
    draft: Draft,
    level: Level,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<Board>> {
    let mut repairer = Repairer::new(draft, random, budget)?;
    let cells = repairer.draft.logic.open_count(Source::Total);
    let (mut furthest, mut setbacks, mut idle, mut next_check) = (0, 0, 0, 0);
    while repairer.draft.safe_left > 0 {
        repairer.work += 1;
        if repairer.work >= next_check {
            next_check = repairer.work + WORK_BETWEEN_CHECKS;
            budget.check()?;
            budget.report(furthest, cells);
            if repairer.work > WORK + WORK_PER_CELL * furthest as u64 {
                return Ok(None);
            }
        }
        let before = repairer.trail.len();
        let deduced = repairer.deduce(level);
        if repairer.trail.len() > before {
            idle = 0;
            if repairer.trail.len() > furthest {
                (furthest, setbacks) = (repairer.trail.len(), 0);
            }
        } else if idle < PATIENCE && (deduced || repairer.settle_a_clue(idle < PATIENCE / 4)) {
            idle += 1;
        } else {
            (idle, setbacks) = (0, setbacks + 1);
            repairer.take_back(setbacks);
        }
    }
    budget.report(cells, cells);
    repairer.draft.board().map(Some)
}

struct Repairer<'a> {
    draft: Draft,
    random: &'a mut Random,
    /// The cells decided, in order, and where each deduction begins among them.
    trail: Vec<u32>,
    deductions: Vec<u32>,
    /// Every clue with an undecided cell, longest waiting first, among some that no longer have one.
    waiting: VecDeque<u32>,
    /// Every undecided safe cell and every undecided mine, among cells that no longer are.
    pools: [Vec<u32>; 2],
    /// By site: which lists it is in, as `IN_POOL`, `WAITING` and `IN_POCKET`.
    listed: Vec<u8>,
    /// Mines brought to the edge of play, less those sent away from it.
    drift: i64,
    work: u64,
    /// The cells of the last search behind a mine.
    pocket: Vec<u32>,
}

const IN_POOL: [u8; 2] = [1, 2];
const WAITING: u8 = 4;
const IN_POCKET: u8 = 8;

/// What lies behind a mine.
enum Beyond {
    /// A way round to cells that a clue sees.
    Clue,
    SafeCell,
    OnlyMines,
}

impl<'a> Repairer<'a> {
    fn new(draft: Draft, random: &'a mut Random, budget: &Budget) -> Result<Self> {
        let (cells, sites) = (draft.logic.open_count(Source::Total), draft.logic.sites());
        let mut repairer = Self {
            random,
            trail: Vec::with_capacity(cells),
            deductions: Vec::with_capacity(cells),
            waiting: VecDeque::new(),
            pools: [Vec::with_capacity(draft.safe_left), Vec::with_capacity(cells - draft.safe_left)],
            listed: vec![0; sites],
            drift: 0,
            work: 0,
            pocket: Vec::new(),
            draft,
        };
        for site in 0..sites {
            budget.check_seldom(site)?;
            repairer.enlist(site);
        }
        Ok(repairer)
    }

    /// Puts an undecided cell in its pool, or a clue in the queue, unless it is there.
    #[inline]
    fn enlist(&mut self, site: Site) {
        let (logic, pool) = (&self.draft.logic, usize::from(self.draft.is_mine(site)));
        if logic.cell(site).is_none() && self.listed[site] & IN_POOL[pool] == 0 {
            self.listed[site] |= IN_POOL[pool];
            self.pools[pool].push(site as u32);
        } else if logic.clue(site).is_some() && self.listed[site] & WAITING == 0 {
            self.listed[site] |= WAITING;
            self.waiting.push_back(site as u32);
        }
    }

    /// Makes a deduction, or moves a mine that it would turn into a wall. False if there is none.
    fn deduce(&mut self, level: Level) -> bool {
        let first = self.trail.len();
        if !self.draft.step(level, &mut self.trail) {
            return false;
        }
        for index in first..self.trail.len() {
            let site = self.trail[index] as Site;
            if !self.draft.is_mine(site) {
                self.enlist(site);
            } else if self.walls_off_a_safe_cell(site) {
                self.forget_from(first);
                self.trade(site, None);
                return true;
            }
        }
        self.deductions.push(first as u32);
        true
    }

    /// Pockets beside the mine that hold only mines are put down as decided, so that no trade ever makes
    /// one of them safe. No clue will see them, so no deduction can rest on that.
    fn walls_off_a_safe_cell(&mut self, mine: Site) -> bool {
        for site in self.draft.logic.open_cells(mine) {
            if self.draft.logic.cell(site).is_some() || self.draft.is_seen_by_a_clue(site) {
                continue;
            }
            let beyond = self.explore(site);
            self.pocket.iter().for_each(|&site| self.listed[site as Site] &= !IN_POCKET);
            match beyond {
                Beyond::Clue => {}
                Beyond::SafeCell => return true,
                Beyond::OnlyMines => {
                    self.pocket.iter().for_each(|&site| self.draft.logic.set_cell(site as Site, Some(true)));
                    self.trail.extend(&self.pocket);
                }
            }
        }
        false
    }

    /// Gathers in `pocket` the undecided cells joined to `site`, nearest first, until the answer is clear.
    fn explore(&mut self, site: Site) -> Beyond {
        self.pocket.clear();
        self.pocket.push(site as u32);
        self.listed[site] |= IN_POCKET;
        let (mut searched, mut any_safe) = (0, false);
        while let Some(site) = self.pocket.get(searched).map(|&site| site as Site) {
            if self.draft.is_seen_by_a_clue(site) {
                return Beyond::Clue;
            } else if any_safe && searched >= FAR {
                break;
            }
            any_safe |= !self.draft.is_mine(site);
            for near in self.draft.logic.open_cells(site) {
                if self.listed[near] & IN_POCKET == 0 {
                    self.listed[near] |= IN_POCKET;
                    self.pocket.push(near as u32);
                }
            }
            searched += 1;
            self.work += 1;
        }
        if any_safe { Beyond::SafeCell } else { Beyond::OnlyMines }
    }

    /// Makes all undecided cells of some clue safe, or all of them mines. False if no clue has any.
    /// Balance can be waived, since the choice that it favours may be the one that cannot work.
    fn settle_a_clue(&mut self, balance: bool) -> bool {
        let lean = if balance { self.drift.clamp(-3, 3) } else { 1 };
        let fill = self.random.below(8) as i64 >= 4 + lean;
        let mut best: Option<(i64, Site)> = None;
        let (mut compared, mut unseen) = (0, self.waiting.len());
        while compared < CANDIDATES && unseen > 0 && best.is_none_or(|(trades, _)| trades > 1) {
            let Some(site) = self.waiting.pop_front() else { break };
            unseen -= 1;
            let clue = Source::Clue(site as Site);
            let (need, open) = (self.draft.logic.need(clue), self.draft.logic.open_count(clue) as i64);
            if open == 0 || self.draft.logic.clue(site as Site).is_none() {
                self.listed[site as Site] &= !WAITING;
                continue;
            }
            self.waiting.push_back(site);
            compared += 1;
            let candidate = (if fill { open - need } else { need }, site as Site);
            best = best.filter(|best| best.0 <= candidate.0).or(Some(candidate));
        }
        self.work += compared as u64;
        let Some((_, clue)) = best else { return false };
        for site in self.draft.logic.open_cells(clue) {
            if self.draft.is_mine(site) != fill {
                self.trade(site, Some(clue));
            }
        }
        true
    }

    /// Swaps an undecided cell with a random one of the other kind, outside the block of `clue`, if it can.
    fn trade(&mut self, site: Site, clue: Option<Site>) {
        let gains_mine = !self.draft.is_mine(site);
        let (pool, mut tries) = (usize::from(gains_mine), 0);
        while tries < DRAWS && !self.pools[pool].is_empty() {
            self.work += 1;
            let index = self.random.below(self.pools[pool].len());
            let other = self.pools[pool][index] as Site;
            if self.draft.logic.cell(other).is_some() || self.draft.is_mine(other) != gains_mine {
                self.pools[pool].swap_remove(index);
                self.listed[other] &= !IN_POOL[pool];
            } else if clue.is_some_and(|clue| self.draft.logic.around(clue).contains(&other)) {
                tries += 1;
            } else {
                for site in [site, other] {
                    self.draft.flip(site);
                    self.enlist(site);
                }
                self.drift += if gains_mine { 1 } else { -1 };
                return;
            }
        }
    }

    /// Forgets the last deductions and scatters their mines among all undecided cells.
    fn take_back(&mut self, setbacks: u32) {
        // Mostly a few, but twice as many half as often, so that no dead end is too deep to leave.
        let count = 1 + self.random.below(4 << setbacks.trailing_zeros().min(24));
        let kept = self.deductions.len().saturating_sub(count);
        let first = self.deductions.get(kept).map_or(0, |&first| first as usize);
        self.deductions.truncate(kept);
        let mines: Vec<u32> =
            self.trail[first..].iter().copied().filter(|&site| self.draft.is_mine(site as Site)).collect();
        self.forget_from(first);
        for site in mines.into_iter().map(|site| site as Site) {
            if self.draft.is_mine(site) {
                self.trade(site, None);
            }
        }
    }

    fn forget_from(&mut self, first: usize) {
        while self.trail.len() > first {
            let Some(site) = self.trail.pop() else { break };
            self.work += 1;
            self.draft.forget(site as Site);
            self.draft.logic.around(site as Site).into_iter().for_each(|near| self.enlist(near));
        }
    }
}
