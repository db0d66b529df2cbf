//! Which cells with nothing in them are covered, and which are opened blanks.
//!
//! No colour says so: covered is darker in one theme, lighter in the next and only bevelled in a third. But a
//! blank never touches a covered cell, so each region of plain cells is all one or all the other. The numbers
//! need some regions for their mines, and those show what covered looks like.

use ninefold::{Grid, Pos, Side};

use super::cell::Cell;
use super::draft::is_on;
use super::face::{Face, Kinds};
use super::patch::distance;
use crate::picture::shapes;
use crate::sort::{quantile, sorted};

/// Faces this near are the same but for noise.
pub(super) const SAME: f32 = 4.0;
/// Neighbours this near are in one region, as under a gradient.
const SMOOTH: f32 = 10.0;
/// The most by which a shadow darkens one cell beside the next.
const SHADOW: f32 = 40.0;
/// The share of a region's numbers and flags that may speak against a blank through error alone.
const ERRORS: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Number(u8),
    Flag,
    /// What a lost game shows on a cell that was covered, on any ground: a mine, or a flag crossed out.
    Shown,
    Blank,
    Covered,
    /// Blank or covered.
    Plain,
    /// With a sign that may be a number or not, and so is evidence of nothing.
    Unclear,
}

impl State {
    pub(super) fn is_open(self) -> bool {
        matches!(self, Self::Number(_) | Self::Blank)
    }
}

pub(super) struct Looks(Kinds);

/// How far each kind of face is from the nearest of some cells.
pub(super) struct Nearest<'a>(&'a Kinds, Vec<f32>);

impl Looks {
    pub(super) fn of(cells: &Grid<Cell>) -> Self {
        Self(Kinds::sort(cells, SAME * 0.75, Face::distance))
    }

    pub(super) fn nearest(&self, is_wanted: &dyn Fn(Pos) -> bool) -> Nearest<'_> {
        let mut wanted = vec![false; self.0.count()];
        self.0.of.iter().for_each(|(pos, &kind)| wanted[kind] |= is_wanted(pos));
        let least = |apart: &Vec<f32>| {
            (0..wanted.len()).filter(|&kind| wanted[kind]).map(|kind| apart[kind]).fold(f32::MAX, f32::min)
        };
        Nearest(&self.0, self.0.apart.iter().map(least).collect())
    }
}

impl Nearest<'_> {
    pub(super) fn from(&self, pos: Pos) -> f32 {
        self.1[self.0.of[pos]]
    }

    fn median(&self, region: &[Pos]) -> f32 {
        quantile(region.iter().map(|&pos| self.from(pos)), 0.5)
    }
}

/// Whether one distance is less than another beyond doubt.
pub(super) fn is_clearly(near: f32, far: f32) -> bool {
    1.4 * near + SAME < far
}

/// Makes every plain cell blank or covered, and returns those that are in doubt.
pub(super) fn settle(states: &mut Grid<State>, cells: &Grid<Cell>, looks: &Looks, cut: &[Side]) -> Vec<Pos> {
    let regions = regions(states, &looks.0);
    // Numbers on a cut side may have their mines out of sight, so they are heard only where no others speak, and
    // never for cells that look opened beside some that do not.
    let is_heard = !regions.iter().any(|region| is_needed(states, region, cut));
    let open = looks.nearest(&|pos| states[pos].is_open());
    let has_other_look = regions.iter().any(|region| open.median(region) > SAME)
        || states.iter().any(|(pos, &state)| state == State::Flag && open.from(pos) > SAME);
    let (needed, free): (Vec<_>, Vec<_>) = regions.into_iter().partition(|region| {
        let is_heard = is_heard && !(has_other_look && open.median(region) <= SAME);
        is_needed(states, region, if is_heard { &[] } else { cut })
    });
    needed.iter().flatten().for_each(|&pos| states[pos] = State::Covered);
    let mut doubtful = Vec::new();
    let mut examples = Examples::of(states, looks);
    let (zeros, covered) =
        (states.cells().iter().filter(|&&state| state == State::Number(0)), needed.concat());
    let means = Means::of(states, cells);
    // On paper, zeros are written out and covered cells have no look of their own, so nothing is a blank.
    let is_paper = || {
        !covered.is_empty()
            && examples.open.median(&covered) <= SAME / 2.0
            && !free.iter().any(|region| means.leans_open(region))
    };
    if zeros.count() > 1 || is_paper() {
        free.iter().flatten().for_each(|&pos| states[pos] = State::Covered);
        return doubtful;
    }
    // The most open come first, since each blank leaves the numbers fewer places for their mines.
    let free = sorted(free, |region| {
        let (open, covered) = examples.distances(region);
        (open - covered.min(255.0)) as i32
    });
    let mut has_blanks = false;
    for region in free {
        let (open, covered) = examples.distances(&region);
        // Where numbers stand on colours of their own, the first blank looks like nothing yet known.
        let is_new = !has_blanks && covered > 2.0 * SAME && around(states, &region).len() >= 8;
        let is_like_numbers = open <= SAME && means.is_clearly_open(&region);
        let looks_blank = is_like_numbers || covered > SAME && (open < covered || is_new);
        let is_blank = looks_blank && !is_needed(states, &region, cut);
        let is_clear = match is_blank {
            true => is_new || is_like_numbers || is_clearly(open, covered),
            false if is_clearly(covered, open) => true,
            false => (covered <= SAME || !has_blanks || covered == f32::MAX) && !means.leans_open(&region),
        };
        region.iter().for_each(|&pos| states[pos] = if is_blank { State::Blank } else { State::Covered });
        has_blanks |= is_blank;
        if !is_clear {
            doubtful.extend(region);
        } else if covered > SAME && (open > 0.0 || !is_blank) {
            examples = Examples::of(states, looks);
        }
    }
    join_shaded(states, cells, &mut doubtful);
    // A misread number can make the rules call for a region that is plainly open.
    let blanks = looks.nearest(&|pos| states[pos] == State::Blank);
    doubtful.extend(needed.into_iter().flatten().filter(|&pos| blanks.from(pos) <= SAME));
    doubtful
}

