//! Finding the subject of a photograph, whose brightness alone says more about the lighting.

use ninefold::{Grid, Layout, Pos};

use super::scale::{Tone, tone};
use super::shapes::{self, moved};
use super::{Picture, threshold};

/// Differences smaller than this are grain.
const GRAIN: u8 = 3;

fn tones(picture: &Picture, rows: usize, cols: usize) -> Grid<i64> {
    picture.tones(rows, cols).map(|&tone| tone.into())
}

fn mean(values: &Grid<i64>) -> i64 {
    values.cells().iter().sum::<i64>() / values.cells().len() as i64
}

/// The mean of the cells within `reach`, by a summed-area table.
fn blurred(values: &Grid<i64>, reach: usize) -> Grid<i64> {
    let (rows, cols) = (values.rows(), values.cols());
    let mut sums = vec![vec![0; cols + 1]; rows + 1];
    for (Pos { row, col }, value) in values.iter() {
        sums[row + 1][col + 1] = value + sums[row][col + 1] + sums[row + 1][col] - sums[row][col];
    }
    Grid::from_fn(rows, cols, |Pos { row, col }| {
        let (top, bottom) = (row.saturating_sub(reach), rows.min(row + reach + 1));
        let (left, right) = (col.saturating_sub(reach), cols.min(col + reach + 1));
        (sums[bottom][right] - sums[top][right] - sums[bottom][left] + sums[top][left])
            / ((bottom - top) * (right - left)) as i64
    })
}

/// A cell for each 2×2 block of a grid of twice the size.
fn halved(rows: usize, cols: usize, value: impl Fn(Pos) -> i64) -> Grid<i64> {
    Grid::from_fn(rows, cols, |cell| {
        let corner = Pos::new(2 * cell.row, 2 * cell.col);
        [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|offset| value(moved(corner, offset))).sum::<i64>()
            / 4
    })
}

/// The least value of the upper of the two classes that `values` fall into, and above grain.
fn high(values: &Grid<i64>) -> i64 {
    let tones = values.cells().iter().map(|&value| value.min(Tone::MAX.into()) as Tone);
    threshold::otsu(tones).map_or(Tone::MAX, |split| split.middle()).max(tone(GRAIN)).into()
}

/// Without the plane that fits them best, which is light falling from one side.
fn levelled(tones: &Grid<i64>) -> Grid<i64> {
    let tilt = |place: &dyn Fn(Pos) -> i64| {
        let sums = tones.iter().map(|(pos, tone)| (tone * place(pos), place(pos).pow(2)));
        let (rise, run) =
            sums.fold((0, 0), |(rise, run), (a, b)| (rise + i128::from(a), run + i128::from(b)));
        Grid::from_fn(tones.rows(), tones.cols(), |pos| (rise * i128::from(place(pos)) / run.max(1)) as i64)
    };
    let from_middle = |at: usize, of: usize| (2 * at + 1) as i64 - of as i64;
    let down = tilt(&|pos| from_middle(pos.row, tones.rows()));
    let across = tilt(&|pos| from_middle(pos.col, tones.cols()));
    Grid::from_fn(tones.rows(), tones.cols(), |pos| tones[pos] - down[pos] - across[pos])
}

/// The cells that are clearly darker than their surroundings.
pub(super) fn local_contrast(picture: &Picture, rows: usize, cols: usize) -> Layout {
    let tones = levelled(&tones(picture, rows, cols));
    let reach = ((rows.max(cols) + 8) / 16).max(1);
    let (around, overall) = (blurred(&blurred(&tones, reach), reach), mean(&tones));
    let darkness = Grid::from_fn(rows, cols, |pos| {
        // A part of the cell's own darkness keeps a wide shadow from coming out hollow.
        let darkness = around[pos] - tones[pos] + (overall - tones[pos]) / 5;
        // Subjects stand in the middle, so the weight falls from 100% there to 40% in a corner.
        let off_centre = |at: usize, of: usize| ((2 * at + 1).abs_diff(of) * 100 / of).pow(2) as i64;
        darkness * (100 - 30 * (off_centre(pos.row, rows) + off_centre(pos.col, cols)) / 10_000) / 100
    });
    let least = (mean(&darkness.map(|value| value.abs())) / 2).max(tone(GRAIN).into());
    shapes::despeckled(&darkness.map(|&value| value > least), 3)
}

/// Canny's edges: the ridges of the gradient, where they are steep or lead to a place that is.
pub(super) fn outline(picture: &Picture, rows: usize, cols: usize) -> Layout {
    let fine = blurred(&tones(picture, 2 * rows, 2 * cols), 1);
    let [down, across] = [(1, 0), (0, 1)].map(|(down, right)| {
        halved(rows, cols, |pos| {
            let at = |offset| *fine.get(moved(pos, offset)).unwrap_or(&fine[pos]);
            (at((down, right)) - at((-down, -right))).abs()
        })
    });
    let slope = Grid::from_fn(rows, cols, |pos| (down[pos].pow(2) + across[pos].pow(2)).isqrt());
    let steep = high(&slope);
    let ridges = Grid::from_fn(rows, cols, |pos| {
        let (down, right) = if down[pos] > across[pos] { (1, 0) } else { (0, 1) };
        let at = |offset| slope.get(moved(pos, offset)).copied().unwrap_or(0);
        slope[pos] >= at((-down, -right)) && slope[pos] > at((down, right)) && 10 * slope[pos] > 6 * steep
    });
    shapes::keeping(&ridges, |edge| edge.len() > 3 && edge.iter().any(|&pos| 10 * slope[pos] > 11 * steep))
}

/// The cells that no path from the rim reaches without passing very different brightnesses: those of a high *minimum
/// barrier distance*, which a few sweeps in alternate directions come close to.
pub(super) fn silhouette(picture: &Picture, rows: usize, cols: usize) -> Layout {
    const SWEEPS: usize = 4;
    let fine = tones(picture, 2 * rows, 2 * cols);
    // The darkest and lightest tone on the best path so far.
    let mut span = Grid::from_fn(fine.rows(), fine.cols(), |pos| match shapes::is_on_rim(&fine, pos) {
        true => (fine[pos], fine[pos]),
        false => (0, Tone::MAX.into()),
    });
    let barrier = |(darkest, lightest): (i64, i64)| lightest - darkest;
    let mut inside: Vec<Pos> =
        fine.iter().map(|(pos, _)| pos).filter(|&pos| !shapes::is_on_rim(&fine, pos)).collect();
    for back in [-1, 1].into_iter().cycle().take(SWEEPS) {
        for &pos in &inside {
            for (darkest, lightest) in [(back, 0), (0, back)].map(|offset| span[moved(pos, offset)]) {
                let through = (darkest.min(fine[pos]), lightest.max(fine[pos]));
                if barrier(through) < barrier(span[pos]) {
                    span[pos] = through;
                }
            }
        }
        inside.reverse();
    }
    let distance = halved(rows, cols, |pos| barrier(span[pos]));
    let far = high(&distance);
    shapes::despeckled(&distance.map(|&distance| distance >= far), 4)
}
