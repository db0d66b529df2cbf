//! From pixels to a layout. All arithmetic is on integers, so every platform makes the same layout.

mod artwork;
mod auto;
mod colour;
#[cfg(feature = "decode")]
mod decode;
mod edges;
mod enlarged;
mod margins;
mod method;
mod photo;
#[cfg(feature = "decode")]
mod read;
mod sampling;
mod scale;
pub(crate) mod shapes;
mod signature;
mod strokes;
mod threshold;

use std::fmt;

use ninefold::{Grid, Layout};

use crate::Result;
use crate::error::check_rgba;
use colour::Colour;
pub(crate) use edges::Edges;
pub use method::Method;
pub use sampling::Sampling;
pub(crate) use sampling::{fitted, rows_for};
use scale::Tone;
pub use signature::is_picture;

/// A drawing with no pixel darker than this, on a clear background, was made for dark paper.
const PALE: u8 = 192;

/// The pixels of a picture, laid on white paper.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    height: usize,
    /// A drawing that would vanish, being all pale on a transparent background, has that of its silhouette.
    brightness: Vec<u8>,
    /// Empty if the brightness says it all.
    colours: Vec<Colour>,
    /// The rows and columns of pixel art that was saved enlarged.
    blocks: Option<(usize, usize)>,
    /// Whether its pixels were given as cells.
    is_layout: bool,
    /// The paper that was cut away around it.
    cropped_from: Option<Colour>,
}

impl Picture {
    /// Black on white, a pixel for each cell.
    pub fn from_layout(layout: &Layout) -> Self {
        let brightness = layout.cells().iter().map(|&filled| if filled { 0 } else { 255 }).collect();
        Self { is_layout: true, ..Self::new(layout.cols(), layout.rows(), brightness, Vec::new()) }
    }

    fn new(width: usize, height: usize, brightness: Vec<u8>, colours: Vec<Colour>) -> Self {
        Self { width, height, brightness, colours, blocks: None, is_layout: false, cropped_from: None }
    }

    /// From red, green, blue and alpha bytes, row by row, not premultiplied.
    ///
    /// # Errors
    /// [`TooLarge`](crate::Error::TooLarge) past the limit, and [`Invalid`](crate::Error::Invalid) unless there are four bytes a pixel.
    pub fn from_rgba(width: usize, height: usize, rgba: &[u8]) -> Result<Self> {
        check_rgba(width, height, rgba)?;
        Ok(Self::from_pixels(width, height, rgba.as_chunks().0.iter().copied()))
    }

    fn from_pixels(width: usize, height: usize, pixels: impl Iterator<Item = [u8; 4]>) -> Self {
        let mut colours = Vec::with_capacity(width * height);
        colours.extend(pixels.map(Colour::over_white));
        let mut brightness = Vec::from_iter(colours.iter().map(|colour| colour.brightness()));
        let clear = colours.iter().filter(|&&colour| colour == Colour::CLEAR).count();
        // Rounded corners alone do not make a background.
        if clear > brightness.len() / 8 && brightness.iter().all(|&value| value >= PALE) {
            brightness.iter_mut().zip(&colours).for_each(|(value, colour)| *value = 255 - colour.0[3]);
        } else if colours.iter().all(|&colour| colour == Colour::grey(colour.0[0])) {
            colours = Vec::new();
        }
        let picture = Self::new(width, height, brightness, colours);
        Self { blocks: enlarged::blocks(&picture), ..picture }
    }

    /// The pixels at these rows and columns.
    fn picked(&self, ys: &[usize], xs: &[usize]) -> Self {
        let (mut brightness, mut colours) = (Vec::new(), Vec::new());
        for start in ys.iter().map(|y| y * self.width) {
            brightness.extend(xs.iter().map(|x| self.brightness[start + x]));
            colours.extend(xs.iter().map_while(|x| self.colours.get(start + x).copied()));
        }
        Self::new(xs.len(), ys.len(), brightness, colours)
    }

    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The rows and columns that it has with no size given: of its pixels, or of the blocks of enlarged pixel art.
    pub fn own_size(&self) -> (usize, usize) {
        self.blocks.unwrap_or((self.height, self.width))
    }

    /// The rows and columns of a layout, of a picture with at most `most` pixels a side, or of enlarged pixel art with
    /// twice that.
    pub(crate) fn pixel_art(&self, most: usize) -> Option<(usize, usize)> {
        let own =
            (self.is_layout || self.width.max(self.height) <= most).then_some((self.height, self.width));
        self.blocks.filter(|&(rows, cols)| rows.max(cols) <= 2 * most).or(own)
    }

    /// The height and width of what `method` samples.
    pub(crate) fn shape(&self, method: Method) -> (usize, usize) {
        let subject = (method == Method::Auto).then(|| self.subject()).flatten();
        subject.map_or((self.height, self.width), |[ys, xs]| (ys.len(), xs.len()))
    }

    /// The picture as filled and empty cells.
    ///
    /// # Errors
    /// [`Invalid`](crate::Error::Invalid) if the picture or the size is empty, the layout would pass 2^24 cells
    /// (or 2^20, by a method other than auto or plain), or the method takes no threshold and has one.
    pub fn to_layout(&self, sampling: &Sampling) -> Result<Layout> {
        let (picture, rows, cols) = sampling.frame(self)?;
        Ok(sampling.cells(&picture, rows, cols))
    }

