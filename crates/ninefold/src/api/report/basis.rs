//! What is not known is not answered. A doubtful sign, a side that may be cut off and a player's flag are left out of
//! the puzzle, so that the engine's answer is right without them.

use serde::Serialize;

use super::words::{self, named_cells};
use crate::base::{Budget, Error, Pos, Puzzle, Result, Rules, Side};
use crate::engine::{GameStatus, forced};
use crate::io::format::Record;

/// What an answer leaves out of its question, or takes on trust.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Basis {
    /// The flags on cells that are certainly empty, if the flags were held against the numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_flags: Option<Vec<Pos>>,
    /// The flags on cells that may be either.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unproven_flags: Option<Vec<Pos>>,
    /// The cells of a screenshot that may have been misread, and so count as unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubtful: Option<Vec<Pos>>,
    /// The sides of a screenshot beyond which the board may go on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Side>>"))]
    pub cut: Vec<Side>,
    /// In words, how the question that was answered differs from the one that was put.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caution: Option<String>,
}

/// Whether filled marks count as facts. A Minesweeper's do only on request.
pub(super) fn trusts(puzzle: &Puzzle, trust_flags: Option<bool>) -> bool {
    trust_flags.unwrap_or(puzzle.rules() != Rules::Mines)
}

fn flags(puzzle: &Puzzle) -> impl Iterator<Item = Pos> {
    puzzle.marks().places_where(|&mark| mark == Some(true))
}

impl Basis {
    /// What is said of a record's doubts, and of a lost game.
    pub(super) fn of(record: &Record) -> Result<Self> {
        let mut basis =
            Self { doubtful: record.doubtful.clone(), cut: record.cut.clone(), ..Self::default() };
        if record.actions.is_some()
            && let GameStatus::Lost(mine) = record.to_game()?.status()
        {
            basis.warn(format!(
                "The game was lost at {mine}; that click is taken back, and this is the position before it."
            ));
        }
        if let Some(doubtful) = record.doubtful.as_ref().filter(|cells| !cells.is_empty()) {
            basis.warn(format!("This leaves out {}, which may have been misread.", words::list(doubtful)));
        }
        if !record.cut.is_empty() {
            let sides = words::list(&record.cut);
            basis.warn(format!("The board may go on past the picture ({sides}), so this takes no total, and allows for unseen cells there."));
        }
        Ok(basis)
    }

    /// Names the flags that `certain` does not bear out, and returns the position with only those that it does.
    pub(super) fn sift_flags(
        &mut self,
        position: Puzzle,
        certain: impl Fn(Pos) -> Option<bool>,
    ) -> Result<Puzzle> {
        let (wrong, unproven): (Vec<_>, Vec<_>) = flags(&position)
            .filter(|&flag| certain(flag) != Some(true))
            .partition(|&flag| certain(flag).is_some());
        let mut marks = position.marks().clone();
        wrong.iter().chain(&unproven).for_each(|&flag| marks[flag] = None);
        (self.wrong_flags, self.unproven_flags) = (Some(wrong), Some(unproven));
        position.with_marks(marks)
    }

    /// The position with only the flags that the numbers prove.
    ///
    /// # Errors
    /// As [`forced`].
    pub(super) fn prove_flags(&mut self, position: &Puzzle, budget: &Budget) -> Result<Puzzle> {
        let has_flags = flags(position).next().is_some();
        let forced =
            has_flags.then(|| forced(&position.clone().without_flags(), &budget.quiet())).transpose()?;
        self.sift_flags(position.clone(), |cell| forced.as_ref()?[cell])
    }

    /// For an answer that takes a Minesweeper's flags as given: says so, unless the numbers prove them all.
    pub(super) fn own_up_to_flags(&mut self, position: &Puzzle, budget: &Budget) {
        if position.rules() != Rules::Mines || flags(position).next().is_none() {
            return;
        }
        match self.prove_flags(position, budget) {
            Err(Error::Impossible(_)) => {}
            Ok(proven) if proven == *position => (self.wrong_flags, self.unproven_flags) = (None, None),
            Ok(_) => self.warn("This takes the flags as mines, and so rests on unproven flags.".into()),
            Err(_) => self.warn(
                "This takes the flags as mines, and they could not be checked within the limits.".into(),
            ),
        }
    }

    fn warn(&mut self, sentence: String) {
        self.caution = Some(Vec::from_iter(self.caution.take().into_iter().chain([sentence])).join(" "));
    }

    /// The caution, and the flags that are amiss.
    pub fn lines(&self) -> Vec<String> {
        let named = |name, flags: &Option<Vec<Pos>>| named_cells(name, flags.as_ref()?);
        let flags = [named("Wrong flags", &self.wrong_flags), named("Unproven flags", &self.unproven_flags)];
        self.caution.clone().into_iter().chain(flags.into_iter().flatten()).collect()
    }
}
