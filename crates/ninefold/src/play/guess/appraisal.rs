//! Whether a guess that was played had to be made.
//!
//! With no safe cell, some guess does. With one, a guess is still forced if no safe clicks could change its odds
//! and it costs no chance of winning: it would have to be made later, knowing no more.

use super::advice::Adviser;
use super::answer::Guess;
use super::choice::{Choice, SolvedRegion};
use super::effort::Effort;
use super::endgame::MOST_CELLS;
use super::fifty_fifty::is_fifty_fifty;
use super::view::{View, cells_of, rounded};
use crate::base::Result;
use crate::base::budget::Meter;
use crate::engine::logic::Site;

pub(crate) enum Appraisal {
    /// A safe cell should have come first.
    Needless,
    /// With a clearly better guess, if there was one.
    Forced(Option<Guess>),
}

/// Appraises a click on a cell that is not certainly safe. A guess is compared with those of its own region, since
/// the order of the regions makes no difference.
pub(crate) fn appraise(view: &View, played: Site, effort: Effort, mut meter: Meter) -> Result<Appraisal> {
    let has_safe_cell = !view.safe.is_empty();
    let is_fifty_fifty = is_fifty_fifty(view, played, &mut meter)?;
    if has_safe_cell && !is_fifty_fifty && (view.safety(played) == 0.0 || is_in_open_play(view, played)) {
        return Ok(Appraisal::Needless);
    }
    let mut adviser = Adviser::new(view, effort, meter);
    let Adviser { regions, allowance, meter, .. } = &mut adviser;
    let Some(index) = regions.iter().position(|region| region.cells.binary_search(&played).is_ok()) else {
        return adviser.best().map(|best| Appraisal::Forced(Some(best)));
    };
    let (safe, uncertain): (Vec<Site>, _) =
        regions[index].cells.iter().partition(|&&site| view.logic().cell(site).is_some());
    let mut choice = match SolvedRegion::new(view, &regions[index], allowance, meter)? {
        Some(solved) if solved.is_informed(played) => return Ok(Appraisal::Needless),
        Some(solved) => Choice::Searched(solved),
        None if is_fifty_fifty => return Ok(Appraisal::Forced(None)),
        None if !are_dead(view, &safe, meter)? => return Ok(Appraisal::Needless),
        None => Choice::weighed(view, uncertain, allowance, meter)?,
    };
    Ok(match choice.beats(view, played, meter)? {
        true if has_safe_cell => Appraisal::Needless,
        true => Appraisal::Forced(Some(adviser.set_out(index, choice)?)),
        false => Appraisal::Forced(None),
    })
}

/// Whether the guess and some safe cell both border on an unexplored area too large to search. That is how most
/// needless guesses stand, and it shows without splitting a large board into regions.
fn is_in_open_play(view: &View, played: Site) -> bool {
    let logic = view.logic();
    let borders = |site: Site| logic.open_cells(site).any(|near| logic.clues_over(near).next().is_none());
    let component = view.tally.parts().find(|part| cells_of(part).any(|site| site == played));
    view.tally.free_cells() > MOST_CELLS
        && component.is_none_or(|part| cells_of(part).any(borders))
        && view.safe.iter().copied().any(borders)
}

/// Whether the number of each of these safe cells is known already.
fn are_dead(view: &View, safe: &[Site], meter: &mut Meter) -> Result<bool> {
    let mut are_dead = true;
    for &site in safe {
        if are_dead {
            view.each_outcome(site, meter, |chance, _, _| {
                are_dead = rounded(chance) == rounded(1.0);
                Ok(false)
            })?;
        }
    }
    Ok(are_dead)
}
