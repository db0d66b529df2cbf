//! What [`guess`](crate::report::guess()) and [`autoplay`](crate::report::autoplay) answer.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::base::Pos;
use crate::base::words::plural;
use crate::engine::Game;

/// The best click of a position, from [`guess`](crate::report::guess()).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Guess {
    /// The click, with its chances.
    #[serde(flatten)]
    pub best: Candidate,
    /// Whether the click and the chance of winning are proved best.
    pub exact: bool,
    text: String,
    /// The click and its nearest rivals, best first.
    pub candidates: Vec<Candidate>,
}

/// A click that was considered or made, with its chances.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Candidate {
    /// The cell.
    pub click: Pos,
    /// The chance that it is no mine, which is 1 only if that is certain.
    pub safety: f64,
    /// The exact chance of winning with this click and the best play after it, where that is known.
    pub win: Option<f64>,
}

impl Guess {
    pub(super) fn new(best: Candidate, mut candidates: Vec<Candidate>, text: String) -> Self {
        candidates.retain(|other| other.click != best.click);
        candidates.insert(0, best);
        Self { best, exact: best.win.is_some(), text, candidates }
    }

    /// The cell to open.
    pub fn click(&self) -> Pos {
        self.best.click
    }

    /// The chance that it is no mine, which is 1 only if that is certain. It is an estimate only where the
    /// position is too wide to count within the budget's memory, and then the [`text`](Self::text) says so.
    pub fn safety(&self) -> f64 {
        self.best.safety
    }

    /// Why this click, in a player's words.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// A board played to its end, from [`autoplay`](crate::report::autoplay).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Autoplay {
    /// The game, which serialises as its record.
    #[serde(flatten)]
    pub game: Game,
    /// Whether every safe cell was opened. If not, the last click is a mine.
    pub won: bool,
    /// How many clicks were not certainly safe.
    pub guesses: usize,
    /// Those clicks. Each has its chance of winning where one search covered all that was left.
    pub guessed: Vec<Candidate>,
}

impl fmt::Display for Autoplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game.clicks().last().filter(|_| !self.won) {
            Some(mine) => write!(f, "Lost at {mine}")?,
            None => f.write_str("Won")?,
        }
        write!(
            f,
            " after {}, with {}.",
            plural(self.game.clicks().len(), "click"),
            plural(self.guesses, "guess")
        )
    }
}

/// How many games were won. It serialises as `games`, `wins`, `rate`, `interval` and `guesses`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WinRate {
    /// The games that were played.
    pub games: u64,
    /// Those that were won.
    pub wins: u64,
    /// The guesses in all of them.
    pub guesses: u64,
}

impl WinRate {
    /// Counts one more game.
    pub fn add(&mut self, game: &Autoplay) {
        self.games += 1;
        self.wins += u64::from(game.won);
        self.guesses += game.guesses as u64;
    }

    /// The share of the games that were won, if any was played.
    pub(crate) fn rate(&self) -> Option<f64> {
        (self.games > 0).then(|| self.wins as f64 / self.games as f64)
    }

    /// Wilson's 95% interval for the rate on such boards.
    pub(crate) fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.959_963_984_540_054;
        let (games, wins) = (self.games as f64, self.wins as f64);
        let reach = Z * (wins * (games - wins) / games.max(1.0) + Z * Z / 4.0).sqrt();
        let [low, high] = [-reach, reach].map(|reach| (wins + Z * Z / 2.0 + reach) / (games + Z * Z));
        [if self.wins == 0 { 0.0 } else { low }, if self.wins == self.games { 1.0 } else { high }]
    }
}

impl Serialize for WinRate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_struct("WinRate", 5)?;
        keys.serialize_field("games", &self.games)?;
        keys.serialize_field("wins", &self.wins)?;
        keys.serialize_field("rate", &self.rate())?;
        keys.serialize_field("interval", &self.interval())?;
        keys.serialize_field("guesses", &self.guesses)?;
        keys.end()
    }
}

impl fmt::Display for WinRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(rate) = self.rate() else { return f.write_str("No game was played.") };
        let ([low, high], Self { games, wins, guesses }) = (self.interval().map(|end| 100.0 * end), *self);
        let (rate, guesses, games) = (100.0 * rate, guesses as f64 / games as f64, plural(games, "game"));
        write!(f, "Won {wins} of {games}: {rate:.2}% (95% interval {low:.2}% to {high:.2}%), ")?;
        write!(f, "with {guesses:.2} guesses a game.")
    }
}
