//! The request for a book: how it looks, and how its pictures become puzzles.

use std::str::FromStr;

use ninefold::{Difficulty, Note, NoteKind, Rules};
use serde::Deserialize;
use strum::{Display, EnumString, VariantNames};

use super::Wording;
use crate::{Error, Font, Paper, Result, Sampling};

/// The options of a [`Book`](super::Book).
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct BookRequest {
    /// Without one, the book is named for its kind of puzzle.
    pub title: String,
    /// A line under the title.
    pub author: String,
    /// The words of a copyright page, a paragraph a line.
    pub notice: String,
    /// The order of the puzzles.
    pub order: PuzzleOrder,
    /// The rules and the headings.
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub wording: Wording,
    /// The letters to set them in.
    #[serde(skip)]
    pub font: Font,
    /// The size of every page. None is ever turned.
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub paper: Paper,
    /// Makes it a sheet to hand out: the title, the rules and the puzzles on the front, and an answer key on the
    /// back. Puzzles that do not fit take further pages before the key.
    pub sheet: bool,
    /// The rules of the puzzles that hide pictures; by default those of a Mosaic.
    pub rules: Option<Rules>,
    /// The range that the pictures are spread over; by default 1.5 to 7.
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub difficulty: Option<Difficulties>,
    /// How pictures become cells. With no size, pixel art keeps its own, and any other gets 25 cells on its longer
    /// side.
    pub sampling: Sampling,
    /// Changes no pixel of a picture.
    pub exact: bool,
    /// Keeps of each picture what a [proof sheet](super::Book::proof) needs.
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub proof: bool,
}

/// The order of a book's puzzles. It parses and displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum PuzzleOrder {
    /// The easiest first. Those of equal difficulty stay as they were given.
    #[default]
    Difficulty,
    /// As they were given.
    Given,
}

impl PuzzleOrder {
    /// The name of each.
    pub const NAMES: &[&str] = Self::VARIANTS;
}

impl BookRequest {
    /// The difficulty of picture `index` of `count`. They rise evenly, and one alone gets the middle.
    pub(super) fn aim(&self, index: usize, count: usize) -> Difficulty {
        let (easiest, hardest) = self.difficulty.map_or((1.5, 7.0), |range| (range.0.get(), range.1.get()));
        let share = if count > 1 { index as f64 / (count - 1) as f64 } else { 0.5 };
        Difficulty::new(easiest + share * (hardest - easiest)).unwrap_or(Difficulty::MAX)
    }

    /// Whether the font has all the book's words, and these names of puzzles. Printing asks too, but only at the end.
    ///
    /// # Errors
    /// [`Error::MissingCharacters`].
    pub fn check_letters<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let lacks = |(what, text): (String, &str)| Some((what, self.font.missing(text)?));
        let named = |name| (format!("the name “{}”", ninefold::report::escaped(name)), name);
        let first = self.own_words().find_map(lacks).or_else(|| names.into_iter().map(named).find_map(lacks));
        let Some((what, missing)) = first else { return Ok(()) };
        Err(Error::MissingCharacters(format!(
            "{what} would print with boxes, since the font has no {missing}"
        )))
    }

    /// What the maker wrote, each with what it is.
    pub(super) fn own_words(&self) -> impl Iterator<Item = (String, &str)> {
        let fields = [("title", &self.title), ("author", &self.author), ("notice", &self.notice)];
        let fields = fields.into_iter().map(|(name, text)| (format!("the {name}"), &**text));
        fields.chain(self.wording.own().map(|(key, text)| (format!("the wording of {key}"), text)))
    }

    /// What to say if the book has no pictures, and options for them.
    pub fn note_on_no_pictures(&self) -> Option<Note> {
        let text = "a difficulty, a size and the sampling are for pictures; puzzles keep their own";
        let is_idle = self.difficulty.is_some() || self.sampling != Sampling::default();
        is_idle.then(|| Note::new(NoteKind::Skipped, text.into()))
    }
}

/// A range of difficulty. It parses from `2-7`, `2..7` or `4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulties(Difficulty, Difficulty);

impl FromStr for Difficulties {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let ends = ["..", "-", "–", ":", ","].iter().find_map(|between| text.split_once(between));
        let (first, last) = ends.unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(easiest), Ok(hardest)) if easiest <= hardest => Ok(Self(easiest, hardest)),
            _ => Err(Error::Invalid(
                "expected a rising range within 1 to 10, such as 2-7, or one number".into(),
            )),
        }
    }
}

macro_rules! deserialize_from_str {
    ($($type:ty),*) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
deserialize_from_str!(Difficulties, Paper, Wording);
