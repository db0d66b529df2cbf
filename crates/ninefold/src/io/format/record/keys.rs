//! The keys of a JSON record, spelt once for reading and for writing. Puzzles, boards and games go through serde as
//! their records do.

use std::time::Duration;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Content, Id, Record, puzzle_of};
use crate::base::words::quoted;
use crate::base::{
    Act, Action, Board, Clues, Difficulty, Error, Grid, Layout, Level, Marks, Pos, Puzzle, Result, Rules,
    Side, Symbol,
};
use crate::engine::Game;

/// Declares each key with the type of its value.
macro_rules! keys {
    ($($key:ident: $type:ty,)*) => {
        /// A record's values as they came. Each is parsed only when it is wanted, so that a fault has its place.
        #[derive(Deserialize)]
        pub(in crate::io::format) struct Keys<V> {
            $(pub(in crate::io::format) $key: Option<V>,)*
        }

        #[derive(Default, Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
        pub(super) struct Written<'a> {
            $(#[serde(skip_serializing_if = "Option::is_none")] $key: Option<$type>,)*
        }
    };
}

keys! {
    id: &'a Id,
    rules: Rules,
    clues: &'a Clues,
    marks: &'a Marks,
    mines: usize,
    solution: &'a Layout,
    level: Level,
    difficulty: Difficulty,
    seed: u64,
    date: String,
    time: f64,
    firm_flags: bool,
    start: Pos,
    clicks: &'a [Pos],
    actions: &'a [Action],
    changed: &'a [Pos],
    doubtful: &'a [Pos],
    cut: &'a [Side],
    fatal: Pos,
}

/// Where the values of [`Keys`] come from: a file's text, or a caller's data.
pub(in crate::io::format) trait Source {
    type Value: ToString;

    fn get<T: DeserializeOwned>(value: &Self::Value) -> Option<T>;
    fn grid<T: Symbol>(&self, value: &Self::Value) -> Result<Grid<T>>;
    fn puzzle(&mut self, rules: Option<Rules>, clues: Clues, total: Option<usize>) -> Result<Puzzle>;
    /// The error, as a fault in this value.
    fn placed(&self, value: Option<&Self::Value>, error: Error) -> Error;

    fn parse<T: DeserializeOwned>(&self, value: &Option<Self::Value>, expected: &str) -> Result<Option<T>> {
        let Some(value) = value else { return Ok(None) };
        let wrong = || Error::Invalid(format!("expected {expected}, found {}", quoted(&value.to_string())));
        Self::get(value).map(Some).ok_or_else(|| self.placed(Some(value), wrong()))
    }
}

const PLACES: &str = "an array of places, `[row, column]`";
const ACTIONS: &str =
    r#"an array of actions, `{"do": "open", "flag" or "chord", "at": [row, column], "time": seconds}`"#;

