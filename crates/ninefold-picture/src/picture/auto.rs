//! Choosing a method: the plain one, unless that spoils the picture, or its colours show more than its brightness.

use ninefold::{Grid, Layout, Pos};

use super::colour::{Colour, EDGE};
use super::edges::Edges;
use super::sampling::{MOST_REFINED_CELLS, fitted};
use super::scale::{Tone, tone};
use super::shapes::{self, RING, SIDES, moved};
use super::{Method, Picture, threshold};
use crate::sort::quantile;

/// Tones that mostly stay this close to their median are one flat colour.
const FLAT: u8 = 5;
/// A line that strays from the cells of its colour for this many cells is missed.
const MISSED_CELLS: usize = 2;
/// A picture with no more brightnesses than this was painted from a palette.
const PALETTE: usize = 48;
/// By how many percent colour must show a picture's edges better than brightness does. Pixel art and what is drawn in
/// one ink are left alone unless they lose much, and any other picture is artwork unless that is clearly worse.
const GAIN_IN_PIXEL_ART: isize = 25;
const GAIN_IN_ONE_INK: isize = 8;
const GAIN: isize = -5;

/// The method, and its cells.
pub(super) fn choose(picture: &Picture, rows: usize, cols: usize, threshold: Option<u8>) -> (Method, Layout) {
    let by = |method| (method, picture.cells(method, rows, cols, threshold));
    if rows * cols > MOST_REFINED_CELLS {
        return by(Method::Plain);
    }
    let is_resolved = picture.is_resolved_by(rows, cols);
    let grey = if is_resolved { by(Method::Plain) } else { by_brightness(picture, rows, cols, threshold) };
    if threshold.is_some() || !(picture.paper().is_some() || is_painted_flat(picture)) {
        return grey;
    }
    let gain = if is_resolved && (has_palette(picture) || !picture.has_hue()) {
        GAIN_IN_PIXEL_ART
    } else if is_in_one_ink(picture) {
        GAIN_IN_ONE_INK
    } else {
        GAIN
    };
    if gain > 0 && !picture.has_hue() {
        return grey;
    }
    let (edges, artwork) = (Edges::of(picture), by(Method::Artwork));
    let kept = |layout| edges.kept_by(layout) as isize;
    if kept(&artwork.1) >= kept(&grey.1) + gain { artwork } else { grey }
}

fn by_brightness(picture: &Picture, rows: usize, cols: usize, threshold: Option<u8>) -> (Method, Layout) {
    let by = |method| (method, picture.cells(method, rows, cols, threshold));
    let (plain, tones) = (by(Method::Plain), picture.tones(rows, cols));
    let (dark, light) = (interior(&plain.1, &tones), interior(&shapes::negative(&plain.1), &tones));
    let is_paper_dark = picture.is_paper_darker_than(128) && !dark.is_empty();
    let has_flat_paper = is_flat(if is_paper_dark { &dark } else { &light });
    let is_drawing = has_flat_paper || threshold::is_two_toned(&picture.brightness);
    let has_dark_mass = 5 * dark.len() > rows * cols && !is_flat(&dark);
    let traced = is_drawing.then(|| by(Method::Strokes));
    match traced.filter(|traced| loses_strokes(&plain.1, &traced.1, is_paper_dark)) {
        Some(traced) => traced,
        None if threshold.is_none() && has_dark_mass && !is_meant_solid(picture, &tones) => by(Method::Photo),
        None => plain,
    }
}

/// Whether nearly all its areas have the colour of the paper or of one ink, as in a line drawing or a silhouette.
fn is_in_one_ink(picture: &Picture) -> bool {
    let (rows, cols) = fitted((picture.height, picture.width), 128);
    let points = picture.colours(rows, cols);
    let paper = picture.paper().unwrap_or(Colour::grey(255));
    let is_area = |&(pos, &colour): &(Pos, &Colour)| {
        SIDES
            .iter()
            .all(|&side| points.get(moved(pos, side)).is_some_and(|it| it.distance(colour) < EDGE / 2))
    };
    let mut inked = Vec::from_iter(points.iter().filter(is_area).map(|(_, &colour)| colour));
    inked.retain(|colour| colour.distance(paper) > EDGE / 2);
    inked.sort_unstable_by_key(|colour| colour.lightness());
    100 * inked.iter().filter(|colour| colour.distance(inked[inked.len() / 2]) > EDGE / 2).count()
        < rows * cols / 2
}

fn has_palette(picture: &Picture) -> bool {
    let mut is_used = [false; 256];
    picture.brightness.iter().for_each(|&value| is_used[usize::from(value)] = true);
    is_used.iter().filter(|&&used| used).count() <= PALETTE
}

/// Whether most pixels are just like one a little to their left. No photograph is so even.
fn is_painted_flat(picture: &Picture) -> bool {
    let (step, pixels) = (picture.width.div_ceil(64), picture.brightness.len());
    2 * (step..pixels).filter(|&at| picture.colour(at) == picture.colour(at - step)).count() > pixels
}

/// Whether `plain` breaks the ink into more pieces than `traced` has, or misses a line of either colour.
fn loses_strokes(plain: &Layout, traced: &Layout, is_paper_dark: bool) -> bool {
    let pieces = |dark: &Layout| shapes::pieces(&dark.map(|&dark| dark != is_paper_dark)).count();
    let is_missed = |&(pos, dark): &(Pos, &bool)| {
        RING.iter().chain(&[(0, 0)]).all(|&offset| plain.get(moved(pos, offset)) != Some(dark))
    };
    // Lines that fill most of the paper, such as the grid over pixel art, would drown the picture.
    let paper = |dark: &Layout| dark.cells().iter().filter(|&&dark| dark == is_paper_dark).count();
    3 * paper(traced) > paper(plain)
        && (pieces(plain) > pieces(traced) || traced.iter().filter(is_missed).count() >= MISSED_CELLS)
}

/// Whether it has few colours, or is a shape on blank paper. Then its dark parts are meant to be solid.
fn is_meant_solid(picture: &Picture, tones: &Grid<Tone>) -> bool {
    let lightest = tones.cells().iter().copied().max().unwrap_or_default();
    let rim = || tones.iter().filter(|&(pos, _)| shapes::is_on_rim(tones, pos));
    let blank = rim().filter(|&(_, &value)| lightest - value <= tone(FLAT));
    picture.cropped_from.is_some() || has_palette(picture) || 3 * blank.count() >= 2 * rim().count()
}

/// The tones of the filled cells that have no empty cell beside them.
fn interior(layout: &Layout, tones: &Grid<Tone>) -> Vec<Tone> {
    let is_inside = |&pos: &Pos| SIDES.iter().all(|&side| layout.get(moved(pos, side)) != Some(&false));
    shapes::filled(layout).filter(is_inside).map(|pos| tones[pos]).collect()
}

fn is_flat(tones: &[Tone]) -> bool {
    let median = quantile(tones.iter().map(|&value| f32::from(value)), 0.5) as Tone;
    2 * tones.iter().filter(|value| value.abs_diff(median) <= tone(FLAT)).count() >= tones.len()
}
