//! A lost game: where its mines were, and which of them went off.
//!
//! Games agree on little here. A wrong flag is crossed out, tinted or left as it was, and the fatal mine has another
//! colour, another shape or no mark at all. So the numbers decide wherever they can, and the rest go by their twins.

use ninefold::{Grid, Layout, Pos, Rules, count};

use super::cell::Cell;
use super::draft::{Draft, forced};
use super::extent::usual_total;
use super::glyph::Glyph;
use super::patch::distance;
use crate::sort::{quantile, sorted};

/// A cell that is this much redder than others has been marked.
const RED: f32 = 25.0;
/// The least change in a cell's mean colour that marks a mine or a flag.
const RECOLOURED: f32 = 6.0;
/// How many cells are held against each other.
const SEARCHED: usize = 250;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Ending {
    pub(super) is_lost: bool,
    /// If every mine is shown.
    pub(super) layout: Option<Layout>,
    pub(super) fatal: Option<Pos>,
}

fn usual_redness(cells: &Grid<Cell>) -> f32 {
    quantile(cells.cells().iter().map(|cell| cell.ground()[2]), 0.5)
}

/// Whether mines are on show. One alone may be a blot or a pointer, unless it is marked in red.
pub(super) fn is_shown(cells: &Grid<Cell>) -> bool {
    let mines = Vec::from_iter(cells.cells().iter().filter(|cell| cell.may_be_mine()));
    let sure = Vec::from_iter(mines.iter().filter(|cell| cell.odds.chance(Glyph::Mine) > 0.9));
    let usual = usual_redness(cells);
    mines.len() >= 5 || sure.len() >= 2 || sure.iter().any(|cell| cell.colour()[2] > usual + RED)
}

/// Finds the layout and the fatal click, and corrects the draft by them. `total_of` gives the total that the user or a
/// counter states, for a draft with its flags.
pub(super) fn read(
    draft: &mut Draft,
    cells: &Grid<Cell>,
    total_of: impl Fn(&Draft) -> Option<usize>,
) -> Ending {
    let is_lost = is_shown(cells);
    let is_sign =
        |pos: Pos| draft.clues[pos].is_some() || draft.marks[pos] == Some(true) || cells[pos].may_be_mine();
    let is_uncovered = cells.iter().all(|(pos, _)| is_sign(pos));
    let has_mine = cells.cells().iter().any(Cell::may_be_mine);
    if draft.rules != Rules::Mines || !(has_mine || is_uncovered) {
        return Ending::default();
    }
    let shown =
        |pos: Pos| cells[pos].may_be_mine() && draft.marks[pos].is_none() && draft.clues[pos].is_none();
    let mut mines = Vec::from_iter(cells.iter().map(|(pos, _)| pos).filter(|&pos| is_lost && shown(pos)));
    let mut layout = None;
    if let Some((found, is_evident)) = placed(draft, cells).filter(|_| draft.cut.is_empty()) {
        let mut corrected = draft.clone();
        correct(&mut corrected, cells, &found);
        let (total, usual) = (total_of(&corrected), usual_total(cells.rows(), cells.cols()));
        // A game that shows only the mine that went off may hide others far from any number.
        let is_complete = is_evident && (mines.len() > 1 || is_uncovered);
        if total.map_or(is_complete || usual == Some(found.total()), |total| total == found.total())
            || is_complete && usual == Some(found.total())
        {
            *draft = corrected;
            let is_unflagged = |&(pos, &mine): &(Pos, &bool)| mine && draft.marks[pos].is_none();
            mines = found.iter().filter(is_unflagged).map(|(pos, _)| pos).collect();
            layout = Some(found);
        }
    }
    // Some games open every cell at the end, which leaves no position to have clicked in.
    let is_left = |layout: &Layout| layout.iter().any(|(pos, &mine)| !mine && draft.clues[pos].is_none());
    let is_lost = !mines.is_empty() && layout.as_ref().is_none_or(is_left);
    Ending { is_lost, fatal: exploded(cells, &mines).filter(|_| is_lost), layout }
}

