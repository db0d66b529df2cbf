//! The size of a page.

use std::str::FromStr;

use crate::Error;

const MILLIMETRE: f64 = 1000.0;
const INCH: f64 = 25_400.0;
/// From a pocket card to a poster, in micrometres.
const SIDES: std::ops::RangeInclusive<f64> = 50.0 * MILLIMETRE..=2000.0 * MILLIMETRE;

/// A common size of paper. [`PageSize`] has any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8½ × 11 inches.
    Letter,
    /// 148 × 210 mm.
    A5,
}

/// The size of a page: a [`Paper`], or a trim size with sides from 50 mm to 2 m. It parses from `a4`, `a5`,
/// `letter`, or a width and a height with their unit.
///
/// ```
/// use ninefold_picture::{PageSize, Paper};
///
/// assert_eq!("A5".parse(), Ok(PageSize::from(Paper::A5)));
/// assert_eq!("6x9in".parse::<PageSize>()?, "152.4 × 228.6 mm".parse()?);
/// # Ok::<(), ninefold_picture::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSize {
    /// The width and the height.
    pub(crate) points: (f32, f32),
}

impl From<Paper> for PageSize {
    fn from(paper: Paper) -> Self {
        let points = match paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
            Paper::A5 => (419.53, 595.28),
        };
        Self { points }
    }
}

impl FromStr for PageSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_lowercase();
        match &*text {
            "a4" => return Ok(Paper::A4.into()),
            "a5" => return Ok(Paper::A5.into()),
            "letter" => return Ok(Paper::Letter.into()),
            _ => {}
        }
        let sides =
            [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", INCH)].iter().find_map(|(name, unit)| {
                let (width, height) = text.strip_suffix(name)?.split_once(['x', '×'])?;
                let length =
                    |side: &str| side.trim().parse::<f64>().ok().map(|length| (length * unit).round());
                length(width).zip(length(height))
            });
        match sides {
            Some((width, height)) if SIDES.contains(&width) && SIDES.contains(&height) => {
                let points = |length: f64| (length / INCH * 7200.0).round() as f32 / 100.0;
                Ok(Self { points: (points(width), points(height)) })
            }
            Some(_) => Err(Error::Invalid("each side of the paper must be from 50 mm to 2000 mm".into())),
            None => Err(Error::Invalid(
                "expected a4, a5, letter, or a width and a height such as 170x240mm or 6x9in".into(),
            )),
        }
    }
}
