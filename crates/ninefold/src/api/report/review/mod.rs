//! A game gone through click by click: whether its loss was luck, and what its player should practise.

mod pictured;
mod points;
mod summary;
mod text;

use serde::Serialize;

use self::points::Point;
pub use self::summary::{GameRow, Summary};
use super::{Outcome, Report, Shortfall};
use crate::base::sort::Sort;
use crate::base::{Act, Action, Budget, Pos, Result};
use crate::engine::{Game, GameStatus};
use crate::io::format::Record;
use crate::play::review::{Judged, Reviewer};
use crate::play::{Effort, Figures, Waste, economy};
use crate::reason::{Technique, Took};

/// What [`review`] found. Where its [`shortfall`](super::Answer::shortfall) cut it short, the lists are not whole.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// Whether every safe cell was opened.
    pub won: bool,
    /// Why the game was lost, if it was.
    pub loss: Option<Loss>,
    /// The verdict.
    pub text: String,
    /// The three things, or fewer, that most changed the result or the time, the weightiest first.
    pub(crate) points: Vec<Point>,
    /// The time, the 3BV and the clicks. A picture shows no clicks, and the 3BV only with every mine.
    #[serde(flatten, skip_serializing_if = "pictured::is_uncounted")]
    pub figures: Figures,
    /// The length of `shortest`.
    pub fewest_clicks: Option<usize>,
    /// The shortest way found to clear the board, its first click included.
    pub shortest: Vec<Action>,
    /// Where the player spent more clicks than that.
    pub(crate) waste: Vec<Waste>,
    /// The clicks and the time by what they took, easiest first.
    pub spent: Vec<Spent>,
    /// The longest pauses, the longest first.
    pub(crate) pauses: Vec<Pause>,
    /// Each open and chord after the start.
    pub moves: Vec<Judged>,
    /// Each right click after the start.
    pub flags: Vec<Judged>,
    /// In a pictured game, the covered cells that were certainly safe before its last click.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub safe: Option<Vec<Pos>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    shortfall: Option<Shortfall>,
    #[serde(skip)]
    game: Game,
}

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Loss {
    /// A guess was forced, and the one made was not much riskier than the best.
    Luck,
    /// The last click was a certain mine, a needless guess, or at least half again as risky as the best guess.
    Mistake,
}

/// What was spent on one technique.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Spent {
    /// The technique.
    #[serde(flatten)]
    pub technique: Technique,
    /// The clicks that took it, flags included.
    pub clicks: usize,
    /// The time before those of them that have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// The mistakes that it would have prevented.
    pub missed: usize,
    #[serde(skip)]
    timed_clicks: usize,
}

impl Spent {
    /// The sums for each technique.
    fn by_technique(parts: &mut dyn Iterator<Item = Self>) -> Vec<Self> {
        let mut sums = Vec::<Self>::new();
        for part in parts {
            match sums.binary_search_by_key(&part.technique, |sum| sum.technique) {
                Err(place) => sums.insert(place, part),
                Ok(place) => {
                    let sum = &mut sums[place];
                    sum.seconds =
                        part.seconds.map(|seconds| seconds + sum.seconds.unwrap_or(0.0)).or(sum.seconds);
                    sum.clicks += part.clicks;
                    sum.timed_clicks += part.timed_clicks;
                    sum.missed += part.missed;
                }
            }
        }
        sums
    }

    fn of_click(judged: &Judged) -> impl Iterator<Item = Self> {
        let Judged { technique, seconds, missed, .. } = *judged;
        let own = Self { technique, clicks: 1, seconds, missed: 0, timed_clicks: seconds.is_some().into() };
        [own].into_iter().chain(missed.map(|technique| Self { technique, missed: 1, ..Self::default() }))
    }

    /// The seconds for each click.
    pub fn pace(&self) -> Option<f64> {
        Some(self.seconds? / self.timed_clicks as f64)
    }

    /// The techniques beyond one number that were slower than it, each with the seconds that this cost, most first.
    fn slowest(all: &[Self]) -> Vec<(&Self, f64)> {
        let Some(plain) =
            all.iter().find(|spent| spent.technique.took == Took::OneNumber).and_then(Self::pace)
        else {
            return Vec::new();
        };
        let harder = all.iter().filter(|spent| spent.technique.took > Took::OneNumber);
        let mut slow = Vec::from_iter(
            harder.filter_map(|spent| Some((spent, spent.seconds? - plain * spent.timed_clicks as f64))),
        );
        slow.retain(|&(_, cost)| cost >= 0.1);
        slow.order_by(|one, other| other.1.total_cmp(&one.1));
        slow
    }
}