/// The mines, if those on show and the flags account for every number, and whether that took no guess.
fn placed(draft: &Draft, cells: &Grid<Cell>) -> Option<(Layout, bool)> {
    let is_flag = |pos: Pos| draft.marks[pos] == Some(true);
    let plainly = |pos: Pos| match (&cells[pos], draft.clues[pos]) {
        (_, Some(_)) if !draft.doubtful.contains(&pos) => None,
        (cell, None)
            if cell.odds.chance(Glyph::Mine) > 0.5
                && cell.has_twins
                && !cell.is_hidden
                && cell.odds.crossed() < 0.1 =>
        {
            Some(true)
        }
        (cell, _) if cell.glyph() == Glyph::Plain && cell.is_sure() && !is_flag(pos) => Some(false),
        _ => None,
    };
    let trusted = draft.trusted()?;
    let marks = Grid::from_fn(cells.rows(), cells.cols(), |pos| {
        plainly(pos).filter(|_| trusted.known(pos).is_none())
    });
    let known = forced(&trusted.clone().with_marks(marks).ok()?)?;
    let is_strange = |pos: Pos| cells[pos].may_be_mine() && cells[pos].odds.chance(Glyph::Mine) <= 0.5;
    let flags = cells.iter().map(|(pos, _)| pos).filter(|&pos| is_flag(pos) || is_strange(pos));
    let flags = Vec::from_iter(flags.take(SEARCHED));
    let (usual, mut is_evident) = (usual_redness(cells), true);
    let layout = Grid::from_fn(cells.rows(), cells.cols(), |pos| {
        let cell = &cells[pos];
        if let Some(mine) = trusted.known(pos).or(known[pos]) {
            return mine;
        } else if !is_flag(pos) && !is_strange(pos) {
            is_evident &= draft.clues[pos].is_some() || cell.odds.chance(Glyph::Mine) > 0.9;
            return draft.clues[pos].is_none()
                && (cell.may_be_mine() || cell.colour()[2] > usual + RECOLOURED);
        }
        let (twins, others): (Vec<Pos>, Vec<Pos>) =
            flags.iter().partition(|&&flag| cell.unlikeness(&cells[flag]) <= 1.0);
        let is_redder = |&flag: &Pos| {
            is_flag(pos) && is_flag(flag) && cell.colour()[2] > cells[flag].colour()[2] + RECOLOURED
        };
        let is_marked = cell.odds.crossed() > 0.5 || cell.ground()[2] > usual + RED;
        let [right, wrong] = [true, false].map(|mine| twins.iter().any(|&twin| known[twin] == Some(mine)));
        is_evident &= is_marked != right || !(is_marked || wrong || others.iter().any(is_redder));
        is_evident &= !(right && wrong) && (is_flag(pos) || right || wrong);
        right || !(wrong || is_marked || others.iter().any(is_redder))
    });
    Some((layout, is_evident))
}

/// Settles the doubtful cells that the mines explain.
fn correct(draft: &mut Draft, cells: &Grid<Cell>, layout: &Layout) {
    let numbers = count(layout, Rules::Mines);
    for (pos, cell) in cells.iter().filter(|(_, cell)| !cell.is_hidden) {
        let is_flag = cell.odds.chance(Glyph::Flag) > 0.5;
        let is_crossed_out =
            cell.may_be_mine() || cell.odds.crossed() > 0.5 && draft.marks[pos] == Some(true);
        if layout[pos] {
            (draft.clues[pos], draft.marks[pos]) = (None, is_flag.then_some(true));
        } else if draft.clues[pos].is_none() && (is_flag || is_crossed_out) {
            draft.marks[pos] = Some(true);
        } else if draft.clues[pos].is_none_or(|clue| clue == 0 || Some(clue) != numbers[pos]) {
            continue;
        }
        draft.doubtful.remove(&pos);
    }
}

/// The only mine, or the only one that is coloured unlike the others.
fn exploded(cells: &Grid<Cell>, mines: &[Pos]) -> Option<Pos> {
    let apart = |a: Pos, b: Pos| distance(cells[a].colour(), cells[b].colour());
    let redness = |pos: Pos| cells[pos].colour()[2];
    match *mines {
        [] => None,
        [only] => Some(only),
        [a, b] => ((redness(a) - redness(b)).abs() > RECOLOURED)
            .then(|| if redness(a) > redness(b) { a } else { b }),
        _ => {
            let others = |mine: Pos| mines.iter().copied().filter(move |&other| other != mine).take(SEARCHED);
            let nearest = |mine: Pos| others(mine).map(|other| apart(mine, other)).fold(f32::MAX, f32::min);
            let oddest = sorted(mines.iter().map(|&mine| (nearest(mine), mine)), |one| -one.0);
            let [(most, odd), (next, _), (_, usual)] = [oddest[0], oddest[1], oddest[mines.len() - 1]];
            // Where mines come in many colours, one may have its own by chance.
            let are_alike = quantile(others(odd).map(|other| apart(usual, other)), 0.7) < 0.6 * most;
            let is_unlike = others(odd).all(|other| cells[odd].unlikeness(&cells[other]) > 1.0);
            (most > RECOLOURED.max(2.5 * next) && are_alike && is_unlike).then_some(odd)
        }
    }
}
