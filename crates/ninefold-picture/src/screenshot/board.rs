//! A grid in an upright picture, from its cells to its reading.

use std::cell::LazyCell;

use ninefold::format::ReadOptions;
use ninefold::{Grid, Pos, Rules, Side};

use super::beyond::Ruling;
use super::border::{self, End, Ends};
use super::cell::{self, Cell};
use super::counter::{self, Counter};
use super::draft::{self, Draft};
use super::glyph::Glyph;
use super::lattice::{Lattice, per_axis, scaled, sides};
use super::outline::outlines;
use super::patch::distance;
use super::plane::Level;
use super::{
    Reading, Screenshot, beyond, caption, extent, hidden, light, lost, mines, mosaic, pencil, total,
};
use crate::{Error, Result};

/// The most by which covered cells differ from one corner of a board to the other.
const GRADIENT: f32 = 150.0;
/// Type beside the board is sought where a cell has no more pixels than this.
const CAPTION_PITCH: f32 = 90.0;

/// Takes a point of the upright picture to the one that the user gave.
pub(super) type Placing<'a> = &'a dyn Fn([f32; 2]) -> [f32; 2];

pub(super) struct Board<'a> {
    screenshot: &'a Screenshot,
    levels: &'a [Level],
    /// In the screenshot's pixels.
    pub(super) lattice: Lattice,
    pub(super) cells: Grid<Cell>,
    pub(super) ends: Ends,
    counter: Option<Counter>,
    is_photo: bool,
}

/// What is known of a grid before it is looked into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Screenshot,
    Photo,
    /// A photograph in which the user has marked its corners.
    Marked,
}

impl<'a> Board<'a> {
    /// The board that was `found` in the pixels of one level, with all its lines, if it holds what games show.
    pub(super) fn at(
        screenshot: &'a Screenshot,
        levels: &'a [Level],
        (level, found): (usize, Lattice),
        source: Source,
    ) -> Option<Self> {
        let (level, is_photo) = (&levels[level], source != Source::Screenshot);
        let in_pixels = |lattice: Lattice| scaled(lattice, level.scale);
        let mut cells = cell::cells(screenshot, in_pixels(found));
        let (mut seen, mut lattice) = (found, found);
        if source != Source::Marked {
            seen = border::extend(screenshot, level, found, &cells);
            if is_photo {
                let longer = (seen != found).then(|| cell::cells(screenshot, in_pixels(seen)));
                seen =
                    border::trimmed(seen, &border::unruled(level, seen, longer.as_ref().unwrap_or(&cells)));
            }
            lattice = border::extend_behind(screenshot, level, seen);
        }
        if lattice != found {
            cells = cell::cells(screenshot, in_pixels(lattice));
        }
        let mut ends = Ends::find(screenshot, level, lattice, &cells);
        if source == Source::Photo {
            ends.faint.extend(border::unruled(level, lattice, &cells));
        }
        if is_photo {
            light::level(&mut cells);
        }
        let seen = per_axis(|axis| {
            let first = ((seen[axis].start - lattice[axis].start) / seen[axis].pitch).round() as usize;
            first..first + seen[axis].cells
        });
        hidden::mark(&mut cells, &outlines(level, lattice, lattice), &seen);
        let (counter, lattice) = (counter::read(screenshot, in_pixels(lattice)), in_pixels(lattice));
        Some(Self { screenshot, levels, lattice, cells, ends, counter, is_photo }).filter(Self::is_game)
    }

    fn count(&self, is: &dyn Fn(&Cell) -> bool) -> usize {
        self.cells.cells().iter().filter(|cell| !cell.is_hidden && is(cell)).count()
    }

