//! Makes a puzzle of a given difficulty.
//!
//! The clues are thinned at the level that suits it. If that leaves the puzzle too easy, patches of clues are traded
//! for others, and a trade is kept unless it makes the puzzle easier. If it is then too hard, spare clues go back in.
//! For a picture, those come first from an easier puzzle of it, and as few trivial ones stay as the difficulty allows.

use super::layouts::{self, unlike_neighbours};
use super::proof::Proof;
use super::solver::Goal;
use super::{GeneratedPuzzle, Plan, ROUNDS, repair, thin};
use crate::base::random::Random;
use crate::base::sort::Sort;
use crate::base::window::places_within;
use crate::base::{Budget, Clues, Difficulty, Error, Layout, Level, Pos, Puzzle, Result};
use crate::engine::count;
use crate::reason::explain::{DifficultyScore, SHORT_CASE};

/// In tenths: how near a puzzle must be, and how near the search tries to come.
pub(super) const TOLERANCE: i32 = 5;
const AIM: i32 = 3;
/// How many trades are tried while a step may rest on one clue, two, and so on, before it may rest on more.
const TRADES: [usize; SHORT_CASE] = [300, 600, 100, 150, 300];
/// A trade puts back about half the clues within the first of these distances, and tries to drop all within the second.
const REACH: [usize; 2] = [1, 3];
/// The percentage of the other spare clues that go back before the first shunned one. An easy puzzle needs some of
/// those, as places to start.
const LEAD: usize = 15;
/// In how many lots, at most, shunned clues are taken out again.
const TRIMS: usize = 150;
/// A picture that is too plain has at most one cell in this many changed.
const CELLS_PER_SPECK: usize = 50;
/// For the sake of a difficulty, at most one cell is changed for this many of the picture's rarer colour.
const DRAWN_PER_CHANGE: usize = 10;

/// The nearest puzzle found.
pub(super) fn nearest(
    request: &Plan,
    target: Difficulty,
    random: &mut Random,
    budget: &Budget,
) -> Result<GeneratedPuzzle> {
    let (cells, is_picture) = (request.rows * request.cols, request.picture.is_some());
    // Small grids are cheap to try, and vary most.
    let attempts = (300 / cells).min(24) + if is_picture && request.exact { 1 } else { 3 };
    // Hard steps come from ragged edges.
    let mut roughness = if !is_picture && target.get() >= 8.0 { 4 } else { 0 };
    let most_specks = request.picture.map_or(0, most_changes).min(cells / CELLS_PER_SPECK);
    let mut best: Option<(Graded, Layout)> = None;
    for left in (0..attempts).rev() {
        budget.check()?;
        let mut layout = layouts::draw(request, roughness, random);
        let Some(goal) = prepare(request, target, &mut layout, random, budget)? else { continue };
        let mut search =
            Search { goal, target, all: count(&layout, goal.rules), layout: &layout, random, budget };
        let found = search.run()?;
        if found.excess(target) < 0 {
            // Only the last two attempts may spoil a picture, the first of them half as much.
            let spoilt = if left <= 2 { most_specks / left.max(1) } else { 0 };
            let specks = (0..ROUNDS).rfind(|&round| layouts::flips(round) <= spoilt).unwrap_or(0);
            roughness = if is_picture { specks } else { ROUNDS.min(roughness + 2) };
        }
        let miss = found.excess(target).abs();
        if best.as_ref().is_none_or(|(best, _)| miss < best.excess(target).abs()) {
            best = Some((found, layout));
        }
        if miss <= TOLERANCE {
            break;
        }
    }
    let (Graded { puzzle, score }, layout) = best.ok_or_else(|| request.unsolvable())?;
    let (level, difficulty) = (Level::of_step(score.most_premises), Some(score.difficulty()));
    Ok(GeneratedPuzzle {
        puzzle,
        changed: request.changes_in(&layout),
        solution: layout,
        level,
        difficulty,
        miss: None,
    })
}

