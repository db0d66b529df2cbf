//! Cells as a Mosaic. Each shade of ground is filled, empty or undecided, and the numbers say which.

use std::collections::BTreeSet;
use std::ops::Range;

use ninefold::{Clues, Grid, Rules, Side};

use super::cell::Cell;
use super::draft::{Draft, is_on};
use super::face::{Face, Kinds};
use super::glyph::Glyph;
use crate::sort::sorted;

/// Grounds this near are one shade.
const SHADE: f32 = 14.0;
/// The commonest shades are given meanings of their own. A rarer one takes that of the nearest.
const MOST_SHADES: usize = 5;
const MEANINGS: [Option<bool>; 3] = [None, Some(true), Some(false)];
/// A meaning is in doubt unless any other costs this much more.
const MARGIN: f32 = 0.5;

/// The chances of a cross that leave a cell in doubt.
pub(super) const CROSSED: Range<f32> = 0.1..0.9;

struct Shade {
    kind: usize,
    brightness: f32,
    /// How many numbers count a cell of it.
    counted_by: f32,
}

/// A number, and how many cells of each shade it counts.
struct Count {
    clue: u8,
    shades: [u8; MOST_SHADES],
}

pub(super) fn clues(cells: &Grid<Cell>) -> Clues {
    cells.map(|cell| {
        let (digit, chance) = cell.odds.digit();
        (!cell.is_hidden && chance > cell.odds.chance(Glyph::Plain).max(0.1)).then_some(digit)
    })
}

/// Whether a cell surely holds a number, or surely none.
pub(super) fn is_legible(cell: &Cell) -> bool {
    cell.is_sure_among(|glyph| !matches!(glyph, Glyph::Flag | Glyph::Query))
        && matches!(cell.glyph(), Glyph::Digit(_) | Glyph::Plain)
}

pub(super) fn read(cells: &Grid<Cell>, cut: &[Side]) -> Draft {
    let clues = clues(cells);
    // Where no cell is plainly crossed, a hint of a cross behind a number is noise.
    let has_crosses = cells.cells().iter().any(|cell| cell.odds.crossed() > CROSSED.end);
    let is_crossed = cells.map(|cell| has_crosses && cell.odds.crossed() > 0.5);
    let kinds = Kinds::sort(cells, SHADE, Face::ground_distance);
    let members = |kind| kinds.of.iter().filter(move |&(_, of)| *of == kind).map(|(pos, _)| pos);
    let uncrossed = |&kind: &usize| members(kind).filter(|&pos| !is_crossed[pos]).count() as f64;
    let commonest = sorted(0..kinds.count(), uncrossed);
    let mut shades: Vec<Shade> = (commonest.iter().rev().take(MOST_SHADES))
        .filter_map(|&kind| {
            let first = members(kind).find(|&pos| !is_crossed[pos])?;
            Some(Shade { kind, brightness: cells[first].ground()[0], counted_by: 0.0 })
        })
        .collect();
    let shade_of = Grid::from_fn(cells.rows(), cells.cols(), |pos| {
        let apart = |shade: &usize| kinds.apart[kinds.of[pos]][shades[*shade].kind];
        (0..shades.len()).min_by(|a, b| apart(a).total_cmp(&apart(b))).filter(|_| !is_crossed[pos])
    });
    let mut counts = Vec::new();
    for (pos, clue) in clues.iter().filter_map(|(pos, clue)| Some((pos, (*clue)?))) {
        if is_on(cells, cut, pos) {
            continue;
        }
        let mut count = Count { clue, shades: [0; MOST_SHADES] };
        cells.block(pos).filter_map(|near| shade_of[near]).for_each(|shade| count.shades[shade] += 1);
        shades
            .iter_mut()
            .zip(count.shades)
            .for_each(|(shade, cells)| shade.counted_by += f32::from(cells.min(1)));
        counts.push(count);
    }

    let crossed = cells.iter().find(|&(pos, _)| is_crossed[pos]).map(|(_, cell)| cell.ground()[0]);
    let choices = (0..3_usize.pow(shades.len() as u32))
        .map(|code| (0..shades.len() as u32).map(|shade| MEANINGS[code / 3_usize.pow(shade) % 3]).collect())
        .map(|meanings: Vec<_>| {
            (broken(&counts, &meanings) + oddness(&shades, &meanings, crossed), meanings)
        });
    let choices = sorted(choices, |choice| choice.0);
    let (least, best) = &choices[0];
    let rivals: Vec<_> = choices.iter().take_while(|(cost, _)| *cost < least + MARGIN).collect();

    let (mut doubtful, mut odd_marks) = (BTreeSet::new(), BTreeSet::new());
    for (pos, cell) in cells.iter() {
        let is_unsettled = shade_of[pos].is_some_and(|shade| {
            kinds.of[pos] != shades[shade].kind || rivals.iter().any(|(_, other)| other[shade] != best[shade])
        });
        let is_odd = is_unsettled || has_crosses && CROSSED.contains(&cell.odds.crossed());
        odd_marks.extend(is_odd.then_some(pos));
        doubtful.extend((is_odd || !is_legible(cell)).then_some(pos));
    }
    let marks = shade_of.map(|shade| shade.map_or(Some(false), |shade| best[shade]));
    Draft { rules: Rules::Mosaic, clues, marks, doubtful, odd_marks, cut: cut.to_vec() }
}

/// How many numbers these meanings of the shades would break.
fn broken(counts: &[Count], meanings: &[Option<bool>]) -> f32 {
    let is_broken = |count: &&Count| {
        let cells = |meaning| -> u8 {
            meanings.iter().zip(count.shades).filter(|one| *one.0 == meaning).map(|one| one.1).sum()
        };
        !(cells(Some(true))..=cells(Some(true)) + cells(None)).contains(&count.clue)
    };
    counts.iter().filter(is_broken).count() as f32
}

/// How unusual the meanings are, in broken numbers. Calling a shade undecided breaks none, so it has a price:
/// the highest for a dark one, so that a player's few mistakes are reported and not read away. `crossed` is
/// the brightness of crossed cells, if there are any.
fn oddness(shades: &[Shade], meanings: &[Option<bool>], crossed: Option<f32>) -> f32 {
    let brightness = || shades.iter().map(|shade| shade.brightness).chain(crossed);
    let (darkest, lightest) = (brightness().fold(255.0, f32::min), brightness().fold(0.0, f32::max));
    let price = |(index, (shade, meaning)): (usize, (&Shade, &Option<bool>))| {
        let is_dark = shade.brightness < darkest + SHADE && shade.brightness + 60.0 < lightest;
        let is_light = shade.brightness > lightest - SHADE && shades.len() > 2;
        let is_repeated = meanings[..index].contains(meaning);
        f32::from(is_repeated)
            + match meaning {
                _ if shades.len() == 1 && !is_dark => 2.0 * f32::from(meaning.is_some()),
                None if is_dark => 1.5 + 0.2 * shade.counted_by,
                None => 0.08 * shade.counted_by,
                Some(true) => 2.0 * f32::from(!is_dark),
                Some(false) => {
                    2.0 * f32::from(is_dark) + f32::from(crossed.is_some()) + 0.5 * f32::from(!is_light)
                }
            }
    };
    shades.iter().zip(meanings).enumerate().map(price).sum()
}
