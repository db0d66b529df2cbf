//! Judges each click of a game by what its player could see.
//!
//! Nearly every click is proved by the numbers near it (`Knowledge`), at a cost that does not grow with the board. Only
//! the others need the position's layouts counted.

mod judged;

pub use self::judged::{ClickKind, Judged};
use crate::base::budget::Meter;
use crate::base::sort::Sort;
use crate::base::window::distance;
use crate::base::{Act, Action, Budget, Grid, Layout, Level, Limit, Pos, Result};
use crate::engine::Game;
use crate::engine::logic::Logic;
use crate::play::guess::{Appraisal, View, appraise};
use crate::play::{Effort, Guess};
use crate::reason::explain::{Insight, Knowledge, hint_for};
use crate::reason::{Hint, Step, Technique, Took};

/// For the games and their lists, the propagators, and a position with its odds.
const BYTES_PER_SITE: usize = 160;
/// A pause is at least so many seconds, and so many times the player's median. Only the longest few count.
const LEAST_PAUSE: f64 = 0.5;
const PAUSE_FACTOR: f64 = 3.0;
const MOST_PAUSES: usize = 5;
/// Around how many of the nearest safe cells an easy proof is looked for, before one anywhere.
const NEAREST_TRIED: usize = 8;

/// A game that is gone through click by click.
pub(crate) struct Reviewer<'a> {
    game: Game,
    layout: &'a Layout,
    knowledge: Knowledge<'a>,
    /// All that was found certain so far, whether or not the player saw it. Each count starts from it.
    certain: Logic,
    /// The count of the present position, if it has been made.
    view: Option<(View, Meter<'a>)>,
    /// For each action that changed anything, the seconds since the last such one, if they are known.
    gaps: Vec<Option<Option<f64>>>,
    /// The actions that came after the longest pauses.
    pauses: Vec<usize>,
    /// The safe cells that have been pointed out.
    missed: Grid<bool>,
    effort: Effort,
    budget: &'a Budget<'a>,
}

impl<'a> Reviewer<'a> {
    /// Before the first action of a game on these mines.
    pub(crate) fn new(
        played: &Game,
        layout: &'a Layout,
        effort: Effort,
        budget: &'a Budget<'a>,
    ) -> Result<Self> {
        Limit::SearchCells.check(layout.rows() as u64, layout.cols() as u64)?;
        budget.allow(Logic::bytes(layout.rows(), layout.cols(), BYTES_PER_SITE))?;
        let (gaps, knowledge) = (gaps(played)?, Knowledge::new(layout));
        let (game, pauses) = (played.rewound(), longest_pauses(&gaps));
        Ok(Self {
            game,
            layout,
            knowledge,
            certain: Logic::covered(layout),
            view: None,
            gaps,
            pauses,
            missed: layout.map(|_| false),
            effort,
            budget,
        })
    }

    /// Judges the next action, unless it is the start or comes before it, and takes it. After a pause, it also tells
    /// what there was to see.
    pub(crate) fn next(&mut self, action: Action) -> Result<Option<(Judged, Option<String>)>> {
        let (index, mut judged) = (self.game.actions().len(), None);
        if self.game.start().is_some() {
            self.budget.check()?;
            let mut click = Judged::idle(index, action.act, action.at);
            (click.time, click.seconds) =
                (action.time.map(|time| time.as_nanos() as f64 / 1e9), self.gaps[index].flatten());
            click.pause = self.pauses.contains(&index);
            let sight = click.pause.then(|| self.what_there_was_to_see()).transpose()?;
            match action.act {
                _ if self.gaps[index].is_none() => {}
                Act::Flag => self.judge_flag(&mut click)?,
                _ => self.judge_opening(&mut click)?,
            }
            judged = Some((click.finished(), sight));
        }
        self.take(action).map(|()| judged)
    }

    /// Takes the next action without judging it.
    pub(crate) fn take(&mut self, action: Action) -> Result<()> {
        self.game.act(action)?;
        for (cell, number) in self.game.latest_numbers() {
            self.knowledge.reveal(cell, number);
            self.certain.reveal(cell, number);
            self.view = None;
        }
        Ok(())
    }

    fn judge_flag(&mut self, judged: &mut Judged) -> Result<()> {
        let (cell, guess) = (judged.click, Technique::new(Took::Guess, None));
        if self.game.is_flagged(cell) {
            judged.kind = ClickKind::Unflag;
            return Ok(());
        }
        match self.insight(cell)? {
            Some(insight) if self.layout[cell] => {
                (judged.technique, judged.is_reduced) = (insight.technique, insight.is_reduced);
            }
            Some(insight) => {
                (judged.kind, judged.technique, judged.missed) =
                    (ClickKind::WrongFlag, guess, Some(insight.technique));
            }
            None => (judged.kind, judged.technique) = (ClickKind::UnprovenFlag, guess),
        }
        Ok(())
    }

