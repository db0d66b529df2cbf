//! How hard to think about a guess.

/// How much work a [`guess`](crate::report::guess()) may do. It is counted in steps, not in time, so an effort gives
/// the same answer on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum Effort {
    /// Weighs a few clicks by the numbers that they may show.
    Quick,
    /// Weighs every promising click, and follows play on from the closest.
    #[default]
    Normal,
    /// Follows play further, and searches larger endgames exactly.
    Deep,
}

/// What an effort allows.
pub(super) struct Allowance {
    /// The most layouts of a region on which an exact search is tried, and the work that it may take.
    pub(super) layouts: f64,
    pub(super) search_work: u64,
    /// How far to look ahead otherwise, and the work that this may take.
    pub(super) look: Lookahead,
    pub(super) ahead_work: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lookahead {
    /// How many clicks are weighed.
    pub(super) clicks: usize,
    /// How many of those that score within `margin` of the best are weighed again, and with what search weight (see
    /// `Prospect::loss`).
    pub(super) finalists: usize,
    pub(super) margin: f64,
    pub(super) search_weight: f64,
    /// About the most positions that this counts.
    positions: u64,
}

impl Lookahead {
    const NONE: Self = Self { clicks: 0, finalists: 0, margin: 0.0, search_weight: 0.0, positions: 0 };
    const QUICK: Self = Self { clicks: 6, positions: 30, ..Self::NONE };
    const NORMAL: Self =
        Self { clicks: 12, finalists: 4, margin: 0.02, search_weight: 670.0, positions: 400 };
    const DEEP: Self =
        Self { clicks: 40, finalists: 6, margin: 0.03, search_weight: 10_000.0, positions: 6000 };

    /// This, or the furthest that needs no more than so many positions.
    pub(super) fn within(self, positions: u64) -> Self {
        let fits = |look: &Self| look.positions <= positions.min(self.positions);
        [Self::DEEP, Self::NORMAL, Self::QUICK].into_iter().find(fits).unwrap_or(Self::NONE)
    }
}

impl Effort {
    pub(super) fn allowance(self) -> Allowance {
        let (layouts, search_work, look, ahead_work) = match self {
            Self::Quick => (0.0, 0, Lookahead::QUICK, 500_000),
            Self::Normal => (0.0, 0, Lookahead::NORMAL, 10_000_000),
            Self::Deep => (4000.0, 20_000_000, Lookahead::DEEP, 150_000_000),
        };
        Allowance { layouts, search_work, look, ahead_work }
    }
}

crate::base::model::named_variants!(Effort, "effort");
