//! Pictures in, and SVG, PNG and PDF out, for [`ninefold`] puzzles. Bytes in, bytes out: the crate opens no
//! file, needs no installed font, and gives the same output for the same input.
//!
//! A [`Picture`] becomes a layout to hide in a puzzle. A [`Figure`] is a puzzle, a solution, a layout, a
//! hint or a heat map, ready to draw. A [`Screenshot`] of a game is read as its position.
//!
//! ```
//! use ninefold::{Budget, Puzzle, Rules};
//! use ninefold_picture::{Figure, Picture, Sampling};
//!
//! let (black, white) = ([0, 0, 0, 255], [255; 4]);
//! let layout = Picture::from_rgba(3, 1, [black, white, black].as_flattened())?.to_layout(&Sampling::default())?;
//! assert_eq!(layout.to_rows(), ["X.X"]);
//!
//! let puzzle = Puzzle::new(Rules::Mosaic, ninefold::count(&layout, Rules::Mosaic))?;
//! assert!(Figure::puzzle(&puzzle).with_title("Eyes").to_svg(&Budget::default())?.contains(">Eyes</text>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature (each on by default) | Adds |
//! |---|---|
//! | `decode` | `Picture::decode`, `Picture::read` and `Screenshot::decode` |
//! | `png` | `Figure::to_png` |
//! | `pdf` | `pdf`, `Book`, `Font` and `Paper` |

// What only a missing feature uses is left to the linker.
#![cfg_attr(not(all(feature = "png", feature = "pdf")), allow(dead_code, unused_imports))]

#[cfg(feature = "pdf")]
mod book;
mod chart;
mod error;
mod figure;
mod font;
#[cfg(feature = "pdf")]
mod pdf;
mod picture;
#[cfg(feature = "png")]
mod raster;
mod scene;
mod screenshot;
mod sort;
mod svg;

#[cfg(feature = "pdf")]
pub use book::{
    Book, BookRequest, Difficulties, Entry, Printed, PuzzleOrder, Sample, Wording, too_small_to_print,
};
pub use chart::summary_chart;
pub use error::{Error, Result};
pub use figure::Figure;
#[cfg(feature = "pdf")]
pub use font::Font;
pub use font::missing_note;
#[cfg(feature = "pdf")]
pub use pdf::{Paper, pdf};
pub use picture::{Method, Picture, Sampling, is_picture};
pub use screenshot::{Reading, Screenshot};
