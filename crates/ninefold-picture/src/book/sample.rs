//! A picture as a book takes it: its cells, and what they lose of it.

use ninefold::{Grid, Layout, Size};

use super::BookRequest;
use crate::picture::{Edges, fitted, rows_for};
use crate::scene::Colour;
use crate::{Error, Figure, Picture, Result, Sampling};

/// A picture with no longer side is pixel art, and keeps its size.
const PIXEL_ART: usize = 50;
/// The cells along the longer side of any other.
const USUAL_SIDE: usize = 25;
/// The percentage of its edges that a picture should keep.
pub(super) const ENOUGH: usize = 90;
/// The widths that are tried for one that keeps less.
pub(super) const WIDTHS: [usize; 11] = [10, 15, 20, 25, 30, 35, 40, 50, 60, 80, 100];
/// The pixels along the longer side of a picture on a proof sheet.
const THUMBNAIL: usize = 200;

/// The cells of a picture, ready to become an [`Entry`](super::Entry).
#[derive(Clone, Debug)]
pub struct Sample {
    pub(super) cells: Layout,
    pub(super) source: Source,
}

/// What is remembered of a picture.
#[derive(Clone, Debug)]
pub(super) struct Source {
    /// The percentage of its edges that its cells show.
    pub(super) kept: usize,
    /// For a proof sheet: the picture, and the least width that keeps enough if this does not.
    pub(super) proof: Option<(Grid<Colour>, Option<usize>)>,
}

impl BookRequest {
    /// The cells that a picture has in the book.
    ///
    /// # Errors
    /// Those of [`Picture::to_layout`], [`Error::TooLarge`] if they cannot be drawn, and [`Error::OneColour`].
    pub fn sample(&self, picture: &Picture) -> Result<Sample> {
        let (cells, kept) = self.sample_at(picture, self.sampling.size)?;
        if [0, cells.cells().len()].contains(&cells.total()) {
            return Err(Error::OneColour);
        }
        let proof = self.proof.then(|| {
            let own = if let Some(Size::Width(width)) = self.sampling.size { width } else { cells.cols() };
            let keeps = |&width: &usize| {
                self.sample_at(picture, Some(Size::Width(width))).is_ok_and(|it| it.1 >= ENOUGH)
            };
            (
                picture.thumbnail(THUMBNAIL),
                WIDTHS.into_iter().filter(|&width| kept < ENOUGH && width > own).find(keeps),
            )
        });
        Ok(Sample { cells, source: Source { kept, proof } })
    }

    fn sample_at(&self, picture: &Picture, size: Option<Size>) -> Result<(Layout, usize)> {
        let shape = || picture.shape(self.sampling.method);
        let (rows, cols) = match size {
            None => picture.pixel_art(PIXEL_ART).unwrap_or_else(|| fitted(shape(), USUAL_SIDE)),
            Some(Size::Shape(rows, cols)) => (rows, cols),
            Some(Size::Width(cols)) => {
                let (whole, art) =
                    (rows_for((picture.height(), picture.width()), cols), picture.pixel_art(PIXEL_ART));
                // Cropping leaves a grid no taller than the picture's own, or than a page of that width holds.
                let (shape, most) = (shape(), whole.max(cols.saturating_mul(4) / 3));
                match rows_for(shape, cols) {
                    _ if art.is_some_and(|(_, across)| cols.is_multiple_of(across)) => (whole, cols),
                    rows if rows > most => fitted(shape, most),
                    rows => (rows, cols),
                }
            }
        };
        Figure::check_size(rows, cols)?;
        let sampling = Sampling { size: Some(Size::Shape(rows, cols)), ..self.sampling };
        let (framed, rows, cols) = sampling.frame(picture)?;
        let cells = sampling.cells(&framed, rows, cols);
        let kept = Edges::of(&framed).kept_by(&cells);
        Ok((cells, kept))
    }
}