    /// One with no number must be all alike, and have another sign of being a new game.
    fn is_game(&self) -> bool {
        let (all, first) = (self.count(&|_| true), self.cells.cells()[0].ground());
        let numbers = self.count(&|cell| matches!(cell.glyph(), Glyph::Digit(_)) && cell.is_sure());
        let strange = self.count(&|cell| cell.odds.chance(Glyph::Other) > 0.2 && !cell.may_be_mine());
        let unclear = self.count(&|cell| !cell.is_sure() && !cell.may_be_mine());
        if 3 * all < self.cells.cells().len() || 5 * self.count(&Cell::may_be_mine) > 3 * all {
            return false;
        } else if numbers > 0 {
            let signs = numbers
                + self.count(&|cell| matches!(cell.glyph(), Glyph::Flag | Glyph::Mine) && cell.has_twins) / 2;
            return 5 * strange <= all && 2 * unclear <= all && signs > strange && 4 * signs > unclear;
        }
        let signs = self.count(&|cell| {
            !matches!(cell.glyph(), Glyph::Plain | Glyph::Flag | Glyph::Mine) || !cell.is_sure()
        });
        let is_alike =
            self.count(&|cell| cell.may_be_mine() || distance(cell.ground(), first) < GRADIENT) == all;
        // Squared paper, an empty table and a tiled wall are no games.
        let [across, down] = self.lattice;
        let is_tiled = !self.is_photo
            && across.cells.min(down.cells) >= 5
            && (across.pitch / down.pitch - 1.0).abs() < 0.05
            && distance(first, [255.0, 0.0, 0.0]) > 12.0
            && self.count(&|cell| distance(cell.ground(), first) < GRADIENT / 3.0) == all
            && Side::ALL.iter().all(|&side| self.ends.of(side) != End::Cut);
        let is_standard = extent::usual_total(down.cells, across.cells).is_some();
        10 * signs <= all && is_alike && (self.counter.is_some() || is_standard || is_tiled)
    }

    fn mosaic(&self, cut: &[Side]) -> Draft {
        let is_pencilled = self.count(&|cell| cell.odds.shaded() > 0.9) > 1;
        let by_hand = (self.is_photo || is_pencilled).then(|| pencil::read(&self.cells, cut)).flatten();
        by_hand.unwrap_or_else(|| mosaic::read(&self.cells, cut))
    }

    /// The kind of game that the signs and the numbers point to.
    fn shown_rules(&self, cut: &[Side]) -> Option<Rules> {
        let count = |glyph| self.count(&|cell| cell.glyph() == glyph && cell.is_sure());
        let has_flags =
            self.count(&|cell| cell.glyph() == Glyph::Flag && cell.is_sure() && cell.has_twins) > 0;
        if has_flags || self.count(&|cell| matches!(cell.glyph(), Glyph::Digit(_))) == 0 {
            return Some(Rules::Mines);
        }
        let (mines, is_game) = mines::read(&self.cells, cut);
        let adds_up_if_cut = |sides: &[Side]| mines::read(&self.cells, sides).0.conflicts().is_empty();
        match (mines.conflicts().len(), self.mosaic(cut).conflicts().len()) {
            (0..=3, _) if count(Glyph::Flag) > 0 || lost::is_shown(&self.cells) => Some(Rules::Mines),
            _ if count(Glyph::Digit(9)) > 0 => Some(Rules::Mosaic),
            (0..=2, _) if is_game => Some(Rules::Mines),
            (0, 1..) => Some(Rules::Mines),
            _ if lost::is_shown(&self.cells) => None,
            // It may be the open part of a Minesweeper, whose covered cells were not seen.
            (5.., 1..=2) => (!adds_up_if_cut(Side::ALL)).then_some(Rules::Mosaic),
            (5.., 0) => (!adds_up_if_cut(&[cut, &mines.cramped_sides()].concat())).then_some(Rules::Mosaic),
            (1.., 0) if !is_game => Some(Rules::Mosaic),
            _ => (count(Glyph::Flag) > 0).then_some(Rules::Mines),
        }
    }