/// A shadow along the frame or beside a tile makes blanks look like nothing known. But cells that touch a blank are
/// open, so where nothing around them is covered and their ground is near to the blank's, they are blanks too.
fn join_shaded(states: &mut Grid<State>, cells: &Grid<Cell>, doubtful: &mut Vec<Pos>) {
    let is_doubted = Grid::from_fn(states.rows(), states.cols(), |pos| doubtful.contains(&pos));
    for group in shapes::pieces(&is_doubted) {
        let beside = || group.iter().flat_map(|&pos| states.block(pos).map(move |near| (pos, near)));
        let is_blank = |&(_, near): &(Pos, Pos)| !is_doubted[near] && states[near] == State::Blank;
        let steps = Vec::from_iter(
            beside().filter(is_blank).map(|(a, b)| distance(cells[a].ground(), cells[b].ground())),
        );
        let is_enclosed = beside().all(|(_, near)| is_doubted[near] || states[near].is_open());
        if is_enclosed
            && !steps.is_empty()
            && quantile(steps, 0.5) < SHADOW
            && !is_needed(states, &group, &[])
        {
            group.iter().for_each(|&pos| states[pos] = State::Blank);
            doubtful.retain(|pos| !group.contains(pos));
        }
    }
}

/// What opened and covered cells are known to look like.
struct Examples<'a> {
    open: Nearest<'a>,
    covered: Nearest<'a>,
}

impl<'a> Examples<'a> {
    fn of(states: &Grid<State>, looks: &'a Looks) -> Self {
        let covered = looks.nearest(&|pos| matches!(states[pos], State::Covered | State::Flag));
        Self { open: looks.nearest(&|pos| states[pos].is_open()), covered }
    }

    fn distances(&self, region: &[Pos]) -> (f32, f32) {
        (self.open.median(region), self.covered.median(region))
    }
}

/// The mean faces of the numbers and of the cells that must be covered. One odd cell sways the nearest face,
/// and noise can drown it, but neither moves a mean.
struct Means<'a> {
    cells: &'a Grid<Cell>,
    faces: Option<(Face, Face)>,
}

impl<'a> Means<'a> {
    fn of(states: &Grid<State>, cells: &'a Grid<Cell>) -> Self {
        let mean = |is: fn(State) -> bool| {
            Face::mean(cells.iter().filter(|&(pos, _)| is(states[pos])).map(|(_, cell)| &cell.face))
        };
        Self { cells, faces: mean(State::is_open).zip(mean(|state| state == State::Covered)) }
    }

    fn distances(&self, region: &[Pos]) -> Option<(f32, f32)> {
        let (open, covered) = self.faces.as_ref()?;
        let own = Face::mean(region.iter().map(|&pos| &self.cells[pos].face))?;
        Some((own.distance(open), own.distance(covered)))
    }

    fn leans_open(&self, region: &[Pos]) -> bool {
        self.distances(region).is_some_and(|(open, covered)| open + SAME / 2.0 < covered)
    }

    fn is_clearly_open(&self, region: &[Pos]) -> bool {
        self.distances(region).is_some_and(|(open, covered)| is_clearly(open, covered))
    }
}

/// Plain cells that touch and are alike, or that alternate as on a checkerboard.
fn regions(states: &Grid<State>, kinds: &Kinds) -> Vec<Vec<Pos>> {
    let is_plain = states.map(|&state| state == State::Plain);
    let mut contacts = vec![vec![0; kinds.count()]; kinds.count()];
    for pos in shapes::filled(&is_plain) {
        for near in states.block(pos).filter(|&near| is_plain[near]) {
            contacts[kinds.of[pos]][kinds.of[near]] += 1;
        }
    }
    let joins = |a: Pos, b: Pos| {
        let (a, b) = (kinds.of[a], kinds.of[b]);
        kinds.apart[a][b] <= SMOOTH || contacts[a][b] >= 4
    };
    shapes::regions(&is_plain, &shapes::RING, joins).collect()
}

/// The numbers, flags and mines that touch a region.
fn around(states: &Grid<State>, region: &[Pos]) -> Vec<Pos> {
    let is_sign = |&pos: &Pos| matches!(states[pos], State::Number(_) | State::Flag | State::Shown);
    let near = region.iter().flat_map(|&pos| states.block(pos)).filter(is_sign);
    let mut around = sorted(near, |pos| (pos.row * states.cols() + pos.col) as f64);
    around.dedup();
    around
}

/// Whether the region cannot be blank: it touches flags or mines, or leaves numbers too few cells for their mines.
fn is_needed(states: &Grid<State>, region: &[Pos], cut: &[Side]) -> bool {
    let mut inside = states.map(|_| false);
    region.iter().for_each(|&pos| inside[pos] = true);
    let objects = |&&pos: &&Pos| match states[pos] {
        State::Number(_) if is_on(states, cut, pos) => false,
        State::Number(mines) => {
            let may_be_mine = |near: &Pos| !states[*near].is_open() && !inside[*near];
            states.block(pos).filter(may_be_mine).count() < mines.into()
        }
        _ => true,
    };
    let around = around(states, region);
    around.iter().filter(objects).count() as f32 > ERRORS * around.len() as f32
}
