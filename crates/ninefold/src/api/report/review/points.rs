//! The verdict on a game, and the things that most changed its result or its time.
//!
//! Each candidate is weighed as a share: of the chance of winning, or of the game's time.

use serde::Serialize;

use super::text::moment;
use super::{Loss, Review, Spent};
use crate::base::sort::Sort;
use crate::base::words::plural;
use crate::engine::GameStatus;
use crate::play::WasteKind;
use crate::play::guess::Percent;
use crate::play::review::{ClickKind, Judged};
use crate::reason::Took;

const MOST_POINTS: usize = 3;
/// A risk that had to be taken changed the result, but leaves nothing to learn.
const LUCK_WEIGHT: f64 = 0.3;
/// A click is saved only by thinking, which takes back much of its time.
const CLICK_WEIGHT: f64 = 0.2;

/// Something that changed a game's result or its time.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Point {
    /// What it was.
    pub(crate) text: String,
    /// The action that shows it best, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) action: Option<usize>,
}

/// A point with its weight.
type Weighed = Option<(f64, Point)>;

fn weighed(weight: f64, action: Option<usize>, text: String) -> Weighed {
    Some((weight, Point { text, action }))
}

fn survival<'a>(guesses: impl IntoIterator<Item = &'a Judged>) -> f64 {
    guesses.into_iter().map(|judged| judged.safety).product()
}

impl Review {
    pub(super) fn verdict(&self) -> String {
        let (Some(loss), Some(last)) = (self.loss, self.moves.last()) else {
            return match self.game.status() {
                _ if self.game.actions().is_empty() => "The board has not been played.".into(),
                _ if self.loss.is_some() => "The loss was bad luck: the first click was a mine.".into(),
                _ if self.shortfall.is_some() => "The review stops here, unfinished.".into(),
                GameStatus::Won => match survival(&self.moves) {
                    1.0 => "The game was won with no guess.".into(),
                    chance => format!(
                        "The game was won, through guesses that all succeed in {} of games.",
                        Percent(chance)
                    ),
                },
                _ => "The game is not over.".into(),
            };
        };
        let (click, risk) = (last.subject(), Percent::risk(last.safety));
        let cause = match (last.kind, last.best, &last.better_guess) {
            (ClickKind::CertainMine, ..) if last.cell != last.click => {
                format!("{click} rested on a wrong flag")
            }
            (ClickKind::CertainMine, ..) => format!("{click} was certainly a mine"),
            (_, Some(best), None) => format!("{click} was a guess, while {best} was certainly safe"),
            (_, Some(best), Some(guess)) if last.mistake => {
                format!(
                    "a guess was forced, but {click} had a risk of {risk} and {best} of {}",
                    Percent::risk(guess.safety())
                )
            }
            (_, Some(best), _) => {
                format!("a guess was forced, and {click} had a risk of {risk}, though {best} was better")
            }
            _ if last.is_fifty_fifty() => format!("{click} was a 50/50 that had to be guessed"),
            _ => format!("a guess was forced, and {click} was as good as any, with a risk of {risk}"),
        };
        format!("The loss was {}: {cause}.", if loss == Loss::Luck { "bad luck" } else { "a mistake" })
    }

    pub(super) fn weightiest_points(&self) -> Vec<Point> {
        let survived =
            |wanted: fn(&Judged) -> bool| {
                Vec::from_iter(self.moves.iter().filter(|judged| {
                    judged.technique.took == Took::Guess && !judged.is_mine && wanted(judged)
                }))
            };
        let candidates = [
            self.loss_point(),
            needless_guesses(&survived(|judged| judged.kind == ClickKind::NeedlessGuess)),
            poor_guess(&survived(|judged| judged.better_guess.is_some())),
            forced_guesses(&survived(|judged| {
                judged.kind == ClickKind::ForcedGuess && judged.best.is_none()
            })),
            self.extra_clicks(),
        ];
        let mut points = Vec::from_iter(candidates.into_iter().flatten().chain(self.time_points()));
        points.order_by(|one, other| other.0.total_cmp(&one.0));
        points.into_iter().take(MOST_POINTS).map(|(_, point)| point).collect()
    }

    fn loss_point(&self) -> Weighed {
        let Some(last) = self.loss.and(self.moves.last()) else {
            return self.loss.and_then(|_| weighed(f64::MAX, None, self.text.clone()));
        };
        let when = if self.safe.is_some() { String::new() } else { moment(last) + " " };
        weighed(f64::MAX, Some(last.action), format!("{when}{}{}", self.text, last.proof()))
    }

