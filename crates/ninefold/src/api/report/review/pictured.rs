//! A lost game of which only the end is known. Its one click is judged as any other, by what could be seen.

use super::{Loss, Review};
use crate::api::report::{Basis, Outcome, Report, words};
use crate::base::{Act, Budget, Error, ErrorKind, Layout, Pos, Puzzle, Result, Rules};
use crate::engine::{Game, Verdict, forced, solve};
use crate::io::format::Record;
use crate::play::review::{ClickKind, Reviewer};
use crate::play::{Effort, Figures};

/// Whether the record is a picture's position with something left to open, and so no mere board.
pub(super) fn is_position(record: &Record) -> bool {
    let is_unfinished = |position: &Puzzle| {
        let is_left = |(pos, clue): (Pos, &Option<u8>)| {
            clue.is_none() && record.layout.as_ref().is_none_or(|layout| layout.get(pos) != Some(&true))
        };
        position.rules() == Rules::Mines && position.clues().iter().any(is_left)
    };
    record.fatal.is_some()
        || record.doubtful.is_some()
            && !record.is_played()
            && record.puzzle.as_ref().is_some_and(is_unfinished)
}

/// Whether nothing is known to count: a picture did not show the whole board.
pub(super) fn is_uncounted(figures: &Figures) -> bool {
    figures.three_bv + figures.left == 0
}

pub(super) fn review(record: &Record, effort: Effort, budget: &Budget) -> Result<Report<Review>> {
    let lack = |kind, cause: &str| Err(Error::Unsuited(kind, cause.into()));
    let Some(fatal) = record.clone().with_fatal(record.fatal)?.fatal else {
        return lack(ErrorKind::NoFatal, "the picture does not show a click that lost the game");
    };
    if !record.cut.is_empty() {
        return lack(ErrorKind::CutOff, "a review needs the whole board, and this one may be cut off");
    }
    let (position, basis) = (record.known()?, Basis::of(record)?);
    let Some(total) = position.total().or(record.layout.as_ref().map(Layout::total)) else {
        return lack(ErrorKind::NoTotal, "the picture shows neither every mine nor their total");
    };
    let position = position.without_flags().with_total(total);
    let review = match judge(&position, record.layout.as_ref(), fatal, effort, &budget.quiet()) {
        Ok(review) => review,
        Err(error) => return Outcome::unknown(error).map(Report::from),
    };
    // More numbers can only add to what was certain, but they change the odds of a guess.
    let unread = Vec::from_iter(basis.doubtful.iter().flatten().copied().filter(|&cell| cell != fatal));
    if !unread.is_empty() && review.moves.iter().any(|click| click.kind == ClickKind::ForcedGuess) {
        return Err(Error::Invalid(format!(
            "whether that guess was forced depends on {}, which may have been misread; correct the record, and \
             empty its `doubtful`",
            words::list(&unread)
        )));
    }
    Ok(Report { outcome: Outcome::Answered(review), basis })
}

fn judge(
    position: &Puzzle,
    shown: Option<&Layout>,
    fatal: Pos,
    effort: Effort,
    budget: &Budget,
) -> Result<Review> {
    let layout = &shown.cloned().map_or_else(|| any_layout(position, fatal, budget), Ok)?;
    // Flags keep an opening from going further than the picture shows.
    let (mut game, clues) = (Game::covered(layout).with_firm_flags(true), position.clues());
    for cell in clues.places_where(Option::is_none).filter(|&cell| cell != fatal) {
        if clues.block(cell).any(|near| clues[near] == Some(0)) {
            game.flag(cell)?;
        }
    }
    for (cell, _) in position.clues().iter().filter(|(cell, clue)| clue.is_some() && !layout[*cell]) {
        if game.clues()[cell].is_none() {
            game.open(cell)?;
        }
    }
    if game.clues() != clues || position.total() != Some(layout.total()) {
        return Err(Error::Invalid("the solution does not fit the numbers and the total".into()));
    }
    let certain = forced(&game.position()?, budget)?;
    let safe = certain.places_where(|&mine| mine == Some(false)).filter(|&cell| game.clues()[cell].is_none());
    let (safe, earlier) = (safe.collect(), game.actions().to_vec());
    let board = Figures { left: 0, right: 0, efficiency: None, ..Figures::of(&game) };
    let figures = shown.map_or(Figures { three_bv: 0, three_bv_done: 0, ..board }, |_| board);

    game.open(fatal)?;
    let mut reviewer = Reviewer::new(&game, layout, effort, budget)?;
    earlier.into_iter().try_for_each(|action| reviewer.take(action))?;
    let mut click = reviewer.next(Act::Open.at(fatal))?.map(|(click, _)| click);
    click.iter_mut().for_each(|click| click.action = 0);
    let is_mistake = click.as_ref().is_some_and(|click| click.mistake);
    let review = Review {
        won: false,
        loss: Some(if is_mistake { Loss::Mistake } else { Loss::Luck }),
        text: String::new(),
        points: Vec::new(),
        figures,
        fewest_clicks: None,
        shortest: Vec::new(),
        waste: Vec::new(),
        spent: Vec::new(),
        pauses: Vec::new(),
        moves: Vec::from_iter(click),
        flags: Vec::new(),
        safe: Some(safe),
        shortfall: None,
        game,
    };
    Ok(review.worded())
}

/// The verdict rests on the position alone, so any mines that fit it will do.
fn any_layout(position: &Puzzle, fatal: Pos, budget: &Budget) -> Result<Layout> {
    let mut marks = position.marks().clone();
    marks[fatal] = Some(true);
    match solve(&position.clone().with_marks(marks)?, budget) {
        Verdict::Unique(layout) | Verdict::Multiple(layout, _) => Ok(layout),
        Verdict::Impossible(_) => {
            Err(Error::Invalid(format!("the numbers and the total allow no mine at {fatal}")))
        }
        verdict => Err(verdict.error().unwrap_or(Error::Stopped)),
    }
}
