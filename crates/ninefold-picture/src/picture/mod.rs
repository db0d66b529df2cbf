//! From pixels to a layout. All arithmetic is on integers, so every platform makes the same layout.

#[cfg(feature = "decode")]
mod decode;
mod scale;
mod signature;
mod threshold;

use std::fmt;

use ninefold::{Grid, Layout, Limit};

use crate::error::check_pixels;
use crate::{Error, Result};
pub use signature::is_picture;

/// A drawing with no pixel darker than this, on a clear background, was made for dark paper.
const PALE: u8 = 192;

/// The brightness of each pixel of a picture laid on white paper.
///
/// A drawing that would vanish there, being all pale on a transparent background, is taken by its
/// silhouette.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    height: usize,
    brightness: Vec<u8>,
}

/// How a [`Picture`] becomes a layout. By default each pixel is a cell, and the darker ones are filled.
///
/// ```
/// use ninefold::Layout;
/// use ninefold_picture::{Picture, Sampling};
///
/// let picture = Picture::from_layout(&Layout::from_rows(["XX..", "XX.."])?);
/// assert_eq!(picture.to_layout(&Sampling::default().with_size(1, 2).inverted())?.to_rows(), [".X"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    size: Option<(usize, usize)>,
    threshold: Option<u8>,
    inverted: bool,
}

impl Sampling {
    /// Stretches the picture over this many cells; each takes the mean of the area it covers.
    #[must_use]
    pub fn with_size(self, rows: usize, cols: usize) -> Self {
        Self { size: Some((rows, cols)), ..self }
    }

    /// Fills the cells whose brightness, from 0 for black to 255 for white, is below `threshold`. Without
    /// one, the cells are split where dark and light differ most.
    #[must_use]
    pub fn with_threshold(self, threshold: u8) -> Self {
        Self { threshold: Some(threshold), ..self }
    }

    /// Swaps filled and empty cells.
    #[must_use]
    pub fn inverted(self) -> Self {
        Self { inverted: !self.inverted, ..self }
    }
}

impl Picture {
    /// Black on white, a pixel for each cell.
    pub fn from_layout(layout: &Layout) -> Self {
        let brightness = layout.cells().iter().map(|&filled| if filled { 0 } else { 255 }).collect();
        Self { width: layout.cols(), height: layout.rows(), brightness }
    }

    /// From red, green, blue and alpha bytes, row by row, not premultiplied.
    ///
    /// # Errors
    /// [`Error::TooLarge`] past the limit, and [`Error::Invalid`] unless there are four bytes a pixel.
    pub fn from_rgba(width: usize, height: usize, rgba: &[u8]) -> Result<Self> {
        check_pixels(width as u64, height as u64)?;
        if rgba.len() != width * height * 4 {
            let found = rgba.len();
            return Err(Error::Invalid(format!(
                "{found} bytes do not make {width}×{height} pixels of four bytes"
            )));
        }
        Ok(Self::from_pixels(width, height, rgba.as_chunks().0.iter().copied()))
    }

    fn from_pixels(width: usize, height: usize, pixels: impl Iterator<Item = [u8; 4]> + Clone) -> Self {
        let mut clear = 0;
        let mut brightness = Vec::with_capacity(width * height);
        brightness.extend(pixels.clone().map(|pixel| {
            let [red, green, blue, alpha] = pixel.map(u32::from);
            clear += usize::from(alpha == 0);
            let luma = (299 * red + 587 * green + 114 * blue + 500) / 1000;
            (255 - ((255 - luma) * alpha + 127) / 255) as u8
        }));
        // Rounded corners alone do not make a background.
        if clear > brightness.len() / 8 && brightness.iter().all(|&value| value >= PALE) {
            brightness.iter_mut().zip(pixels).for_each(|(value, [.., alpha])| *value = 255 - alpha);
        }
        Self { width, height, brightness }
    }

    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The picture as filled and empty cells.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the picture or the size is empty, or the layout would pass
    /// [`Limit::SearchCells`].
    pub fn to_layout(&self, sampling: &Sampling) -> Result<Layout> {
        let (rows, cols) = self.checked_size(sampling)?;
        let tones = scale::means(self, rows, cols);
        let cut =
            sampling.threshold.map_or_else(|| threshold::automatic(&self.brightness, &tones), scale::tone);
        let cells = tones.iter().map(|&tone| (tone < cut) != sampling.inverted).collect();
        Grid::from_cells(rows, cols, cells).map_err(|error| Error::Invalid(error.to_string()))
    }

    /// The threshold that comes nearest to giving none, at the size in `sampling`.
    ///
    /// # Errors
    /// Those of [`Picture::to_layout`].
    pub fn automatic_threshold(&self, sampling: &Sampling) -> Result<u8> {
        let (rows, cols) = self.checked_size(sampling)?;
        let tones = scale::means(self, rows, cols);
        Ok(threshold::whole(threshold::automatic(&self.brightness, &tones), &tones))
    }

    fn checked_size(&self, sampling: &Sampling) -> Result<(usize, usize)> {
        let (rows, cols) = sampling.size.unwrap_or((self.height, self.width));
        if self.brightness.is_empty() || rows == 0 || cols == 0 {
            return Err(Error::Invalid(
                "a picture and its size need at least one row and one column".to_owned(),
            ));
        }
        let limit = Limit::SearchCells;
        if (rows as u64).saturating_mul(cols as u64) > limit.max() {
            return Err(Error::Invalid(format!(
                "a grid of {cols}×{rows} is past the limit of {limit}; scale the picture to a smaller size"
            )));
        }
        Ok((rows, cols))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}