fn most_changes(picture: &Layout) -> usize {
    picture.total().min(picture.cells().len() - picture.total()) / DRAWN_PER_CHANGE
}

/// The reasoning to thin by, once `layout` is one that it can recover. A picture is repaired only if even with all
/// its clues it would be too hard, and by more than [`most_changes`] only if it would be no puzzle at all.
fn prepare(
    request: &Plan,
    target: Difficulty,
    layout: &mut Layout,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<Goal>> {
    let most_clues = match target.get() {
        ..3.0 => 1,
        ..6.0 => 2,
        _ => 4,
    };
    let goal = Goal {
        rules: request.rules,
        most_clues,
        total: request.total_of(layout),
        shuns_trivial: request.shuns_trivial(),
    };
    let Some(picture) = request.picture else {
        return Ok(repair::make_solvable(goal, layout, random, budget)?.then_some(goal));
    };
    let full = Puzzle::new(goal.rules, count(layout, goal.rules))?.with_total(goal.total);
    let least = DifficultyScore::of_puzzle(&full, layout, &[], budget)?;
    if !request.exact && least.is_none_or(|least| least.difficulty().above(target) > TOLERANCE) {
        let (mut repaired, is_needed) = (layout.clone(), least.is_none() && layout == picture);
        if repair::make_solvable(goal, &mut repaired, random, budget)?
            && (is_needed || picture.differences(&repaired).len() <= most_changes(picture))
        {
            *layout = repaired;
            return Ok(Some(goal));
        }
    }
    Ok(least.map(|least| Goal { most_clues: most_clues.max(least.most_premises), ..goal }))
}

struct Graded {
    puzzle: Puzzle,
    score: DifficultyScore,
}

impl Graded {
    fn excess(&self, target: Difficulty) -> i32 {
        self.score.difficulty().above(target)
    }
}

/// A choice among the clues of one layout.
struct Search<'a> {
    goal: Goal,
    target: Difficulty,
    layout: &'a Layout,
    all: Clues,
    random: &'a mut Random,
    budget: &'a Budget<'a>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Graded> {
        let (mut proof, easier) = match self.goal.shuns_trivial {
            true => thin::by_way_of(
                self.goal.most_clues.div_ceil(2),
                self.goal,
                self.layout,
                self.random,
                self.budget,
            )?,
            false => (thin::thinned(self.goal, self.layout, self.random, self.budget)?, None),
        };
        loop {
            let graded = self.harden(&mut proof)?;
            if graded.excess(self.target) >= -AIM || self.goal.most_clues == SHORT_CASE {
                let needed = graded.puzzle.clues().clone();
                let eased = self.ease(graded, easier.as_ref())?;
                return self.trim(eased, &needed);
            }
            self.goal.most_clues += 1;
            thin::further(&mut proof, self.goal, self.layout, self.random, &self.budget.quiet())?;
        }
    }

    fn grade(&self, clues: Clues) -> Result<Graded> {
        let puzzle = Puzzle::new(self.goal.rules, clues)?.with_total(self.goal.total);
        let score = DifficultyScore::of_puzzle(&puzzle, self.layout, &[], self.budget)?;
        Ok(Graded { puzzle, score: score.ok_or(Error::Internal("a thinned puzzle cannot be solved"))? })
    }

    /// Trades clues until the puzzle is hard enough, or the trades are used up.
    fn harden(&mut self, proof: &mut Proof) -> Result<Graded> {
        let mut best = self.grade(proof.clues(&self.all))?;
        let is_edge = |&pos: &Pos| unlike_neighbours(self.layout, pos) > 0;
        let edges: Vec<Pos> = self.layout.iter().map(|(pos, _)| pos).filter(is_edge).collect();
        let sides = (self.all.rows(), self.all.cols());
        for _ in 0..TRADES[self.goal.most_clues - 1].min(4 * edges.len()) {
            if best.excess(self.target) >= -AIM {
                break;
            }
            let centre = edges[self.random.below(edges.len())];
            let [mut added, mut tried] =
                REACH.map(|reach| Vec::from_iter(places_within(centre, (reach, reach), sides)));
            added.retain(|&pos| self.all[pos].is_some() && !proof.has_clue(pos) && self.random.below(2) == 0);
            tried.retain(|&pos| proof.has_clue(pos));
            self.random.shuffle(&mut tried);
            self.random.shuffle(&mut added);
            tried.extend(&added);
            tried.order_by_key(|&pos| !self.is_shunned(pos));
            proof.trade(&self.all, &added, &tried, self.budget)?;
            let clues = proof.clues(&self.all);
            let changed = clues.differences(best.puzzle.clues());
            if changed.is_empty() {
                continue;
            }
            let traded = self.grade(clues)?;
            if traded.score.unrounded() >= best.score.unrounded() {
                best = traded;
            } else {
                // The trade is undone by its opposite.
                let (added, dropped): (Vec<Pos>, Vec<Pos>) =
                    changed.into_iter().partition(|&pos| proof.has_clue(pos));
                proof.trade(&self.all, &dropped, &added, self.budget)?;
            }
        }
        Ok(best)
    }

    /// Takes out the shunned clues that are not among those `needed`, unless that leaves the puzzle too hard.
    fn trim(&mut self, mut now: Graded, needed: &Clues) -> Result<Graded> {
        let mut spare = now.puzzle.clues().differences(needed);
        spare.retain(|&pos| self.is_shunned(pos));
        self.random.shuffle(&mut spare);
        for lot in spare.chunks(spare.len().div_ceil(TRIMS).max(1)) {
            let mut clues = now.puzzle.clues().clone();
            lot.iter().for_each(|&pos| clues[pos] = None);
            let tried = self.grade(clues)?;
            if tried.excess(self.target).abs() <= now.excess(self.target).abs().max(AIM) {
                now = tried;
            }
        }
        Ok(now)
    }

    fn is_shunned(&self, pos: Pos) -> bool {
        self.goal.shuns_trivial
            && thin::distance_from_trivial(self.layout, self.goal.rules, pos, self.all[pos]) == 0
    }

    /// Puts clues back until the puzzle is easy enough: ever more at a time, and fewer after going too far.
    fn ease(&mut self, mut now: Graded, easier: Option<&Clues>) -> Result<Graded> {
        let mut spare = self.all.differences(now.puzzle.clues());
        self.random.shuffle(&mut spare);
        // The last go back first.
        let (count, mut place) = (spare.len(), 0);
        spare.order_by_cached_key(|&pos| {
            place += 1;
            let lead = if self.is_shunned(pos) { 0 } else { count * LEAD / 100 };
            (easier.is_some_and(|clues| clues[pos].is_some()), place + lead)
        });
        let (mut best, mut batch) = (None::<Graded>, 1 + spare.len() / 128);
        let miss = |graded: &Graded| graded.excess(self.target).abs();
        while now.excess(self.target) > AIM && !spare.is_empty() {
            let (kept, mut clues) = (spare.len().saturating_sub(batch), now.puzzle.clues().clone());
            spare[kept..].iter().for_each(|&pos| clues[pos] = self.all[pos]);
            let mut tried = self.grade(clues)?;
            if tried.excess(self.target) >= -AIM {
                std::mem::swap(&mut now, &mut tried);
                spare.truncate(kept);
                batch += batch / 4 + 1;
            } else if batch > 1 {
                batch /= 2;
            } else {
                spare.pop();
            }
            best = best.into_iter().chain([tried]).min_by_key(miss);
        }
        // Of two that are as near, the earlier has fewer clues.
        Ok(best.filter(|best| miss(best) <= miss(&now)).unwrap_or(now))
    }
}
