//! The size of a page.

use std::str::FromStr;

use crate::Error;

const MILLIMETRE: f64 = 1000.0;
const INCH: f64 = 25_400.0;
/// From a pocket card to a poster, in micrometres.
const SIDES: std::ops::RangeInclusive<f64> = 50.0 * MILLIMETRE..=2000.0 * MILLIMETRE;

/// The size of a page. It parses from `a4`, `a5`, `letter`, or a width and a height with their unit.
///
/// ```
/// use ninefold_picture::Paper;
///
/// assert_eq!("A5".parse(), Ok(Paper::A5));
/// assert_eq!("6x9in".parse::<Paper>()?, "152.4 × 228.6 mm".parse()?);
/// # Ok::<(), ninefold_picture::Error>(())
/// ```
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
    /// Any size with sides from 50 mm to 2 m.
    #[non_exhaustive]
    Trim {
        /// In micrometres.
        width: u32,
        /// In micrometres.
        height: u32,
    },
}

impl Paper {
    /// The width and the height, in points.
    pub(crate) fn size(self) -> (f32, f32) {
        let points = |length: u32| (f64::from(length) / INCH * 7200.0).round() as f32 / 100.0;
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
            Self::A5 => (419.53, 595.28),
            Self::Trim { width, height } => (points(width), points(height)),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_lowercase();
        match &*text {
            "a4" => return Ok(Self::A4),
            "a5" => return Ok(Self::A5),
            "letter" => return Ok(Self::Letter),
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
                Ok(Self::Trim { width: width as u32, height: height as u32 })
            }
            Some(_) => Err(Error::Invalid("each side of the paper must be from 50 mm to 2000 mm".into())),
            None => Err(Error::Invalid(
                "expected a4, a5, letter, or a width and a height such as 170x240mm or 6x9in".into(),
            )),
        }
    }
}
