//! Finding pixel art that was saved enlarged.

use super::Picture;

/// A smaller picture is taken to be at its own size.
const LEAST_PIXELS: usize = 32;
/// Fewer blocks along the longer side are a shape, and not pixel art.
const LEAST_BLOCKS: usize = 5;
/// Where blocks are uneven or blurred, they must be this many pixels wide, and have this many edges between them, or
/// else they could fit by chance.
const LEAST_PITCH: usize = 4;
const LEAST_EDGES: usize = 12;
/// The steps of brightness that count as edges there: in a clean file, and above the ringing of a JPEG.
const STEPS: [u8; 2] = [32, 96];

/// One axis of a picture.
#[derive(Clone, Copy)]
struct Axis {
    length: usize,
    /// From a pixel's index to that of the next along the axis.
    stride: usize,
    lines: usize,
    line_stride: usize,
}

impl Axis {
    /// The indices of the pixels at one place along the axis.
    fn across(self, at: usize) -> impl Iterator<Item = usize> {
        (0..self.lines).map(move |line| at * self.stride + line * self.line_stride)
    }

    /// The block that starts less than a pixel from `at`, if one does.
    fn block_at(self, at: usize, blocks: usize) -> Option<usize> {
        let (at, blocks, length) = (at as u64, blocks as u64, self.length as u64);
        let block = (at * blocks + length / 2) / length;
        ((at * blocks).abs_diff(block * length) < blocks).then_some(block as usize)
    }
}

/// The middle pixel of a block.
fn middle(block: usize, blocks: usize, length: usize) -> usize {
    ((2 * block as u64 + 1) * length as u64 / (2 * blocks as u64)) as usize
}

/// The middle pixel of each block.
pub(super) fn middles(blocks: usize, length: usize) -> Vec<usize> {
    (0..blocks).map(|block| middle(block, blocks, length)).collect()
}

/// The rows and columns of the square blocks that the picture is made of, if it is.
pub(super) fn blocks(picture: &Picture) -> Option<(usize, usize)> {
    let (width, height) = (picture.width, picture.height);
    if width.max(height) < LEAST_PIXELS || picture.brightness.is_empty() {
        return None;
    }
    let axes = [
        Axis { length: height, stride: width, lines: width, line_stride: 1 },
        Axis { length: width, stride: 1, lines: height, line_stride: width },
    ];
    let changes = |axis: Axis, at| {
        axis.across(at).any(|index| picture.colour(index - axis.stride) != picture.colour(index))
    };
    let mut edges = axes.into_iter().flat_map(|axis| (1..axis.length).filter(move |&at| changes(axis, at)));
    let pitch =
        edges.try_fold(gcd(width, height), |pitch, at| Some(gcd(pitch, at)).filter(|&pitch| pitch > 1));
    let exact = pitch.filter(|&pitch| pitch > 1).map(|pitch| (height / pitch, width / pitch));
    // Blocks of 10 and 12 pixels in turn are also made of blocks of 2.
    let uneven = || {
        let largest = largest_steps(picture);
        STEPS.into_iter().find_map(|step| uneven_blocks(&picture.brightness, axes, &largest, step))
    };
    let found = if pitch >= Some(LEAST_PITCH) { exact } else { uneven().or(exact) };
    found.filter(|&(rows, cols)| rows.max(cols) >= LEAST_BLOCKS)
}

/// For each row, and for each column, the largest step in brightness from the one before it.
fn largest_steps(picture: &Picture) -> [Vec<u8>; 2] {
    let (mut down, mut across) = (vec![0], vec![0; picture.width]);
    let rows = picture.brightness.chunks(picture.width);
    let largest =
        |(above, row): (&[u8], &[u8])| above.iter().zip(row).fold(0, |most, (a, b)| a.abs_diff(*b).max(most));
    down.extend(rows.clone().zip(rows.clone().skip(1)).map(largest));
    for row in rows {
        across[1..]
            .iter_mut()
            .zip(row.iter().zip(&row[1..]))
            .for_each(|(most, (a, b))| *most = a.abs_diff(*b).max(*most));
    }
    [down, across]
}

/// The fewest blocks that explain every `step` in brightness.
fn uneven_blocks(
    brightness: &[u8],
    axes: [Axis; 2],
    largest: &[Vec<u8>; 2],
    step: u8,
) -> Option<(usize, usize)> {
    let differ = |one: usize, other: usize| brightness[one].abs_diff(brightness[other]) >= step;
    let edges =
        largest.each_ref().map(|steps| Vec::from_iter((0..steps.len()).filter(|&at| steps[at] >= step)));
    if edges[0].len() + edges[1].len() < LEAST_EDGES {
        return None;
    }
    let [height, width] = axes.map(|axis| axis.length);
    let shapes =
        (1..=(width / LEAST_PITCH).min(1000)).map(|cols| [(height * cols + width / 2) / width, cols]);
    let explains = |(axis, edges): (&Axis, &Vec<usize>), blocks: usize| {
        // A hairline has two steps, and the same colour on both sides.
        let parts_blocks = |&at: &usize| {
            let Some(block) = axis.block_at(at, blocks).filter(|block| (1..blocks).contains(block)) else {
                return false;
            };
            let [before, after] =
                [block - 1, block].map(|block| axis.across(middle(block, blocks, axis.length)));
            (axis.across(at).zip(before.zip(after))).all(|(index, (before, after))| {
                !differ(index - axis.stride, index)
                    || brightness[before].abs_diff(brightness[after]) >= step / 2
            })
        };
        edges.iter().all(|&at| axis.block_at(at, blocks).is_some()) && edges.iter().all(parts_blocks)
    };
    let is_square =
        |&[rows, cols]: &[usize; 2]| rows > 0 && (rows * width).abs_diff(cols * height) < 2 * cols;
    let fits =
        |shape: &[usize; 2]| axes.iter().zip(&edges).zip(shape).all(|(axis, &blocks)| explains(axis, blocks));
    shapes.filter(is_square).find(fits).map(|[rows, cols]| (rows, cols))
}

fn gcd(one: usize, other: usize) -> usize {
    if other == 0 { one } else { gcd(other, one % other) }
}
