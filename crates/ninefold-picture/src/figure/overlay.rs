//! A figure drawn over the screenshot or photograph that its puzzle was read from.

use ninefold::{Budget, Pos};
use tiny_skia::Pixmap;

use super::Figure;
use super::subject::Subject;
use super::tile::{SIDE, Tile};
use crate::error::{MAX_PIXELS, check_budget};
use crate::scene::{Colour, PAPER, Point, Scene};
use crate::{Error, Reading, Result, Screenshot, raster};

/// The screenshot is enlarged by a whole factor until a cell has this many pixels, so that a percentage fits.
const LEGIBLE: f32 = 24.0;
const DOUBT: Colour = [226, 0, 190];
/// Shares of a cell: that which an answer covers, and a badge that repeats what was read.
const ANSWER: f32 = 0.86;
const BADGE: f32 = 0.45;

impl Figure {
    /// What it adds to the reading, on cells of this size from the origin.
    fn additions(&self, reading: &Reading, (width, height): Point) -> Result<Scene> {
        let (tiles, read) = (self.tiles()?, Subject::Puzzle(reading.puzzle().clone()).tiles());
        if (tiles.rows(), tiles.cols()) != (read.rows(), read.cols()) {
            return Err(Error::Invalid("the figure and the screenshot have grids of different sizes".into()));
        }
        let corner = |row: usize, col: usize| (col as f32 * width, row as f32 * height);
        let (mut scene, side) = (Scene::default(), width.min(height));
        let is_reading = matches!(self.subject, Subject::Puzzle(_)) && tiles == read;
        for (pos, tile) in tiles.iter() {
            let ((x, y), seen) = (corner(pos.row, pos.col), read[pos]);
            let is_news = match &self.subject {
                // A cell that is found to be empty looks no different from an undecided one.
                Subject::Solution(puzzle, _) => puzzle.known(pos).is_none(),
                _ => tile.sign != seen.sign || (tile.ink == PAPER) != (seen.ink == PAPER),
            };
            if is_reading && *tile != Tile::BLANK {
                put(&mut scene, tile, (x + width - BADGE * side, y + height - BADGE * side), BADGE * side);
            } else if is_news {
                let inner = ANSWER * side;
                put(&mut scene, tile, (x + (width - inner) / 2.0, y + (height - inner) / 2.0), inner);
            } else if let Some(colour) = tile.border {
                scene.frame((x, y), (width, height), side / 9.0, colour);
            }
        }
        for pos in reading.doubtful() {
            scene.frame(corner(pos.row, pos.col), (width, height), side / 9.0, DOUBT);
        }
        (scene.width, scene.height) = corner(read.rows(), read.cols());
        Ok(scene)
    }
}

impl Screenshot {
    /// The picture as a PNG file, with what each figure adds to its reading drawn on the cells, in their perspective. A
    /// bare puzzle adds what was read, in the corner of each. Doubtful cells are framed in magenta.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a figure has another size than its reading, and [`Error::Shortfall`].
    pub fn to_png_with(&self, figures: &[(&Figure, &Reading)], budget: &Budget) -> Result<Vec<u8>> {
        let cell = |reading: &Reading| {
            let ([.., width, height], puzzle) = (reading.area(), reading.puzzle());
            match reading.is_upright() {
                true => (width / puzzle.cols() as f32, height / puzzle.rows() as f32),
                false => [(width * height / (puzzle.cols() * puzzle.rows()) as f32).sqrt(); 2].into(),
            }
        };
        let least = figures
            .iter()
            .map(|(_, reading)| cell(reading))
            .fold(f32::MAX, |least, (a, b)| least.min(a).min(b));
        let room = (MAX_PIXELS / (self.width * self.height).max(1) as u64).isqrt();
        let zoom = (LEGIBLE / least - 0.05).ceil().min(room as f32).max(1.0);
        let (mut scene, mut layers) = (Scene::default(), Vec::new());
        for &(figure, reading) in figures {
            let ([left, top, ..], size) = (reading.area(), cell(reading));
            if reading.is_upright() {
                scene.place(figure.additions(reading, size)?, (left, top));
            } else {
                let side = (size.0 * zoom).clamp(LEGIBLE, 96.0).round();
                layers.push(Layer::new(&figure.additions(reading, (side, side))?, reading, zoom)?);
            }
        }
        let (scene, zoom) = (scene.scaled(zoom), zoom as usize);
        let size = ((self.width * zoom) as u32, (self.height * zoom) as u32);
        let paper = |y: usize, row: &mut [[u8; 4]]| {
            for (x, pixel) in row.iter_mut().enumerate() {
                pixel[..3].copy_from_slice(&self.pixel(x / zoom, y / zoom));
            }
            layers.iter().for_each(|layer| layer.lay_on(y, row));
        };
        let title = figures.first().map_or("", |(figure, _)| &figure.title);
        raster::write(size, &paper, &|_| Ok(scene.clone()), title, &|bytes| check_budget(budget, bytes))
    }
}

