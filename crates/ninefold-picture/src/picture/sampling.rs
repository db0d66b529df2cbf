//! The request to turn a picture into cells.

use std::borrow::Cow;

use ninefold::{Layout, Limit, Note, NoteKind, Size};
use serde::Deserialize;

use super::enlarged::middles;
use super::{Method, Picture};
use crate::{Error, Result};

/// Methods other than the plain one work on a finer grid, and stop at this many cells.
pub(super) const MOST_REFINED_CELLS: usize = 1 << 20;
/// A picture with a longer side is more likely a photograph than pixel art.
const LONGEST_USUAL_SIDE: usize = 300;
/// Cropping makes a grid at most this many times as tall as it is wide.
const TALLEST: usize = 3;

/// How a [`Picture`] becomes a layout. By default each pixel is a cell, or each block of pixel art that was saved
/// enlarged.
///
/// ```
/// use ninefold::{Layout, Size};
/// use ninefold_picture::{Method, Picture, Sampling};
///
/// // A block, and a line a fifth of a cell wide that hangs from it.
/// let lollipop = Picture::from_layout(&Layout::from_fn(20, 15, |at| at.row < 5 || at.col == 7));
/// let usual = Sampling { size: Some(Size::Width(3)), ..Sampling::default() };
/// assert_eq!(lollipop.to_layout(&usual)?.to_rows(), ["XXX", ".X.", ".X.", ".X."]);
/// let plain = Sampling { method: Method::Plain, ..usual };
/// assert_eq!(lollipop.to_layout(&plain)?.to_rows(), ["XXX", "...", "...", "..."]);
/// # Ok::<(), ninefold_picture::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Sampling {
    /// The size in cells. A width alone keeps the shape of the picture, or of what is left by cropping.
    pub size: Option<Size>,
    /// What to look for in the picture.
    pub method: Method,
    /// Cells darker than this, from 0 for black to 255 for white, are filled. Without it, they are split where dark
    /// and light differ most.
    pub threshold: Option<u8>,
    /// Swaps filled and empty cells.
    pub invert: bool,
}

impl Sampling {
    /// The cells of the picture, if there is one, and the notes on them.
    ///
    /// # Errors
    /// Those of [`Picture::to_layout`], and [`Error::NoPicture`] if there is none for an option other than the size.
    pub fn apply(&self, picture: Option<&Picture>) -> Result<(Option<Layout>, Vec<Note>)> {
        let Some(picture) = picture else {
            let is_size_alone = Self { size: None, ..*self } == Self::default();
            return if is_size_alone { Ok((None, Vec::new())) } else { Err(Error::NoPicture) };
        };
        let (layout, mut notes) = (picture.to_layout(self)?, Vec::new());
        let (rows, cols) = (layout.rows(), layout.cols());
        if [0, rows * cols].contains(&layout.total()) {
            notes.push(Note::new(NoteKind::OneColour, "the picture came out all one colour".into()));
        }
        if self.size.is_none() && rows.max(cols) > LONGEST_USUAL_SIDE {
            let text = format!("each of the picture's {cols}x{rows} pixels becomes a cell");
            notes.push(Note::new(NoteKind::Unscaled, text));
        }
        Ok((Some(layout), notes))
    }

    /// What is sampled of `picture`, and the rows and columns that it gets, if the options allow them.
    pub(crate) fn frame<'a>(&self, picture: &'a Picture) -> Result<(Cow<'a, Picture>, usize, usize)> {
        let whole = (picture.height, picture.width);
        let (rows, cols) = match self.size {
            None => picture.own_size(),
            Some(Size::Width(cols)) => (rows_for(whole, cols), cols),
            Some(Size::Shape(rows, cols)) => (rows, cols),
        };
        self.check(picture, rows, cols)?;
        if picture.blocks == Some((rows, cols)) {
            let blocks = picture.picked(&middles(rows, whole.0), &middles(cols, whole.1));
            return Ok((Cow::Owned(blocks), rows, cols));
        }
        // Cells that are pixels, or whole parts of them, are where the artist put them.
        let is_pixel_art = |(down, across)| rows.is_multiple_of(down) && cols.is_multiple_of(across);
        let is_placed =
            is_pixel_art(picture.own_size()) || (cols < whole.1 && picture.is_resolved_by(rows, cols));
        let crops = self.method == Method::Auto && !is_placed;
        let Some(subject) = crops.then(|| picture.subject()).flatten() else {
            return Ok((Cow::Borrowed(picture), rows, cols));
        };
        let rows = match self.size {
            Some(Size::Width(_)) => {
                rows_for((subject[0].len(), subject[1].len()), cols).min(rows.max(TALLEST * cols))
            }
            _ => rows,
        };
        self.check(picture, rows, cols)?;
        Ok((Cow::Owned(picture.cropped(subject, rows, cols)), rows, cols))
    }

    /// The cells of a picture that has been [framed](Self::frame).
    pub(crate) fn cells(&self, picture: &Picture, rows: usize, cols: usize) -> Layout {
        let layout = picture.cells(self.method, rows, cols, self.threshold);
        if self.invert { super::shapes::negative(&layout) } else { layout }
    }

    fn check(&self, &Picture { width, height, .. }: &Picture, rows: usize, cols: usize) -> Result<()> {
        let (cells, method, limit) = (rows.saturating_mul(cols), self.method, Limit::SearchCells);
        let smaller = "scale the picture to a smaller size";
        Err(Error::Invalid(if cells == 0 || width * height == 0 {
            "a picture and its size need at least one row and one column".into()
        } else if cells as u64 > limit.max() {
            format!("a grid of {cols}×{rows} is past the limit of {limit}; {smaller}")
        } else if self.threshold.is_some() && !method.takes_threshold() {
            format!("{method} sampling takes no threshold")
        } else if cells > MOST_REFINED_CELLS && !matches!(method, Method::Auto | Method::Plain) {
            format!("{method} sampling makes at most 2^20 cells; {smaller}")
        } else {
            return Ok(());
        }))
    }
}

/// The rows that keep a shape.
pub(crate) fn rows_for((height, width): (usize, usize), cols: usize) -> usize {
    (height.saturating_mul(cols).saturating_add(width / 2) / width.max(1)).max(1)
}

/// The rows and columns of a shape that has `side` cells along its longer side.
pub(crate) fn fitted((height, width): (usize, usize), side: usize) -> (usize, usize) {
    (rows_for((height, height.max(width)), side), rows_for((width, height.max(width)), side))
}
