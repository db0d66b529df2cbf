//! Chooses the float that a component is counted in.

use super::paths::Paths;
use super::weight::{Series, Wide, dot};
use crate::Result;
use crate::budget::Meter;
use crate::search::diagram::{Diagram, Step};

/// Paths counted in the fastest float that holds them.
pub(super) enum FloatPaths {
    Plain(Paths<f64>),
    Wide(Paths<Wide>),
}

impl FloatPaths {
    /// With no more layouts than this, raising an outside weight to the least float changes no odds.
    const MOST_PLAIN: f64 = 1e280;

    pub(super) fn count(diagram: &Diagram, by_number: bool, meter: &mut Meter) -> Result<Self> {
        let plain = Paths::<f64>::count(diagram, by_number, true, meter)?;
        if plain.layouts.weights.iter().sum::<f64>() < Self::MOST_PLAIN {
            return Ok(Self::Plain(plain));
        }
        plain.discard(meter);
        Paths::count(diagram, by_number, true, meter).map(Self::Wide)
    }

    pub(super) fn layouts(&self) -> Series<Wide> {
        match self {
            Self::Plain(Paths { layouts, .. }) => {
                Series { least: layouts.least, weights: layouts.weights.iter().map(|&n| n.into()).collect() }
            }
            Self::Wide(paths) => paths.layouts.clone(),
        }
    }

    pub(super) fn chances(
        self,
        diagram: &Diagram,
        outside: Vec<Wide>,
        meter: &mut Meter,
        found: impl FnMut(&Step, f64),
    ) -> Result<()> {
        let own = self.layouts().weights;
        match self {
            Self::Plain(paths) => {
                // Scaled so that all layouts weigh 1 together. The backward pass multiplies only by whole
                // numbers, so no weight that is above zero here can underflow there.
                let whole = dot(&own, &outside);
                let scaled =
                    |(own, outside): (Wide, Wide)| if own.is_zero() { 0.0 } else { outside.share_of(whole) };
                paths.chances(diagram, own.into_iter().zip(outside).map(scaled).collect(), meter, found)
            }
            Self::Wide(paths) => paths.chances(diagram, outside, meter, found),
        }
    }
}
