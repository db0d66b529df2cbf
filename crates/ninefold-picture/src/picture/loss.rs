//! Noticing that plain sampling has spoiled a picture.

use ninefold::{Grid, Layout, Note, NoteKind, Pos};

use super::scale::{self, Tone, tone};
use super::shapes::{self, RING, SIDES, is_filled};
use super::{Method, Picture, strokes, threshold};

/// A grid of more cells has room for any line that the eye would miss.
const MOST_CELLS: usize = 128 * 128;
/// Tones that mostly stay this close to their median are one flat colour.
const FLAT: u8 = 5;
/// A line that strays from the filled cells for this many cells is missed.
const MISSED_CELLS: usize = 2;

/// The method that would mend `plain`, the picture's dark cells, and what is wrong with them.
pub(super) fn of(picture: &Picture, plain: &Layout) -> Option<(Method, Note)> {
    let (rows, cols) = (plain.rows(), plain.cols());
    if rows * cols > MOST_CELLS || (rows >= picture.height && cols >= picture.width) {
        return None;
    }
    let tones = scale::means(picture, rows, cols);
    let (dark, light) = (core(plain, &tones), core(&shapes::negative(plain), &tones));
    let is_paper_dark = picture.is_rim_darker_than(128) && !dark.is_empty();
    let has_flat_paper = is_flat(if is_paper_dark { &dark } else { &light });
    let is_drawing = has_flat_paper || threshold::is_two_toned(&picture.brightness);
    let (method, kind, text) = if is_drawing && loses_strokes(picture, plain, is_paper_dark) {
        (Method::Strokes, NoteKind::StrokesLost, "thin lines of this picture are lost or broken")
    } else if 5 * dark.len() > rows * cols && !is_flat(&dark) {
        (Method::Photo, NoteKind::DetailLost, "much of this picture runs together into one dark mass")
    } else {
        return None;
    };
    Some((method, Note::new(kind, format!("at {cols}×{rows}, {text}"))))
}

fn loses_strokes(picture: &Picture, plain: &Layout, is_paper_dark: bool) -> bool {
    let [kept, traced] = [plain.clone(), strokes::layout(picture, plain.rows(), plain.cols(), None)]
        .map(|dark| if is_paper_dark { shapes::negative(&dark) } else { dark });
    let is_far = |&pos: &Pos| !kept[pos] && !RING.iter().any(|&offset| is_filled(&kept, pos, offset));
    shapes::pieces(&kept).count() > shapes::pieces(&traced).count()
        || shapes::filled(&traced).filter(is_far).count() >= MISSED_CELLS
}

/// The tones of the filled cells that have no empty cell beside them, in order.
fn core(layout: &Layout, tones: &Grid<Tone>) -> Vec<Tone> {
    let is_inside =
        |&pos: &Pos| SIDES.iter().all(|&side| layout.get(shapes::moved(pos, side)) != Some(&false));
    let mut core: Vec<Tone> = shapes::filled(layout).filter(is_inside).map(|pos| tones[pos]).collect();
    core.sort_unstable();
    core
}

fn is_flat(sorted: &[Tone]) -> bool {
    let is_near_median = |value: &&Tone| value.abs_diff(sorted[sorted.len() / 2]) <= tone(FLAT);
    2 * sorted.iter().filter(is_near_median).count() >= sorted.len()
}