    pub(super) fn read(mut self, options: &ReadOptions, place: Placing) -> Result<Reading> {
        let mut unseen = if options.whole { Vec::new() } else { self.ends.without_margin() };
        let rules = match options.rules {
            Some(rules) => rules,
            None if self.counter.is_some() || options.mines.is_some() => Rules::Mines,
            None => self.shown_rules(&unseen).or_else(|| self.shown_rules(&[])).ok_or(Error::NeedsRules)?,
        };
        if rules == Rules::Mosaic && !self.is_photo {
            // A part that is cut out along a bold line is all but sure to have no solution, or many.
            let is_sound = LazyCell::new(|| draft::is_unique(Rules::Mosaic, mosaic::clues(&self.cells)));
            let ruling = beyond::rulings(self.screenshot, self.lattice, &self.cells);
            let is_border = |ruling| ruling == Ruling::Boldest || ruling == Ruling::Bold && *is_sound;
            unseen.retain(|&side| self.ends.of(side) == End::Cut || !is_border(ruling(side)));
            drop(ruling);
            // A scan is upright, but may be unevenly lit.
            self.is_photo = light::is_uneven(&self.cells);
            if self.is_photo {
                light::level(&mut self.cells);
            }
        }
        let (cells, counter) = (&self.cells, self.counter.filter(|_| rules == Rules::Mines));
        let read =
            |cut: &[Side]| if rules == Rules::Mines { mines::read(cells, cut).0 } else { self.mosaic(cut) };
        let count = |draft: &Draft| counter.map(|counter| total::counted(counter, draft, cells));
        let mut draft = read(&[]);
        if !unseen.is_empty()
            && !extent::is_whole(&draft, &self.ends, count(&draft).and_then(Result::ok), options.mines)
        {
            draft = read(&unseen);
        }
        let mut cramped = draft.cramped_sides();
        if rules == Rules::Mosaic {
            // A narrow margin may be the start of more cells, as it is if the numbers beside it do not add up.
            let conflicts = draft.conflicts();
            let is_at_fault = |side: Side| {
                self.ends.of(side) == End::Margin
                    && conflicts.concat().iter().any(|&pos| draft.is_on(&[side], pos))
                    && read(&[&unseen[..], &[side]].concat()).conflicts().len() < conflicts.len()
            };
            cramped.extend(sides(&is_at_fault));
        }
        if !options.whole && cramped.iter().any(|side| !draft.cut.contains(side)) {
            draft = read(&sides(&|side| unseen.contains(&side) || cramped.contains(&side)));
        }
        let has_clashed = draft.check(cells);
        draft.confirm(cells);

        let has_caption = rules == Rules::Mines && counter.is_none() && draft.cut.is_empty();
        let level =
            self.levels.iter().find(|level| self.lattice[0].pitch <= CAPTION_PITCH * level.scale as f32);
        let captions = level.filter(|_| has_caption).map_or(Vec::new(), |level| {
            caption::read(self.screenshot, level, self.lattice.map(|axis| axis.shrunk(level.scale)))
        });
        let counted = |draft: &Draft| {
            count(draft)
                .or_else(|| total::captioned(&captions, draft, cells))
                .filter(|_| draft.cut.is_empty())
        };
        let ending = lost::read(&mut draft, cells, |draft| options.mines.or_else(|| counted(draft)?.ok()));
        let counted = counted(&draft);
        if extent::usual_total(cells.rows(), cells.cols()).is_none() && !options.whole {
            let faint =
                cells.iter().map(|(pos, _)| pos).filter(|&pos| draft::is_on(cells, &self.ends.faint, pos));
            draft.doubtful.extend(faint);
        }
        let [across, down] = self.lattice;
        let crossing = |pos: Pos| place([across.at(pos.col as f32), down.at(pos.row as f32)]);
        let crossings = Grid::from_fn(down.cells + 1, across.cells + 1, crossing);
        Reading::new(&draft, has_clashed, crossings, counted, options.mines, ending)
    }
}
