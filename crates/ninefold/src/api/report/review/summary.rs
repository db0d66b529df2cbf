//! Many reviews as one answer: how games are won and lost, what to practise, and the trend.

use serde::Serialize;

use super::text::{or_dash, table};
use super::{Loss, Spent, review};
use crate::api::report::{Answer, Screen};
use crate::base::sort::Sort;
use crate::base::words::{csv_cell, plural};
use crate::base::{Budget, Date, Error, Result};
use crate::engine::GameStatus;
use crate::io::format::Record;
use crate::play::guess::Percent;
use crate::play::review::ClickKind;
use crate::play::{Effort, Figures};
use crate::reason::Took;

/// The trend is by day, or else by month or by year, so as to have no more periods than this.
const MOST_PERIODS: usize = 24;

/// What a [`Summary`] keeps of one game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameRow {
    /// Its file or its record's id.
    pub name: Option<String>,
    /// When it was played.
    pub date: Option<Date>,
    /// Its board, as `30x16/99`.
    pub board: String,
    /// `won`, `lost`, or `playing` if it was given up.
    pub status: &'static str,
    /// Why it was lost.
    pub loss: Option<Loss>,
    /// Its time, 3BV and clicks.
    #[serde(flatten)]
    pub figures: Figures,
    /// The clicks of the shortest way found.
    pub fewest_clicks: usize,
    /// Its forced guesses.
    pub forced_guesses: usize,
    /// Its needless guesses.
    pub needless_guesses: usize,
    /// Its clicks that were mistakes, flags included.
    pub mistakes: usize,
    #[serde(skip)]
    spent: Vec<Spent>,
}

impl GameRow {
    /// Reviews a game, and keeps this much of it.
    ///
    /// # Errors
    /// As [`review`], [`Error::Invalid`] for a board with no clicks, and those of the [`Budget`].
    pub fn of(record: &Record, effort: Effort, budget: &Budget) -> Result<Self> {
        if record.actions.is_none() {
            return Err(Error::Invalid(
                "a summary is of games, and this has no `actions` or `clicks`".into(),
            ));
        }
        let report = review(record, effort, budget)?;
        let (None, Some(review)) = (report.shortfall(), report.answer()) else {
            return Err(report.shortfall().map_or(Error::Stopped, Error::from));
        };
        let (layout, count) =
            (review.game.layout(), |kind| review.moves.iter().filter(|judged| judged.kind == kind).count());
        Ok(Self {
            name: record.id.as_ref().map(ToString::to_string),
            date: record.date,
            board: format!("{}x{}/{}", layout.cols(), layout.rows(), layout.total()),
            status: review.game.status().name(),
            loss: review.loss,
            figures: review.figures,
            fewest_clicks: review.shortest.len(),
            forced_guesses: count(ClickKind::ForcedGuess),
            needless_guesses: count(ClickKind::NeedlessGuess),
            mistakes: review.moves.iter().chain(&review.flags).filter(|judged| judged.mistake).count(),
            spent: review.spent.clone(),
        })
    }

    /// Whether the game was won.
    pub fn is_won(&self) -> bool {
        self.status == GameStatus::Won.name()
    }
}

/// The games on one size of board in one day, month or year.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Period {
    /// As `2018-04-17`, `2018-04` or `2018`. `None` for the games that have no date.
    pub(crate) date: Option<String>,
    /// The board, as `30x16/99`.
    pub(crate) board: String,
    /// The games played.
    pub(crate) games: usize,
    /// Those won.
    pub(crate) wins: usize,
    /// The least time of a win.
    pub(crate) best_time: Option<f64>,
    /// The mean over the wins.
    pub(crate) three_bv_per_second: Option<f64>,
    /// Likewise.
    pub(crate) efficiency: Option<f64>,
}

/// One answer for many games, which is collected from their [`GameRow`]s.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many there were.
    pub games: usize,
    /// Those won.
    pub wins: usize,
    /// Those lost by bad luck.
    pub lost_by_luck: usize,
    /// Those lost by a mistake.
    pub lost_by_mistake: usize,
    /// Those given up.
    pub unfinished: usize,
    /// What to practise: the techniques most often missed, and the slowest.
    pub practise: Vec<String>,
    /// The clicks, the time and the misses by technique.
    pub spent: Vec<Spent>,
    /// By board, and then by date.
    pub(crate) trend: Vec<Period>,
    /// Each game, in the order given.
    pub rows: Vec<GameRow>,
}

impl FromIterator<GameRow> for Summary {
    fn from_iter<I: IntoIterator<Item = GameRow>>(rows: I) -> Self {
        let rows = Vec::from_iter(rows);
        let lost_by = |loss| rows.iter().filter(|row| row.loss == Some(loss)).count();
        let (games, wins) = (rows.len(), rows.iter().filter(|row| row.is_won()).count());
        let (lost_by_luck, lost_by_mistake) = (lost_by(Loss::Luck), lost_by(Loss::Mistake));
        let spent = Spent::by_technique(&mut rows.iter().flat_map(|row| row.spent.iter().copied()));
        let (unfinished, practise) = (games - wins - lost_by_luck - lost_by_mistake, practise(&spent));
        Self {
            games,
            wins,
            lost_by_luck,
            lost_by_mistake,
            unfinished,
            practise,
            spent,
            trend: trend(&rows),
            rows,
        }
    }
}