impl<V: ToString> Keys<V> {
    /// The record, but for its `id`. Of clues with their solution, only what is `wanted` is read, unless they are
    /// a pictured game's.
    pub(in crate::io::format) fn record<S: Source<Value = V>>(
        &self,
        source: &mut S,
        wanted: Content,
    ) -> Result<Record> {
        let rules = source.parse::<String>(&self.rules, "the name of some rules")?.map(|name| name.parse());
        let rules = rules.transpose().map_err(|error| source.placed(self.rules.as_ref(), error))?;
        let total = source.parse(&self.mines, "a whole number of mines")?;
        let mut record = Record::default();
        let is_pictured = self.fatal.is_some() || self.doubtful.is_some() && self.solution.is_some();
        let wanted = if is_pictured && wanted == Content::Layouts { Content::Any } else { wanted };
        if let Some(clues) =
            self.clues.as_ref().filter(|_| wanted != Content::Layouts || self.solution.is_none())
        {
            let puzzle = source.puzzle(rules, source.grid(clues)?, total)?;
            let marks = self.marks.as_ref().map(|marks| source.grid(marks)).transpose()?;
            let marked = marks.into_iter().try_fold(puzzle, Puzzle::with_marks);
            record.puzzle = Some(marked.map_err(|error| source.placed(self.marks.as_ref(), error))?);
        } else {
            record.rules = rules;
        }
        if let Some(solution) =
            self.solution.as_ref().filter(|_| wanted != Content::Puzzles || self.clues.is_none())
        {
            let layout: Layout = source.grid(solution)?;
            let size = |puzzle: &Puzzle| (puzzle.rows(), puzzle.cols());
            if record.puzzle.as_ref().is_some_and(|puzzle| size(puzzle) != (layout.rows(), layout.cols())) {
                let cause = "the solution is not the size of the puzzle";
                return Err(source.placed(Some(solution), Error::Invalid(cause.into())));
            } else if let Some(total) = total.filter(|&total| self.clues.is_none() && total != layout.total())
            {
                let cause = format!("`mines` says {total}, but the layout has {}", layout.total());
                return Err(source.placed(self.mines.as_ref(), Error::Invalid(cause)));
            }
            record.firm_flags = source.parse(&self.firm_flags, "true or false")?.unwrap_or_default();
            (record.start, record.actions) = self.play(source, &layout, record.firm_flags)?;
            record.layout = Some(layout);
        }
        if record.puzzle.is_none() && record.layout.is_none() {
            return Err(Error::Invalid("expected `clues` or `solution`, found neither".into()));
        }
        record.doubtful = source.parse(&self.doubtful, PLACES)?;
        record.cut =
            source.parse(&self.cut, "an array of sides: top, bottom, left or right")?.unwrap_or_default();
        // These only describe a record, so another program's use of the same keys is no fault.
        record.level = self.level.as_ref().and_then(S::get);
        record.difficulty = self.difficulty.as_ref().and_then(S::get);
        record.seed = self.seed.as_ref().and_then(S::get);
        record.date = self.date.as_ref().and_then(S::get);
        let seconds = self.time.as_ref().and_then(S::get).filter(|_| record.actions.is_some());
        record.time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        record.changed = self.changed.as_ref().and_then(S::get);
        let fatal = source.parse(&self.fatal, "a place, `[row, column]`")?;
        record.with_fatal(fatal).map_err(|error| source.placed(self.fatal.as_ref(), error))?.having(wanted)
    }

    /// The start and the actions. `start` and `clicks` stand for actions, and beside them must agree with them.
    fn play<S: Source<Value = V>>(
        &self,
        source: &S,
        layout: &Layout,
        firm_flags: bool,
    ) -> Result<(Option<Pos>, Option<Vec<Action>>)> {
        let start: Option<Pos> = source.parse(&self.start, "a place, `[row, column]`")?;
        let board = start.map(|start| Board::new(layout.clone(), start)).transpose();
        let board = board.map_err(|error| source.placed(self.start.as_ref(), error))?;
        // Other programs count clicks under this key, so a number is not taken for a game's.
        let is_listed = start.is_some() && self.clicks.as_ref().and_then(S::get::<f64>).is_none();
        let clicks: Option<Vec<Pos>> = if is_listed { source.parse(&self.clicks, PLACES)? } else { None };
        let game = match (source.parse::<Vec<Action>>(&self.actions, ACTIONS)?, board, &clicks) {
            (Some(actions), ..) => {
                let game = Game::covered(layout)
                    .with_firm_flags(firm_flags)
                    .after(&actions)
                    .map_err(|error| source.placed(self.actions.as_ref(), error))?;
                let differs = |value: &Option<V>, key| {
                    let cause =
                        format!("`{key}` and `actions` tell different games; delete the one that is wrong");
                    Err(source.placed(value.as_ref(), Error::Invalid(cause)))
                };
                if start.zip(game.start()).is_some_and(|(stated, first)| stated != first) {
                    return differs(&self.start, "start");
                } else if clicks.is_some_and(|clicks| clicks != game.clicks()) {
                    return differs(&self.clicks, "clicks");
                }
                game
            }
            (None, Some(board), Some(clicks)) => {
                let mut game = Game::new(&board);
                for (number, &click) in (1..).zip(clicks) {
                    let failed = |error: Error| {
                        source.placed(self.clicks.as_ref(), error.after(format_args!("click {number}: ")))
                    };
                    game.act(Act::Open.at(click)).map_err(failed)?;
                }
                game
            }
            _ => return Ok((start, None)),
        };
        Ok((start.or(game.start().filter(|&first| !layout[first])), Some(game.actions().to_vec())))
    }
}