    /// A chord is judged as one click on all its cells, and then by the mine or else the riskiest of them.
    fn judge_opening(&mut self, judged: &mut Judged) -> Result<()> {
        let is_opened = |&cell: &Pos| {
            (judged.act == Act::Chord || cell == judged.click)
                && self.game.clues()[cell].is_none()
                && !self.game.is_flagged(cell)
        };
        let (mut hardest, mut risky) = (Insight::default(), Vec::new());
        for cell in Vec::from_iter(self.layout.block(judged.click).filter(is_opened)) {
            match self.insight(cell)? {
                Some(insight) if !self.layout[cell] => hardest = hardest.max(insight),
                _ => risky.push(cell),
            }
        }
        if risky.is_empty() {
            (judged.technique, judged.is_reduced) = (hardest.technique, hardest.is_reduced);
            return Ok(());
        }

        let (view, mut meter) = self.take_view()?;
        let site = |cell: Pos| view.logic().cell_site(cell);
        let danger = |&cell: &Pos| (self.layout[cell], (1.0 - view.safety(site(cell))).to_bits());
        let cell = risky.iter().copied().max_by_key(danger).unwrap_or(judged.click);
        (judged.cell, judged.is_mine, judged.safety) = (cell, self.layout[cell], view.safety(site(cell)));
        judged.technique = Technique::new(Took::Guess, None);
        if risky.len() > 1 && judged.safety > 0.0 {
            let all_safe = Vec::from_iter(risky.iter().map(|&cell| (site(cell), false)));
            let supposed = meter.briefly(|meter| view.tally.suppose(&all_safe, None, meter, None))?;
            judged.safety = supposed.map_or(0.0, |tally| tally.share_of(&view.tally).min(judged.safety));
        }
        if let Appraisal::Forced(better) = appraise(&view, site(cell), self.effort, meter)? {
            (judged.kind, judged.best, judged.better_guess) =
                (ClickKind::ForcedGuess, better.as_ref().map(Guess::click), better);
        } else {
            (judged.kind, judged.steps) = (ClickKind::NeedlessGuess, self.way_to_safe_cell(&view, cell)?);
            judged.best = judged.steps.last().and_then(|step| step.empty.first().copied());
        }
        if judged.safety == 0.0 {
            (judged.kind, judged.steps) = (ClickKind::CertainMine, self.hint(Some(cell))?);
        }
        let is_repeat = judged.kind == ClickKind::NeedlessGuess
            && judged.best.is_none_or(|best| std::mem::replace(&mut self.missed[best], true));
        judged.missed = Technique::of(&judged.steps).filter(|_| !is_repeat || judged.is_mine);
        Ok(())
    }

    /// What it takes to decide a cell, unless it is not certain.
    fn insight(&mut self, cell: Pos) -> Result<Option<Insight>> {
        if let Some(insight) = self.knowledge.learn(cell, self.budget)? {
            return Ok(Some(insight));
        }
        self.certain.propagate(Level::Advanced, self.budget)?;
        let site = self.certain.cell_site(cell);
        if self.certain.cell(site).is_none() {
            self.view = Some(self.take_view()?);
        }
        self.certain.cell(site).map(|_| self.knowledge.learn_certain(cell, self.budget)).transpose()
    }

    fn take_view(&mut self) -> Result<(View, Meter<'a>)> {
        if let Some(view) = self.view.take() {
            return Ok(view);
        }
        let (view, meter) = View::new(&self.game.position()?, Some(self.certain.clone()), self.budget)?;
        self.certain.clone_from(view.logic());
        Ok((view, meter))
    }

    /// Steps to a safe cell, near `centre` if any there is easily proved.
    fn way_to_safe_cell(&mut self, view: &View, centre: Pos) -> Result<Vec<Step>> {
        let mut safe = Vec::from_iter(view.safe.iter().map(|&site| view.pos(site)));
        safe.order_by_key(|&cell| distance(cell, centre));
        for centre in [centre].into_iter().chain(safe.into_iter().take(NEAREST_TRIED)) {
            let steps = self.knowledge.safe_cell_near(centre, self.budget)?;
            if !steps.is_empty() {
                return Ok(steps);
            }
        }
        self.hint(None)
    }

    fn hint(&self, cell: Option<Pos>) -> Result<Vec<Step>> {
        let hint = hint_for(&self.game.position()?, cell, self.budget)?;
        Ok(if let Hint::Safe(steps) = hint { steps } else { Vec::new() })
    }

    fn what_there_was_to_see(&mut self) -> Result<String> {
        let (view, meter) = self.take_view()?;
        let last = self.game.actions().last().map_or(Pos::default(), |action| action.at);
        let steps = if view.safe.is_empty() { Vec::new() } else { self.way_to_safe_cell(&view, last)? };
        let sight = match (
            steps.last().and_then(|step| step.empty.first()),
            Technique::of(&steps),
            view.safe.len(),
        ) {
            (Some(cell), Some(technique), 1) => format!("Only {cell} was safe, by {technique}."),
            (Some(&cell), Some(technique), all) => {
                let near = if distance(cell, last) <= 3 { " near the last click," } else { "" };
                format!("{all} cells were safe, such as {cell}{near} by {technique}.")
            }
            _ => "No cell was safe.".into(),
        };
        self.view = Some((view, meter));
        Ok(sight)
    }
}

/// Clicks that change nothing are often a player's way of thinking, so their time goes to the next that does.
fn gaps(played: &Game) -> Result<Vec<Option<Option<f64>>>> {
    let (mut game, mut last) = (played.rewound(), None);
    let gap = |&action: &Action| {
        let (is_flag, has_started) =
            (action.act == Act::Flag && game.clues()[action.at].is_none(), game.start().is_some());
        let is_change = !game.act(action)?.is_empty() || is_flag;
        Ok(is_change.then(|| {
            let since = std::mem::replace(&mut last, action.time).filter(|_| has_started)?;
            Some(action.time?.saturating_sub(since).as_nanos() as f64 / 1e9)
        }))
    };
    played.actions().iter().map(gap).collect()
}

fn longest_pauses(gaps: &[Option<Option<f64>>]) -> Vec<usize> {
    let mut timed =
        Vec::from_iter(gaps.iter().enumerate().filter_map(|(index, gap)| Some((index, (*gap)??))));
    timed.order_by(|one, other| other.1.total_cmp(&one.1));
    let least = timed.get(timed.len() / 2).map_or(0.0, |median| LEAST_PAUSE.max(PAUSE_FACTOR * median.1));
    timed.into_iter().take(MOST_PAUSES).take_while(|gap| gap.1 >= least).map(|gap| gap.0).collect()
}