    /// The method that `sampling` comes to for this picture, which is never auto.
    ///
    /// # Errors
    /// Those of [`Picture::to_layout`].
    pub fn method(&self, sampling: &Sampling) -> Result<Method> {
        let (picture, rows, cols) = sampling.frame(self)?;
        Ok(match sampling.method {
            Method::Auto => auto::choose(&picture, rows, cols, sampling.threshold).0,
            method => method,
        })
    }

    fn cells(&self, method: Method, rows: usize, cols: usize, threshold: Option<u8>) -> Layout {
        match method {
            Method::Auto => auto::choose(self, rows, cols, threshold).1,
            Method::Strokes if !self.is_resolved_by(rows, cols) => {
                strokes::layout(self, rows, cols, threshold)
            }
            Method::Plain | Method::Strokes => {
                let tones = self.tones(rows, cols);
                let automatic = || threshold::automatic(&self.brightness, tones.cells());
                let cut = threshold.map_or_else(automatic, scale::tone);
                tones.map(|&tone| tone < cut)
            }
            Method::Artwork => artwork::layout(self, rows, cols),
            Method::Photo => photo::local_contrast(self, rows, cols),
            Method::Outline => photo::outline(self, rows, cols),
            Method::Silhouette => photo::silhouette(self, rows, cols),
        }
    }

    fn colour(&self, index: usize) -> Colour {
        self.colours.get(index).copied().unwrap_or_else(|| Colour::grey(self.brightness[index]))
    }

    fn has_hue(&self) -> bool {
        let is_grey = |colour: &Colour| colour.0[..3].iter().all(|value| value.abs_diff(colour.0[1]) < 24);
        !self.colours.iter().all(is_grey)
    }

    /// The mean brightness under each cell.
    fn tones(&self, rows: usize, cols: usize) -> Grid<Tone> {
        scale::means(self, rows, cols, |at| self.brightness[at])
    }

    /// The mean colour under each cell. Of a large picture, a few pixels a side are enough for each.
    fn colours(&self, rows: usize, cols: usize) -> Grid<Colour> {
        const ENOUGH: usize = 6;
        if self.height / rows >= 2 * ENOUGH && self.width / cols >= 2 * ENOUGH {
            let [ys, xs] = [(rows, self.height), (cols, self.width)]
                .map(|(cells, length)| enlarged::middles(ENOUGH * cells, length));
            return self.picked(&ys, &xs).colours(rows, cols);
        }
        let channels =
            [0, 1, 2, 3].map(|channel| scale::means(self, rows, cols, |at| self.colour(at).0[channel]));
        Grid::from_fn(rows, cols, |pos| Colour(channels.each_ref().map(|means| (means[pos] >> 8) as u8)))
    }

    /// Red, green and blue, with at most `side` pixels along the longer side.
    pub(crate) fn thumbnail(&self, side: usize) -> Grid<[u8; 3]> {
        let (rows, cols) = fitted((self.height, self.width), side.min(self.width.max(self.height)));
        // What is clear is a light grey, on which a white subject shows.
        let shade = |Colour([red, green, blue, alpha])| {
            [red, green, blue].map(|it| it.saturating_sub((255 - alpha) / 9))
        };
        self.colours(rows, cols).map(|&colour| shade(colour))
    }

    /// The threshold that comes nearest to giving none, at the size in `sampling`.
    ///
    /// # Errors
    /// Those of [`Picture::to_layout`].
    pub fn automatic_threshold(&self, sampling: &Sampling) -> Result<u8> {
        let (picture, rows, cols) = sampling.frame(self)?;
        if self.method(&Sampling { threshold: None, ..*sampling })? == Method::Strokes {
            return Ok(threshold::off_paper(&picture));
        }
        let tones = picture.tones(rows, cols);
        Ok(threshold::whole(threshold::automatic(&picture.brightness, tones.cells()), tones.cells()))
    }

    /// Whether no cell mixes pixels that differ, as in pixel art at any enlargement. Then no line is too thin.
    fn is_resolved_by(&self, rows: usize, cols: usize) -> bool {
        let stays_flat = |length: usize, cells: usize, is_like_last: &dyn Fn(usize) -> bool| {
            cells >= length || (1..length).all(|at| (at * cells).is_multiple_of(length) || is_like_last(at))
        };
        let row = |y: usize| &self.brightness[y * self.width..][..self.width];
        stays_flat(self.height, rows, &|y| row(y) == row(y - 1))
            && stays_flat(self.width, cols, &|x| (0..self.height).all(|y| row(y)[x] == row(y)[x - 1]))
    }

    /// Whether most of the outermost pixels are, and most of those a little further in: a frame is not the paper.
    fn is_paper_darker_than(&self, cut: u8) -> bool {
        let is_dark = |inset| {
            2 * self.ring(inset).filter(|&at| self.brightness[at] < cut).count() > self.ring(inset).count()
        };
        match self.cropped_from {
            Some(paper) => paper.brightness() < cut,
            None => is_dark(0) && is_dark(self.width.min(self.height) / 16),
        }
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
