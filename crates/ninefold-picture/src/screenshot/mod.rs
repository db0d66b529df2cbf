//! Reads a game or a puzzle from a screenshot or a photograph: pixels in, a record out.
//!
//! | Step | Files |
//! |---|---|
//! | Find where edges repeat, and grow that into a grid | `plane`, `period`, `lattice`, `outline`, `locate`, `border` |
//! | Or follow a grid that is turned or bent, and straighten it | `photo` |
//! | See what each cell looks like | `patch`, `glyph`, `network`, `face`, `cell`, `light`, `hidden` |
//! | Let the rules say what the looks mean, and check them | `board`, `cover`, `mines`, `lost`, `mosaic`, `pencil`, `draft` |
//! | Tell whether the board is whole | `beyond`, `extent` |
//! | Add the total and the doubts | `counter`, `caption`, `total`, `reading` |
//! | Keep the whole grids, in the order of reading | `grids` |

mod beyond;
mod board;
mod border;
mod caption;
mod cell;
mod counter;
mod cover;
mod draft;
mod extent;
mod face;
mod glyph;
mod grids;
mod hidden;
mod lattice;
mod light;
mod locate;
mod lost;
mod mines;
mod mosaic;
mod network;
mod outline;
mod patch;
mod pencil;
mod period;
mod photo;
mod plane;
mod reading;
mod total;

use std::cell::LazyCell;
use std::fmt;

use ninefold::Rules;
use ninefold::format::ReadOptions;

use self::board::{Board, Source};
use self::grids::{Grids, in_order};
pub use self::reading::Reading;
use crate::error::check_rgba;
use crate::{Error, Result};

/// How many of a picture's grids are looked into for a first board, since the largest may be a spreadsheet's.
const GRIDS_TRIED: usize = 4;
/// A picture with more pixels than this and no flat colours is first taken for a photograph.
const SCREEN: usize = 2_100_000;

/// A picture in colour that shows a game of Minesweeper or a Mosaic, at any scale and among anything else: a
/// screenshot, or a photograph of paper or of a screen.
///
/// ```
/// use ninefold::format::ReadOptions;
/// use ninefold::{Budget, Grid, Puzzle, Rules};
/// use ninefold_picture::{Figure, Screenshot};
///
/// let puzzle = Puzzle::new(Rules::Mosaic, Grid::from_rows(["4..0", ".9..", "...3", "2..."])?)?;
/// let file = Figure::puzzle(&puzzle).to_png(&Budget::default())?;
/// let reading = Screenshot::decode(&file)?.read(&ReadOptions { rules: Some(Rules::Mosaic), ..Default::default() })?;
/// assert_eq!(reading.puzzle(), &puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) rgb: Vec<u8>,
}

impl Screenshot {
    /// From red, green, blue and alpha bytes, row by row, not premultiplied. They are laid on white.
    ///
    /// # Errors
    /// [`Error::TooLarge`] past the limit, and [`Error::Invalid`] unless there are four bytes a pixel.
    pub fn from_rgba(width: usize, height: usize, rgba: &[u8]) -> Result<Self> {
        check_rgba(width, height, rgba)?;
        let mut rgb = vec![0; 3 * width * height];
        for (pixel, &[red, green, blue, alpha]) in rgb.as_chunks_mut().0.iter_mut().zip(rgba.as_chunks().0) {
            let on_white = |value: u8| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8;
            *pixel = [red, green, blue].map(on_white);
        }
        Ok(Self { width, height, rgb })
    }

    /// Finds the grid and reads it. Of the options it takes the `rules`, `whole`, and `mines`, which comes before
    /// any counter, and like one speaks for a Minesweeper. Of several grids it gives the first, or the one that
    /// `reading` names.
    ///
    /// # Errors
    /// [`Error::NoGrid`] if it shows no game or puzzle, [`Error::NeedsRules`] if none are given and both
    /// kinds fit, and [`Error::Invalid`] for rules that no game has, or a grid that is not there.
    pub fn read(&self, options: &ReadOptions) -> Result<Reading> {
        self.read_all(options)?.into_iter().next().ok_or(Error::NoGrid)
    }

