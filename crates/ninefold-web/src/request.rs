//! The orders that the core takes, and its replies.

use ninefold::format::{Content, ReadOptions, Record};
use ninefold::generate::{BoardRequest, PuzzleRequest};
use ninefold::report::{self, Completion, Found, GameRow, Marking, Outcome, Request};
use ninefold::{Action, Budget, Effort, Game, Note, Odds, Pos, Rules};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::given::{self, Given};
use crate::wire::{Result, Told, exchange, invalid, parse_seed};
use crate::{make, mines, open, text};

/// Some come with the bytes of a file.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) enum Order {
    Ask {
        request: Request,
        record: Given,
        options: ReadOptions,
        words: bool,
    },
    Summary {
        games: Vec<Given>,
        effort: Option<Effort>,
    },
    Count {
        record: Given,
        rules: Option<Rules>,
    },
    Read(ReadOptions),
    Write(text::Writing),
    Generate {
        request: PuzzleRequest,
        seed: String,
    },
    Deal {
        request: BoardRequest,
        seed: String,
    },
    /// Starts the session's game, on which the next orders act.
    Begin {
        record: Given,
        start: Option<Pos>,
    },
    /// Null takes a move back.
    Play(Vec<Option<Action>>),
    /// Each of these is about the game in a record, or else about the session's.
    Scene(Option<Given>),
    Game(Option<Given>),
    Marking(Given),
    Complete {
        puzzle: Given,
        clue: Pos,
    },
    /// These are for the page alone, as are the `words` of an answer.
    Routine(Given),
    Open(open::Source),
    Glance(open::Source),
    Replay(ReadOptions),
    Link(String),
    Text(Given),
}

/// The answer to the [`Order`] of the same name.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) enum Reply {
    Ask(#[cfg_attr(feature = "typescript", ts(as = "crate::types::Reports"))] Box<Told<Found>>),
    Summary(#[cfg_attr(feature = "typescript", ts(as = "Told<crate::types::Summary>"))] Box<Told<Found>>),
    Count(String),
    Read(Vec<Record>),
    Write(text::Written),
    Generate(make::Generated),
    Deal(Record),
    Begin(()),
    Play(mines::Played),
    Scene(mines::Scene),
    Game(Record),
    Routine(Vec<Action>),
    Open(#[cfg_attr(feature = "typescript", ts(as = "open::Read"))] Box<RawValue>),
    Glance(#[cfg_attr(feature = "typescript", ts(as = "Option<open::Read>"))] Box<RawValue>),
    Replay(Option<Record>),
    Link(Record),
    Marking(Marking),
    Complete(Completion),
    Text(String),
}

/// One conversation with the core. It remembers only the last game begun.
///
/// Words for people, and answering whatever is pasted, take a tenth of the code. A module that is not `FOR_PAGE`
/// leaves them out.
#[derive(Debug, Default)]
pub struct Core<const FOR_PAGE: bool> {
    game: Option<Game>,
    /// What was taken out of the reply in hand.
    odds: Option<Odds>,
}

impl<const FOR_PAGE: bool> Core<FOR_PAGE> {
    /// Replies to an order, both in JSON. Odds without words follow on a line of their own, since printing and parsing
    /// them would take longer than finding them: the width and then each cell's chance, as floats.
    pub fn answer(&mut self, message: &[u8], budget: &Budget) -> Vec<u8> {
        let mut reply = exchange(message, |order, file, notes| self.reply(order, file, notes, budget));
        if let Some(odds) = self.odds.take() {
            reply.push(b'\n');
            reply.extend((odds.grid().cols() as f64).to_ne_bytes());
            reply.extend_from_slice(bytemuck::cast_slice(odds.grid().cells()));
        }
        reply
    }

    fn reply(&mut self, order: Order, file: &[u8], notes: &mut Vec<Note>, budget: &Budget) -> Result<Reply> {
        Ok(match order {
            Order::Ask { request, record, options, words } => {
                let mut record = record.read(&ReadOptions { holds: needs(&request), ..options }, notes)?;
                let id = record.id.take();
                let mut report = request.ask(record, budget)?;
                if let (Outcome::Answered(Found::Odds(chances)), false) = (&mut report.outcome, words) {
                    self.odds = Some(std::mem::take(&mut chances.odds));
                }
                let mut told = Told::bare(report, id);
                if words && FOR_PAGE {
                    told.add_words();
                }
                Reply::Ask(told)
            }
            Order::Summary { games, effort } => {
                let (mut rows, effort) = (Vec::new(), effort.unwrap_or_default());
                for game in games {
                    rows.push(GameRow::of(&game.holding(Content::Layouts)?, effort, budget)?);
                }
                let summary = Found::Summary(rows.into_iter().collect());
                Reply::Summary(Told::bare(Outcome::Answered(summary).into(), None))
            }
            Order::Count { record, rules } => {
                let options = ReadOptions { holds: Content::Layouts, rules, ..ReadOptions::default() };
                Reply::Count(text::counts(&record.read(&options, notes)?, rules)?)
            }
            Order::Read(options) => Reply::Read(given::records(file, &options, notes, budget)?),
            Order::Write(writing) => Reply::Write(text::write(writing)?),
            Order::Generate { request, seed } => {
                Reply::Generate(make::generate(&request, parse_seed(&seed)?, budget)?)
            }
            Order::Deal { request, seed } => Reply::Deal(request.record(parse_seed(&seed)?, budget)?),
            Order::Begin { record, start } => {
                self.game = Some(record.holding(Content::Layouts)?.with_start(start)?.to_game()?);
                Reply::Begin(())
            }
            Order::Play(moves) => Reply::Play(mines::play(self.own_game()?, &moves)?),
            Order::Scene(record) => Reply::Scene(mines::scene(&self.game(record)?)?),
            Order::Game(record) => Reply::Game((&self.game(record)?).into()),
            Order::Routine(game) if FOR_PAGE => {
                Reply::Routine(mines::routine(self.game(Some(game))?, budget)?)
            }
            Order::Open(source) if FOR_PAGE => {
                Reply::Open(to_raw_value(&open::open(&source, file, budget)?).map_err(invalid)?)
            }
            Order::Glance(source) if FOR_PAGE => {
                Reply::Glance(to_raw_value(&open::glance(&source, file)?).map_err(invalid)?)
            }
            Order::Replay(options) if FOR_PAGE => Reply::Replay(open::replay(&options, file)),
            Order::Link(link) if FOR_PAGE => Reply::Link(open::link(&link)?),
            Order::Marking(puzzle) => Reply::Marking(report::marking(&puzzle.puzzle()?)),
            Order::Complete { puzzle, clue } => Reply::Complete(report::completion(&puzzle.puzzle()?, clue)),
            Order::Text(record) if FOR_PAGE => Reply::Text(text::plainest(&record.record()?)?),
            _ => return Err(invalid("this order is for the page's module")),
        })
    }

    fn own_game(&mut self) -> Result<&mut Game> {
        self.game.as_mut().ok_or_else(|| invalid("no game has begun"))
    }

    fn game(&mut self, record: Option<Given>) -> Result<Game> {
        match record {
            Some(record) => Ok(record.record()?.to_game()?),
            None => self.own_game().cloned(),
        }
    }
}

/// What a question takes from a record that has both clues and a layout.
fn needs(request: &Request) -> Content {
    match request {
        Request::Solve(_) | Request::Odds(_) | Request::Guess(_) => Content::Puzzles,
        Request::Explain(options) if options.start.is_none() => Content::Any,
        Request::Hint(options) if options.start.is_none() => Content::Any,
        _ => Content::Layouts,
    }
}