fn practise(spent: &[Spent]) -> Vec<String> {
    let mut missed = Vec::from_iter(spent.iter().filter(|spent| spent.missed > 0));
    missed.order_by_key(|spent| std::cmp::Reverse(spent.missed));
    let missed = missed
        .into_iter()
        .take(3)
        .map(|spent| format!("{} ({})", spent.technique, plural(spent.missed, "time")));
    let slow =
        Spent::slowest(spent).into_iter().filter(|(spent, _)| spent.technique.took != Took::Guess).take(3);
    let slow = slow.map(|(spent, cost)| {
        format!("{} ({} s a click, {cost:.1} s extra in all)", spent.technique, or_dash(spent.pace(), 2))
    });
    let line = |start: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| format!("{start}: {}.", items.join(", ")))
    };
    line("Most often missed", missed.collect()).into_iter().chain(line("Slowest", slow.collect())).collect()
}

fn trend(rows: &[GameRow]) -> Vec<Period> {
    let period = |row: &GameRow, len: usize| row.date.map(|date| date.day()[..len].to_owned());
    let mut rows = Vec::from_iter(rows);
    let are_few = |&len: &usize| {
        let mut periods = Vec::from_iter(rows.iter().map(|row| period(row, len)));
        periods.order();
        periods.chunk_by(PartialEq::eq).count() <= MOST_PERIODS
    };
    let len = ["YYYY-MM-DD".len(), "YYYY-MM".len()].into_iter().find(are_few).unwrap_or("YYYY".len());
    let key = |row: &&GameRow| (row.board.clone(), period(row, len));
    rows.order_by_cached_key(key);
    let sum_up = |rows: &[&GameRow]| {
        let (board, date) = key(&rows[0]);
        let wins = Vec::from_iter(rows.iter().filter(|row| row.is_won()).map(|row| row.figures));
        let mean = |figure: fn(&Figures) -> Option<f64>| {
            let known = Vec::from_iter(wins.iter().filter_map(figure));
            (!known.is_empty()).then(|| known.iter().sum::<f64>() / known.len() as f64)
        };
        let best_time = wins.iter().filter_map(|win| win.time).min_by(f64::total_cmp);
        let (three_bv_per_second, efficiency) =
            (mean(|win| win.three_bv_per_second), mean(|win| win.efficiency));
        Period {
            date,
            board,
            games: rows.len(),
            wins: wins.len(),
            best_time,
            three_bv_per_second,
            efficiency,
        }
    };
    rows.chunk_by(|one, other| key(one) == key(other)).map(sum_up).collect()
}

impl Summary {
    /// A heading and a row for each game. No cell is taken for a formula by a spreadsheet.
    pub fn to_csv(&self) -> String {
        const COLUMNS: &str = "name,date,board,status,loss,time,three_bv,three_bv_done,three_bv_per_second,left,right,\
                               chords,efficiency,fewest_clicks,forced_guesses,needless_guesses,mistakes";
        let mut csv = format!("{COLUMNS}\n");
        for row in &self.rows {
            let keys = serde_json::to_value(row).unwrap_or_default();
            let cells = COLUMNS.split(',').map(|key| match &keys[key] {
                serde_json::Value::Null => String::new(),
                serde_json::Value::String(text) => csv_cell(text),
                number => number.to_string(),
            });
            csv += &(Vec::from_iter(cells).join(",") + "\n");
        }
        csv
    }
}

impl Answer for Summary {
    fn heading(&self) -> String {
        format!("Won {} of {}", self.wins, plural(self.games, "game"))
    }

    fn summary(&self) -> Vec<String> {
        let Self { games, wins, lost_by_luck, lost_by_mistake, unfinished, .. } = *self;
        let rest = if unfinished > 0 { format!(", and left {unfinished} unfinished") } else { String::new() };
        let results = format!(
            "{} ({}). Lost {lost_by_luck} by bad luck and {lost_by_mistake} by a mistake{rest}.",
            self.heading(),
            Percent(wins as f64 / games.max(1) as f64)
        );
        [vec![results], self.practise.clone()].concat()
    }

    fn text(&self, screen: Screen) -> String {
        let row = |[board, date, games, wins, best, speed, efficiency]: [String; 7]| {
            format!("{board:<11} {date:<10}{games:>7}{wins:>7}{best:>9}{speed:>7}{efficiency:>12}\n")
        };
        let mut text = format!("{}\n{}\n", screen.paragraph(&self.summary().join("\n")), table(&self.spent));
        text += &row(["Board", "Date", "Games", "Wins", "Best", "3BV/s", "Efficiency"].map(Into::into));
        text.extend(self.trend.iter().map(|period| {
            row([
                period.board.clone(),
                period.date.clone().unwrap_or("-".into()),
                period.games.to_string(),
                period.wins.to_string(),
                or_dash(period.best_time, 2),
                or_dash(period.three_bv_per_second, 2),
                period.efficiency.map_or("-".into(), |share| format!("{:.0}%", 100.0 * share)),
            ])
        }));
        text
    }
}
