//! The ways of turning pixels into cells.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, VariantArray};

use crate::Error;

/// What a [`Sampling`](super::Sampling) looks for. It serialises, displays and parses as its [name](Self::name).
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
    EnumMessage,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Method {
    /// Crops empty margins; then plain, or another where that would lose much
    #[default]
    Auto,
    /// Dark cells: for pixel art and bold shapes
    Plain,
    /// Thin lines stay unbroken: for drawings
    Strokes,
    /// The outline, the edges between colours and the dark areas: for clip art
    Artwork,
    /// Detail in both light and shade: for photographs
    Photo,
    /// Only the edges of things
    Outline,
    /// One subject, cut out from a calm background
    Silhouette,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// One word in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it is for, in a line.
    pub fn purpose(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// Whether a threshold can steer it. The others compare cells with each other.
    pub fn takes_threshold(self) -> bool {
        matches!(self, Self::Plain | Self::Strokes | Self::Auto)
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|method| method.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|method| method.name()).collect();
            Error::Invalid(format!("expected one of these ways to sample: {}", names.join(", ")))
        })
    }
}
