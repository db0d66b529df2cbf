//! A figure drawn over the screenshot that its puzzle was read from.

use ninefold::Budget;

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
    /// The screenshot as a PNG file, with what this figure adds to its puzzle drawn on the cells. A bare puzzle
    /// adds what was read, in the corner of each. Doubtful cells are framed in magenta.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the figure has another size than the reading, and [`Error::Shortfall`].
    pub fn to_png_over(
        &self,
        screenshot: &Screenshot,
        reading: &Reading,
        budget: &Budget,
    ) -> Result<Vec<u8>> {
        let (tiles, read) = (self.tiles()?, Subject::Puzzle(reading.puzzle().clone()).tiles());
        if (tiles.rows(), tiles.cols()) != (read.rows(), read.cols()) {
            return Err(Error::Invalid("the figure and the screenshot have grids of different sizes".into()));
        }
        let [left, top, width, height] = reading.area();
        let (width, height) = (width / read.cols() as f32, height / read.rows() as f32);
        let room = (MAX_PIXELS / (screenshot.width() * screenshot.height()).max(1) as u64).isqrt();
        let zoom = (LEGIBLE / width.min(height) - 0.05).ceil().min(room as f32).max(1.0);
        let corner = |row: usize, col: usize| (left + col as f32 * width, top + row as f32 * height);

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
                put(
                    &mut scene,
                    tile,
                    (x + (width - ANSWER * side) / 2.0, y + (height - ANSWER * side) / 2.0),
                    ANSWER * side,
                );
            } else if let Some(colour) = tile.border {
                frame(&mut scene, (x, y), (width, height), colour);
            }
        }
        for pos in reading.doubtful() {
            frame(&mut scene, corner(pos.row, pos.col), (width, height), DOUBT);
        }
        let (scene, zoom) = (scene.scaled(zoom), zoom as usize);
        let size = ((screenshot.width() * zoom) as u32, (screenshot.height() * zoom) as u32);
        let paper = |y: usize, row: &mut [[u8; 4]]| {
            for (x, pixel) in row.iter_mut().enumerate() {
                pixel[..3].copy_from_slice(&screenshot.pixel(x / zoom, y / zoom));
            }
        };
        raster::write(size, paper, |_| Ok(scene.clone()), &self.title, |bytes| check_budget(budget, bytes))
    }
}

fn put(scene: &mut Scene, tile: &Tile, at: Point, side: f32) {
    let mut own = Scene::default();
    own.rect((0.0, 0.0), SIDE, SIDE, tile.fill);
    tile.draw(&mut own, (0.0, 0.0));
    scene.place(own.scaled(side / SIDE), at);
}

fn frame(scene: &mut Scene, (x, y): Point, (width, height): (f32, f32), colour: Colour) {
    let thickness = width.min(height) / 9.0;
    for far in [0.0, 1.0] {
        scene.rect((x, y + far * (height - thickness)), width, thickness, colour);
        scene.rect((x + far * (width - thickness), y), thickness, height, colour);
    }
}