/// A grid's additions, drawn square, and where each cell of them goes. One cell is small enough to be a parallelogram.
struct Layer {
    pixels: Pixmap,
    side: f32,
    /// Each cell with its middle, and its width and height as vectors.
    cells: Vec<(Pos, [[f32; 2]; 3])>,
}

impl Layer {
    fn new(scene: &Scene, reading: &Reading, zoom: f32) -> Result<Self> {
        let cell = |(pos, _): (Pos, _)| {
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(down, right)| reading.crossings()[Pos::new(pos.row + down, pos.col + right)]);
            let sum =
                |[p, q, r, s]: [f32; 4]| [0, 1].map(|n| zoom * (p * a[n] + q * b[n] + r * c[n] + s * d[n]));
            (pos, [[0.25; 4], [-0.5, 0.5, -0.5, 0.5], [-0.5, -0.5, 0.5, 0.5]].map(sum))
        };
        let (marks, pixels) = (reading.puzzle().marks(), raster::paint(scene)?);
        Ok(Self { pixels, side: scene.width / marks.cols() as f32, cells: marks.iter().map(cell).collect() })
    }

    fn lay_on(&self, y: usize, row: &mut [[u8; 4]]) {
        for &(pos, [middle, across, down]) in &self.cells {
            let [wide, high] = [0, 1].map(|n| (across[n].abs() + down[n].abs()) / 2.0);
            let (dy, area) = (y as f32 + 0.5 - middle[1], across[0] * down[1] - across[1] * down[0]);
            let columns = (middle[0] - wide) as usize..row.len().min((middle[0] + wide) as usize + 1);
            for x in columns.filter(|_| dy.abs() <= high) {
                // Four points to a pixel smooth the edges.
                let mut sums = [0_u32; 4];
                for (right, lower) in [(0.25, -0.25), (0.75, -0.25), (0.25, 0.25), (0.75, 0.25)] {
                    let (dx, dy) = (x as f32 + right - middle[0], dy + lower);
                    let (u, v) =
                        ((dx * down[1] - dy * down[0]) / area, (dy * across[0] - dx * across[1]) / area);
                    let at = |cell: usize, share: f32| ((cell as f32 + 0.5 + share) * self.side) as u32;
                    let ink = self
                        .pixels
                        .pixel(at(pos.col, u), at(pos.row, v))
                        .filter(|_| u.abs().max(v.abs()) < 0.5);
                    let ink = ink.map_or([0; 4], |ink| [ink.red(), ink.green(), ink.blue(), ink.alpha()]);
                    (0..4).for_each(|n| sums[n] += u32::from(ink[n]));
                }
                let over = |n: usize, under: u8| {
                    ((sums[n] + u32::from(under) * (4 * 255 - sums[3]) / 255) / 4) as u8
                };
                (0..3).for_each(|n| row[x][n] = over(n, row[x][n]));
            }
        }
    }
}

fn put(scene: &mut Scene, tile: &Tile, at: Point, side: f32) {
    let mut own = Scene::default();
    own.rect((0.0, 0.0), SIDE, SIDE, tile.fill);
    tile.draw(&mut own, (0.0, 0.0));
    scene.place(own.scaled(side / SIDE), at);
}