    /// The slowest techniques and the longest pauses.
    fn time_points(&self) -> Vec<(f64, Point)> {
        let Some(time) = self.figures.time.filter(|&time| time > 0.0) else { return Vec::new() };
        let mut points = Vec::new();
        for (spent, cost) in
            Spent::slowest(&self.spent).into_iter().filter(|(spent, _)| spent.timed_clicks > 1)
        {
            let (technique, pace, clicks) =
                (spent.technique, spent.pace().unwrap_or(0.0), spent.timed_clicks);
            let uses = self.moves.iter().chain(&self.flags).filter(|judged| judged.technique == technique);
            let Some(slowest) = uses.max_by_key(|judged| judged.seconds.map(f64::to_bits)) else { continue };
            let text = format!(
                "The {clicks} clicks that took {technique} cost {cost:.1} s extra: {pace:.2} s each, against {:.2} s for one number. The slowest was {}.",
                pace - cost / clicks as f64,
                slowest.subject()
            );
            points.extend(weighed(cost / time, Some(slowest.action), text));
        }
        // One pause may be a lesson, but three are a list.
        let is_new = |action| points.iter().all(|(_, point): &(f64, Point)| point.action != Some(action));
        let pause = self.pauses.iter().find(|pause| is_new(pause.action));
        points.extend(
            pause.and_then(|pause| weighed(pause.seconds / time, Some(pause.action), pause.text.clone())),
        );
        points
    }

    fn extra_clicks(&self) -> Weighed {
        let worst =
            self.waste.iter().rev().max_by_key(|waste| (waste.clicks, waste.kind == WasteKind::Detour))?;
        let (extra, all) =
            (self.waste.iter().map(|waste| waste.clicks).sum::<usize>(), self.game.actions().len());
        let mut kinds = [
            (WasteKind::Idle, "changed nothing"),
            (WasteKind::SpareFlag, "went on flagging that no chord used"),
            (WasteKind::Early, "opened what a chord or an opening would have"),
            (WasteKind::Detour, "could be saved by other chords"),
        ];
        let count = |kind| {
            self.waste.iter().filter(|waste| waste.kind == kind).map(|waste| waste.clicks).sum::<usize>()
        };
        kinds.order_by_key(|&(kind, _)| std::cmp::Reverse(count(kind)));
        let parts = kinds.into_iter().take(2).filter(|&(kind, _)| count(kind) > 0).map(|(kind, words)| {
            match count(kind) {
                1 if extra == 1 => format!("it {words}"),
                all if all == extra => format!("they {words}"),
                some => format!("{some} {words}"),
            }
        });
        let example = if worst.kind == WasteKind::Detour { format!(" {worst}") } else { String::new() };
        let text = format!(
            "The shortest way does without {extra} of the {}: {}.{example}",
            plural(all, "click"),
            Vec::from_iter(parts).join(", and ")
        );
        weighed(CLICK_WEIGHT * extra as f64 / all as f64, Some(worst.action), text)
    }
}

fn riskiest<'a>(guesses: &[&'a Judged]) -> Option<&'a Judged> {
    guesses.iter().copied().min_by(|one, other| one.safety.total_cmp(&other.safety))
}

fn needless_guesses(guesses: &[&Judged]) -> Weighed {
    let (worst, chance) = (riskiest(guesses)?, survival(guesses.iter().copied()));
    let all = match guesses.len() {
        1 => String::new(),
        count => {
            format!("{count} needless guesses would lose {} of games. The worst: ", Percent::risk(chance))
        }
    };
    weighed(
        1.0 - chance,
        Some(worst.action),
        format!("{all}{} {}{}", moment(worst), worst.outcome(), worst.advice()),
    )
}

fn poor_guess(guesses: &[&Judged]) -> Weighed {
    let worst = riskiest(guesses)?;
    let extra = (worst.better_guess.as_ref()?.safety() - worst.safety).max(0.0);
    weighed(
        extra + LUCK_WEIGHT * (1.0 - worst.safety),
        Some(worst.action),
        format!("{} {}{}", moment(worst), worst.outcome(), worst.advice()),
    )
}

fn forced_guesses(guesses: &[&Judged]) -> Weighed {
    let (worst, chance) = (riskiest(guesses)?, survival(guesses.iter().copied()));
    let text = match guesses.len() {
        1 => format!("{} {} It went well.", moment(worst), worst.outcome()),
        count => format!(
            "{count} forced guesses went well, as they do in {} of games. The riskiest: {} {}",
            Percent(chance),
            moment(worst),
            worst.outcome()
        ),
    };
    weighed(LUCK_WEIGHT * (1.0 - chance), Some(worst.action), text)
}
