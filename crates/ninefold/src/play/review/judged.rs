//! One click of a game, as the coach saw it.

use serde::Serialize;

use crate::base::{Act, Pos};
use crate::play::Guess;
use crate::play::guess::Percent;
use crate::reason::{Step, Technique, Took};

/// A forced guess is a mistake if it was at least this many times as risky as the best one.
const RECKLESS: f64 = 1.5;

/// What a click was, for all that its player could know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum ClickKind {
    /// It could not be a mine.
    Safe,
    /// It could be a mine, and so could every covered cell; or no safe click could have told more about it, and it cost
    /// no chance of winning.
    ForcedGuess,
    /// It could be a mine, while another cell could not.
    NeedlessGuess,
    /// It had to be a mine.
    CertainMine,
    /// A flag on a cell that had to be a mine, or a right click that changed nothing.
    Flag,
    /// A flag on a cell that could be either.
    UnprovenFlag,
    /// A flag on a cell that could not be a mine.
    WrongFlag,
    /// A flag lifted.
    Unflag,
}

/// One click of a [`Review`](crate::report::Review).
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Judged {
    /// Which of the game's actions it is, from 0.
    pub action: usize,
    /// What it did.
    #[serde(rename = "do")]
    pub act: Act,
    /// The cell under the pointer.
    pub click: Pos,
    /// What the clock showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// The time since the last click that changed anything, if this one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// The chance that it opened no mine, which is 0 or 1 only where that was certain.
    pub safety: f64,
    /// What kind of click it was.
    pub kind: ClickKind,
    /// What it took to see that it was right.
    #[serde(flatten)]
    pub technique: Technique,
    /// For a mistake, what would have shown a safe cell, or that this one was wrong. A safe cell is missed only once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missed: Option<Technique>,
    /// Whether it was a needless guess, a certain mine, a wrong flag, or half again as risky as the best guess.
    pub mistake: bool,
    /// Whether one of the game's longest pauses came before it.
    pub pause: bool,
    /// A safe cell, or else a clearly better guess, if the click was not as good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Pos>,
    /// For a needless guess, why `best` was safe. For a certain mine, why it was one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Step>>"))]
    pub steps: Vec<Step>,
    /// The coach's comment.
    pub text: String,
    /// The case for `best`, where that is a guess.
    #[serde(skip)]
    pub(crate) better_guess: Option<Guess>,
    /// For a chord, the cell that mattered most. Otherwise the click.
    #[serde(skip)]
    pub(crate) cell: Pos,
    #[serde(skip)]
    pub(crate) is_mine: bool,
    #[serde(skip)]
    pub(super) is_reduced: bool,
}

impl Judged {
    /// A click that changed nothing.
    pub(super) fn idle(action: usize, act: Act, click: Pos) -> Self {
        Self {
            action,
            act,
            click,
            time: None,
            seconds: None,
            safety: 1.0,
            kind: if act == Act::Flag { ClickKind::Flag } else { ClickKind::Safe },
            technique: Technique::default(),
            missed: None,
            mistake: false,
            pause: false,
            best: None,
            steps: Vec::new(),
            text: String::new(),
            better_guess: None,
            cell: click,
            is_mine: false,
            is_reduced: false,
        }
    }

    /// Fills in what follows from the rest.
    pub(super) fn finished(mut self) -> Self {
        let is_reckless = |best: &Guess| 1.0 - self.safety > RECKLESS * (1.0 - best.safety()) - 1e-9;
        self.mistake = match self.kind {
            ClickKind::NeedlessGuess | ClickKind::CertainMine | ClickKind::WrongFlag => true,
            _ => self.better_guess.as_ref().is_some_and(is_reckless),
        };
        let rest = match (self.kind, self.best) {
            (ClickKind::NeedlessGuess, Some(best)) if self.missed.is_some() => {
                format!(" {best} was safe.{}", self.proof())
            }
            (ClickKind::NeedlessGuess, _) => self.advice(),
            (ClickKind::CertainMine, _) if self.better_guess.is_none() => self.proof() + &self.advice(),
            _ => self.advice() + &self.proof(),
        };
        self.text = self.outcome() + &rest;
        self
    }

    pub(crate) fn is_fifty_fifty(&self) -> bool {
        self.kind == ClickKind::ForcedGuess && self.best.is_none() && (self.safety - 0.5).abs() < 1e-9
    }

    /// What a sentence calls it.
    pub(crate) fn subject(&self) -> String {
        match self.act {
            Act::Open => self.click.to_string(),
            Act::Flag => format!("the flag at {}", self.click),
            Act::Chord => format!("the chord at {}", self.click),
        }
    }

    /// What it was, in a sentence.
    pub(crate) fn outcome(&self) -> String {
        let subject = self.subject().replacen("the", "The", 1);
        let (cell, risk) = (self.cell, Percent::risk(self.safety));
        let by = format!("by {}{}", self.technique, if self.is_reduced { ", reduced" } else { "" });
        let guess = |kind: &str| match (self.is_mine, self.act) {
            (false, _) => format!("{subject} was {kind}."),
            (true, Act::Chord) => format!("{subject} was {kind}, and {cell} was a mine."),
            (true, _) => format!("{subject} was {kind}, and it was a mine."),
        };
        let missed = self.missed.map_or(String::new(), |missed| format!(", by {missed}"));
        match self.kind {
            ClickKind::Unflag => format!("{subject} was lifted."),
            _ if self.technique.took == Took::Nothing => format!("The click at {cell} changed nothing."),
            ClickKind::Safe => format!("{subject} was safe, {by}."),
            ClickKind::Flag => format!("{subject} was right, {by}."),
            ClickKind::UnprovenFlag => {
                format!("{subject} was a guess: that cell could have been safe.")
            }
            ClickKind::WrongFlag => format!("{subject} was wrong: that cell was safe{missed}."),
            ClickKind::CertainMine if self.act == Act::Chord => {
                format!("{subject} rested on a wrong flag, and opened a mine at {cell}.")
            }
            ClickKind::CertainMine => format!("{subject} was certainly a mine{missed}."),
            _ if self.is_fifty_fifty() => guess("a 50/50 that had to be guessed"),
            ClickKind::ForcedGuess => guess(&format!("a forced guess, with a risk of {risk}")),
            ClickKind::NeedlessGuess => guess(&format!("a needless guess, with a risk of {risk}")),
        }
    }

    /// What would have been better, if anything.
    pub(crate) fn advice(&self) -> String {
        match (&self.better_guess, self.best, self.missed) {
            (Some(guess), ..) => {
                format!(" {} was better, with a risk of {}.", guess.click(), Percent::risk(guess.safety()))
            }
            (_, Some(best), Some(missed)) if self.kind == ClickKind::NeedlessGuess => {
                format!(" {best} was safe, by {missed}.")
            }
            (_, Some(best), _) if self.kind == ClickKind::NeedlessGuess => format!(" {best} was still safe."),
            (_, Some(best), _) => format!(" {best} was safe."),
            _ => String::new(),
        }
    }

    /// Its steps, or the case for the better guess, after a space.
    pub(crate) fn proof(&self) -> String {
        let lines = self.steps.iter().flat_map(Step::lines).map(|line| line.text);
        lines
            .chain(self.better_guess.as_ref().map(|guess| guess.text().into()))
            .map(|line| format!(" {line}"))
            .collect()
    }
}