    /// As [`read`](Self::read), but gives every grid, in the order of reading, unless the options name one.
    ///
    /// # Errors
    /// Likewise.
    pub fn read_all(&self, options: &ReadOptions) -> Result<Vec<Reading>> {
        check_rules(options)?;
        let upright = LazyCell::new(|| self.read_upright(options));
        let doubts = |grids: &[Reading]| {
            grids.iter().map(|grid| grid.doubtful().len() + 4 * grid.cut().len()).sum::<usize>()
        };
        let is_drawn = self.has_flat_colours();
        // A page may have a second puzzle that lies less straight than the first, but a screen has one game.
        let is_plain = |grids: &Vec<Reading>| {
            doubts(&grids[..1]) == 0 && (is_drawn || grids[0].puzzle().rules() == Rules::Mines)
        };
        let is_likely_upright = is_drawn || self.pixels().len() <= SCREEN;
        let found = match is_likely_upright && upright.as_ref().is_ok_and(is_plain) {
            true => upright.clone(),
            false => match photo::read(self, options) {
                photo::Found { grids, is_askew: true } => grids,
                // A grid that lies straight is read from its own pixels, unless a camera has spoilt them.
                photo::Found { grids, .. } => match (&*upright, grids) {
                    (Ok(own), Ok(grids)) if !is_drawn && doubts(&grids) < doubts(own) => Ok(grids),
                    (Err(Error::NoGrid), grids) => grids,
                    (own, _) => own.clone(),
                },
            },
        };
        let mut grids = in_order(found?);
        if grids.len() > 1 {
            (1..).zip(&mut grids).for_each(|(number, grid)| grid.number = Some(number));
        }
        let Some(number) = options.reading else { return Ok(grids) };
        match grids.len() {
            count if (1..=count).contains(&number) => Ok(vec![grids.swap_remove(number - 1)]),
            count => Err(Error::Invalid(format!("there is no grid {number}: the picture has {count}"))),
        }
    }

    /// Reads the grid that has these outer corners, as `[x, y]` in pixels, in their order around it. They need be right
    /// only to a third of a cell. The grid is taken as whole.
    ///
    /// # Errors
    /// As [`read`](Self::read), and [`Error::Invalid`] for corners that enclose nothing or cross over.
    pub fn read_within(&self, corners: [[f32; 2]; 4], options: &ReadOptions) -> Result<Reading> {
        check_rules(options)?;
        photo::read_within(self, corners, &ReadOptions { whole: true, ..options.clone() })
    }

    fn read_upright(&self, options: &ReadOptions) -> Result<Vec<Reading>> {
        let (levels, mut grids) = (plane::pyramid(self, 1), Grids::new(options));
        for (tried, found) in locate::grids(&levels).into_iter().enumerate() {
            let [across, down] = lattice::scaled(found.lattice, levels[found.level].scale);
            let middle = [across, down].map(|axis| (axis.start + axis.end()) / 2.0);
            if (tried < GRIDS_TRIED || !grids.is_empty())
                && grids.has_room(middle, across.pitch)
                && let Some(board) =
                    Board::at(self, &levels, (found.level, found.lattice), Source::Screenshot)
            {
                grids.add(board, &|point| point)?;
            }
        }
        grids.finish()
    }

    /// Whether much of it is exactly one colour for a stretch, as a camera's pictures are not.
    fn has_flat_colours(&self) -> bool {
        let rows = self.pixels().chunks_exact(self.width.max(1)).step_by(1 + self.height / 200);
        let (mut flat, mut all) = (0, 0);
        for stretch in rows.flat_map(|row| row.as_chunks::<12>().0) {
            (flat, all) = (flat + usize::from(stretch.iter().all(|pixel| *pixel == stretch[0])), all + 1);
        }
        5 * flat >= all
    }

    fn pixels(&self) -> &[[u8; 3]] {
        self.rgb.as_chunks().0
    }

    pub(crate) fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels()[y * self.width + x]
    }
}

fn check_rules(options: &ReadOptions) -> Result<()> {
    match options.rules {
        Some(Rules::Mines | Rules::Mosaic) | None => Ok(()),
        Some(rules) => {
            Err(Error::Invalid(format!("a screenshot is read under mines or mosaic rules, not {rules}")))
        }
    }
}

impl fmt::Debug for Screenshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screenshot")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}