/// A long wait before a click.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Pause {
    /// Which of the game's actions ended it, from 0.
    pub(crate) action: usize,
    /// How long it was.
    pub(crate) seconds: f64,
    /// What ended it, and what there was to see.
    pub(crate) text: String,
}

/// Judges each click of a game by what its player could see, and finds the shortest way to clear its board. Guesses are
/// held against the best that are found with this `effort`. A board with no clicks gets only its 3BV and that way.
/// Of a position with its [`fatal`](Record::fatal) click, as a picture shows them, that one click is judged.
///
/// ```
/// use ninefold::report::{self, ClickKind, Loss};
/// use ninefold::{Budget, Effort, Game, Layout, Pos};
///
/// let mut game = Game::covered(&Layout::from_rows(["...X", "...."])?);
/// game.open(Pos::new(0, 0))?;
/// game.open(Pos::new(0, 3))?;
/// let report = report::review(&(&game).into(), Effort::Normal, &Budget::default())?;
/// let review = report.answer().unwrap();
/// assert_eq!((review.moves[0].kind, review.loss), (ClickKind::ForcedGuess, Some(Loss::Luck)));
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// As [`Record::to_game`], and [`Error::TooLarge`](crate::Error::TooLarge). A picture's position is refused if it
/// lacks its fatal click or its total, or the verdict would rest on what was not read. A bound that is passed is part
/// of the report.
pub fn review(record: &Record, effort: Effort, budget: &Budget) -> Result<Report<Review>> {
    if pictured::is_position(record) {
        return pictured::review(record, effort, budget);
    }
    let game = record.to_game()?;
    let game = if record.actions.is_some() { game } else { game.rewound() };
    let (layout, quiet) = (game.layout(), budget.quiet());
    let mut reviewer = match Reviewer::new(&game, &layout, effort, &quiet) {
        Ok(reviewer) => reviewer,
        Err(error) => return Outcome::unknown(error).map(Report::from),
    };
    let (mut clicks, mut pauses, mut shortfall) = (Vec::new(), Vec::new(), None);
    for (done, &action) in game.actions().iter().enumerate() {
        budget.report(done, game.actions().len());
        let Some(next) = Shortfall::unless_cut(reviewer.next(action), &mut shortfall)? else { break };
        if let Some((judged, sight)) = next {
            pauses.extend(sight.map(|sight| Pause::before(&judged, &sight)));
            clicks.push(judged);
        }
    }
    pauses.order_by(|one, other| other.seconds.total_cmp(&one.seconds));
    let is_lost = matches!(game.status(), GameStatus::Lost(_)) && shortfall.is_none();
    let loss = is_lost
        .then(|| if clicks.last().is_some_and(|last| last.mistake) { Loss::Mistake } else { Loss::Luck });
    let economy = Shortfall::unless_cut(economy(&game, effort, &quiet), &mut shortfall)?;
    let fewest_clicks = economy.as_ref().map(|economy| economy.shortest.len());
    let (shortest, waste) = economy.map(|economy| (economy.shortest, economy.waste)).unwrap_or_default();
    let spent = Spent::by_technique(&mut clicks.iter().flat_map(Spent::of_click));
    let (flags, moves) = clicks.into_iter().partition(|judged| judged.act == Act::Flag);
    let review = Review {
        won: game.status() == GameStatus::Won,
        loss,
        text: String::new(),
        points: Vec::new(),
        figures: Figures::of(&game),
        fewest_clicks,
        shortest,
        waste,
        spent,
        pauses,
        moves,
        flags,
        safe: None,
        shortfall,
        game,
    };
    Ok(Outcome::Answered(review.worded()).into())
}

impl Review {
    fn worded(mut self) -> Self {
        self.text = self.verdict();
        self.points = self.weightiest_points();
        self
    }
}

impl Pause {
    fn before(judged: &Judged, sight: &str) -> Self {
        let (seconds, subject) = (judged.seconds.unwrap_or(0.0), judged.subject());
        let ending = match judged.technique.took {
            Took::Nothing => format!("{subject} was lifted"),
            Took::Guess => format!("{subject}, which was a guess"),
            _ => format!("{subject}, which took {}", judged.technique),
        };
        let text = format!("{} A pause of {seconds:.2} s before {ending}. {sight}", text::moment(judged));
        Self { action: judged.action, seconds, text }
    }
}
