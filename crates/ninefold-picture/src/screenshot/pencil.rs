//! Cells as a Mosaic on paper, whose marks are made by hand. Their light has been levelled.

use std::collections::BTreeSet;

use ninefold::{Grid, Rules, Side};

use super::cell::Cell;
use super::draft::{Draft, conflict};
use super::glyph::Glyph;
use super::mosaic::{CROSSED, clues, is_legible};
use crate::sort::quantile;

/// Shares of the paper's brightness: above the first a cell is bare, below the second it is dark, and below the third
/// it could hide a printed number.
const BARE: f32 = 0.86;
const DARK: f32 = 0.72;
const BLACK: f32 = 0.12;
/// Under pencil, a sign needs this chance.
const LEGIBLE: f32 = 0.97;
/// A cross with no more than this chance is none.
const HINT: f32 = 0.004;

/// None if the cells are evenly tinted, as on a screen.
pub(super) fn read(cells: &Grid<Cell>, cut: &[Side]) -> Option<Draft> {
    let bare = || cells.cells().iter().filter(|cell| cell.odds.shaded() < 0.5 && !cell.is_hidden);
    let paper = quantile(bare().map(|cell| cell.brightness()), 0.85).max(1.0);
    let tones = Vec::from_iter(bare().map(|cell| cell.brightness()).filter(|&tone| tone < BARE * paper));
    let is_common = |tone: &&f32| {
        6 * tones.iter().take(250).filter(|other| (*other - *tone).abs() < 3.0).count() > tones.len().min(250)
    };
    let is_pencilled = cells.cells().iter().filter(|cell| cell.odds.shaded() > 0.9).count() > 1;
    if !is_pencilled && tones.len() > 5 && 10 * tones.iter().filter(is_common).count() > 8 * tones.len() {
        return None;
    }
    let numbers = bare().filter(|cell| cell.odds.digit().1 > 0.9 && cell.brightness() > BARE * paper);
    let ink = quantile(numbers.map(Cell::darkest), 0.3).min(paper / 2.0);
    let has_crosses = cells.cells().iter().any(|cell| cell.odds.crossed() > CROSSED.end);
    let (mut doubtful, mut odd_marks, mut smooth) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    let marks = Grid::from_fn(cells.rows(), cells.cols(), |pos| {
        let cell = &cells[pos];
        let (strokes, tone, cross) = (cell.odds.shaded(), cell.brightness() / paper, cell.odds.crossed());
        let middle = (cell.colour()[0] - ink) / (paper - ink);
        let is_shaded = strokes > 0.9 || strokes > 0.5 && middle < 0.96 || tone < (BARE + DARK) / 2.0;
        let is_clear = match is_shaded {
            true if strokes < 0.5 => tone < DARK,
            true => strokes > 0.9 && middle < 0.96 || tone < BARE,
            false => {
                tone > BARE
                    && (strokes < 0.1 || tone > 0.95 && strokes < 0.5)
                    && !(has_crosses && CROSSED.contains(&cross))
            }
        };
        let chance = cell.odds.ranked()[0].1;
        let is_black = is_shaded && middle < BLACK && cell.odds.digit().1 < LEGIBLE;
        let may_hide = is_black || is_shaded && chance < LEGIBLE;
        doubtful.extend((!is_clear || may_hide || !is_legible(cell)).then_some(pos));
        // The network is no judge of what it cannot see.
        odd_marks.extend((!is_clear || is_black).then_some(pos));
        smooth.extend((is_shaded && strokes < 0.5).then_some(pos));
        if is_shaded { Some(true) } else { (has_crosses && cross > 0.5).then_some(false) }
            .filter(|_| !cell.is_hidden)
    });
    // A faint cross is lost behind a bold number, so amid marks the least hint of one is a doubt.
    for (pos, cell) in cells.iter().filter(|&(pos, _)| has_crosses && marks[pos].is_none()) {
        let unmarked = cells.block(pos).filter(|&near| marks[near].is_none()).count();
        if cell.glyph() != Glyph::Plain
            && 3 * unmarked <= cells.block(pos).count()
            && cell.odds.crossed() > HINT
        {
            doubtful.insert(pos);
            odd_marks.insert(pos);
        }
    }
    let mut draft =
        Draft { rules: Rules::Mosaic, clues: clues(cells), marks, doubtful, odd_marks, cut: cut.to_vec() };
    // Without strokes, what is dark may be a shadow. It is believed if the numbers agree.
    let only_smooth = Grid::from_fn(cells.rows(), cells.cols(), |pos| smooth.contains(&pos).then_some(true));
    if draft.trusted().and_then(|numbers| conflict(&numbers.with_marks(only_smooth).ok()?)).is_some() {
        draft.odd_marks.extend(&smooth);
        draft.doubtful.extend(smooth);
    }
    Some(draft)
}
