//! A review as text: its points first, and the rest folded into figures and short lists.

use super::{Loss, Review, Spent};
use crate::api::report::{Answer, Screen, Shortfall, words};
use crate::base::sort::Sort;
use crate::base::words::plural;
use crate::base::{Act, Action};
use crate::engine::GameStatus;
use crate::play::Figures;
use crate::play::review::Judged;
use crate::reason::Took;

/// How many guesses and mistakes, and how many pauses, are listed beside the points.
const MOST_LISTED: usize = 3;

/// When a click was made, in brackets: its time, or else its number with the start as 1.
pub(super) fn moment(judged: &Judged) -> String {
    judged.time.map_or_else(|| format!("[click {}]", judged.action + 1), |time| format!("[{time:.2} s]"))
}

pub(super) fn or_dash(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

/// The table of techniques, with times and misses only if there are any.
pub(super) fn table(spent: &[Spent]) -> String {
    let (is_timed, has_missed) =
        (spent.iter().any(|spent| spent.seconds.is_some()), spent.iter().any(|spent| spent.missed > 0));
    let row = |name: &str, [clicks, seconds, pace, missed]: [String; 4]| {
        let times = if is_timed { format!("{seconds:>9}{pace:>7}") } else { String::new() };
        format!(
            "{name:<14}{clicks:>7}{times}{}\n",
            if has_missed { format!("{missed:>8}") } else { String::new() }
        )
    };
    let rows = spent.iter().map(|spent| {
        let cells = [
            spent.clicks.to_string(),
            or_dash(spent.seconds, 2),
            or_dash(spent.pace(), 2),
            spent.missed.to_string(),
        ];
        row(spent.technique.name(), cells)
    });
    rows.fold(row("It took", ["Clicks", "Seconds", "Each", "Missed"].map(Into::into)), |table, row| {
        table + &row
    })
}

impl Review {
    /// Every click with its comment, which the [text](Answer::text) leaves out.
    pub fn commentary(&self, screen: Screen) -> String {
        let comment = |judged: &Judged| {
            let moment = if self.safe.is_some() { "[last click]".into() } else { moment(judged) };
            screen.hanging(&format!("{moment} {}", judged.text), 2)
        };
        self.in_order().into_iter().map(comment).collect()
    }

    fn in_order(&self) -> Vec<&Judged> {
        let mut clicks = Vec::from_iter(self.moves.iter().chain(&self.flags));
        clicks.order_by_key(|judged| judged.action);
        clicks
    }

    fn figures(&self) -> Vec<String> {
        let Figures {
            time,
            three_bv,
            three_bv_done,
            left,
            right,
            chords,
            efficiency,
            three_bv_per_second,
            ..
        } = self.figures;
        if let Some(safe) = &self.safe {
            return vec![
                words::named_cells("Safe before that click", safe).unwrap_or("No cell was safe.".into()),
            ];
        }
        let fewest = self.fewest_clicks.map_or(String::new(), |clicks| {
            format!(" The shortest way found takes {}.", plural(clicks, "click"))
        });
        let Some(efficiency) = efficiency else {
            return vec![format!("The board's 3BV is {three_bv}.{fewest}")];
        };
        let done = if self.won { String::new() } else { format!(", of which {three_bv_done} done") };
        let time = time.map_or(String::new(), |time| {
            format!(" Time {time:.2} s, 3BV/s {}.", or_dash(three_bv_per_second, 2))
        });
        let (all, chords) = (plural(left + right + chords, "click"), plural(chords, "chord"));
        vec![
            format!("The board's 3BV is {three_bv}{done}.{time}"),
            format!(
                "{all}: {left} left, {right} right, {chords}. Efficiency {:.0}%.{fewest}",
                100.0 * efficiency
            ),
        ]
    }

    /// The steps of one action, drawn on the position before it.
    fn drawing(&self, action: Option<usize>, screen: Screen) -> Option<String> {
        let judged = self.moves.iter().find(|judged| Some(judged.action) == action && screen.draws_steps)?;
        let mut game = self.game.rewound();
        // Of a pictured game's actions, only the last is the player's own.
        let done = if self.safe.is_some() { self.game.actions().len() - 1 } else { judged.action };
        self.game.actions()[..done].iter().try_for_each(|&action| game.act(action).map(drop)).ok()?;
        let position = game.position().ok().filter(|_| !judged.steps.is_empty())?;
        let mut known = position.marks().clone();
        let drawn = judged.steps.iter().map(|step| screen.step(&position, game.clues(), &mut known, step));
        Some(String::from_iter(drawn) + &screen.step_legend())
    }

    /// Those of some lines that no point has told already, under a heading.
    fn list(&self, heading: &str, mut lines: Vec<String>, screen: Screen) -> String {
        lines.retain(|line| !self.points.iter().any(|point| point.text.contains(line)));
        let listed = lines.iter().take(MOST_LISTED).map(|line| screen.hanging(&format!("  {line}"), 2));
        let more = (lines.len() > MOST_LISTED).then(|| format!("  and {} more\n", lines.len() - MOST_LISTED));
        let heading = lines.first().map(|_| format!("\n{heading}:\n"));
        heading.into_iter().chain(listed).chain(more).collect()
    }
}

impl Answer for Review {
    fn heading(&self) -> String {
        match (self.game.status(), self.loss) {
            (GameStatus::Won, _) => "Won",
            _ if self.game.actions().is_empty() => "Not played",
            (GameStatus::Playing, _) => "Not over",
            (_, Some(Loss::Luck)) => "Lost by bad luck",
            (_, Some(Loss::Mistake)) => "Lost by a mistake",
            (_, None) => "Lost",
        }
        .into()
    }

    fn summary(&self) -> Vec<String> {
        [vec![self.text.clone()], self.figures()].concat()
    }

    fn text(&self, screen: Screen) -> String {
        let figures = screen.paragraph(&self.figures().join("\n"));
        if self.game.actions().is_empty() {
            let click = |action: &Action| match action.act {
                Act::Open => action.at.to_string(),
                act => format!("{act} {}", action.at),
            };
            return figures + &screen.paragraph(&Vec::from_iter(self.shortest.iter().map(click)).join(", "));
        }
        // The verdict on a loss is its first point.
        let mut text =
            screen.paragraph(&if self.loss.is_some() { self.heading() + "." } else { self.text.clone() });
        for (number, point) in (1..).zip(&self.points) {
            text += &screen.hanging(&format!("{number}. {}", point.text), 3);
            text.extend(self.drawing(point.action, screen));
        }
        text += &format!("\n{figures}");
        text.extend((!self.spent.is_empty()).then(|| format!("\n{}", table(&self.spent))));
        let mut guesses = self.in_order();
        guesses.retain(|judged| judged.technique.took == Took::Guess && !judged.is_mine);
        let guesses = guesses.into_iter().map(|judged| format!("{} {}", moment(judged), judged.outcome()));
        let pauses = self.pauses.iter().map(|pause| pause.text.clone());
        text + &self.list("Other guesses", guesses.collect(), screen)
            + &self.list("Other pauses", pauses.collect(), screen)
    }

    fn shortfall(&self) -> Option<Shortfall> {
        self.shortfall
    }
}