impl Record {
    /// The same position with this click as the one that lost it, if one is given.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it is a Minesweeper's position, in which that cell is covered and may be a mine.
    pub fn with_fatal(self, fatal: Option<Pos>) -> Result<Self> {
        let Some(cell) = fatal else { return Ok(self) };
        let position = self.puzzle.as_ref().filter(|puzzle| puzzle.rules() == Rules::Mines);
        let fault = match position.map(|position| position.clues().get(cell)) {
            _ if self.actions.is_some() => "this game has its own clicks",
            None => "this is no position of a Minesweeper",
            Some(None) => "it is off the grid",
            Some(Some(Some(_))) => "it is open",
            _ if self.layout.as_ref().is_some_and(|layout| layout.get(cell) != Some(&true)) => {
                "it has no mine"
            }
            _ => return Ok(Self { fatal, ..self }),
        };
        Err(Error::Invalid(format!("{cell} cannot be the click that lost the game: {fault}")))
    }
}

/// A caller's data, in which a fault has no place but its words.
struct Data;

impl Source for Data {
    type Value = Value;

    fn get<T: DeserializeOwned>(value: &Value) -> Option<T> {
        T::deserialize(value).ok()
    }

    fn grid<T: Symbol>(&self, value: &Value) -> Result<Grid<T>> {
        Grid::deserialize(value).map_err(|error| Error::Invalid(error.to_string()))
    }

    fn puzzle(&mut self, rules: Option<Rules>, clues: Clues, total: Option<usize>) -> Result<Puzzle> {
        puzzle_of(rules, clues, total)
    }

    fn placed(&self, _: Option<&Value>, error: Error) -> Error {
        error
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = Keys::<Value>::deserialize(deserializer)?;
        let record = keys.record(&mut Data, Content::Any).map_err(D::Error::custom)?;
        Ok(Self { id: keys.id.as_ref().and_then(Data::get), ..record })
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record::deserialize(deserializer)?.into_puzzle().map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record::deserialize(deserializer)?.to_board().map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record::deserialize(deserializer)?.to_game().map_err(D::Error::custom)
    }
}

impl<'a> From<&'a Puzzle> for Written<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Self {
            rules: Some(puzzle.rules()),
            clues: Some(puzzle.clues()),
            marks: Some(puzzle.marks()).filter(|marks| marks.cells().iter().any(Option::is_some)),
            mines: puzzle.total(),
            ..Self::default()
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let counts_mines = self.rules == Some(Rules::Mines) || self.rules.is_some() && self.start.is_some();
        let mines = || self.layout.as_ref().filter(|_| counts_mines).map(Layout::total);
        let bare = || Written { rules: self.rules, mines: mines(), ..Written::default() };
        let game = self.start.and(self.actions.as_ref()).map(|_| self.to_game()).transpose();
        let game = game.map_err(serde::ser::Error::custom)?;
        let written = Written {
            id: self.id.as_ref(),
            solution: self.layout.as_ref(),
            level: self.level,
            difficulty: self.difficulty,
            seed: self.seed,
            date: self.date.map(|date| date.to_string()),
            time: self.time.map(|time| time.as_nanos() as f64 / 1e9),
            firm_flags: self.firm_flags.then_some(true),
            start: self.start,
            clicks: game.as_ref().map(Game::clicks),
            actions: self.actions.as_deref(),
            changed: self.changed.as_deref(),
            doubtful: self.doubtful.as_deref(),
            cut: Some(&self.cut[..]).filter(|sides| !sides.is_empty()),
            fatal: self.fatal,
            ..self.puzzle.as_ref().map_or_else(bare, Written::from)
        };
        written.serialize(serializer)
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Written::from(self).serialize(serializer)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Written { solution: Some(self.layout()), start: Some(self.start()), ..Written::default() }
            .serialize(serializer)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record { rules: None, ..self.into() }.serialize(serializer)
    }
}
