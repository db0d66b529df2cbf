//! A guess for a position whose layouts are too many to count.

use super::answer::{Candidate, Guess};
use super::view::rounded;
use super::words;
use crate::base::budget::Meter;
use crate::base::{Budget, Error, Level, Puzzle, Result};
use crate::engine::logic::{Logic, Site, Source};

const BYTES_PER_SITE: usize = 32;
/// The rounds of iterative proportional fitting.
const ROUNDS: usize = 40;
/// No estimate is nearer to certain than this.
const LEAST_RISK: f64 = 0.01;

/// A cell that one or two clues prove safe, or else the one that looks safest.
pub(super) fn guess(position: &Puzzle, budget: &Budget) -> Result<Guess> {
    Meter::new(budget).fits(Logic::bytes(position.rows(), position.cols(), BYTES_PER_SITE))?;
    let impossible = || Error::Impossible(crate::engine::search::conflict(position, budget));
    let mut logic = Logic::new(position).map_err(|_| impossible())?;
    if logic.propagate(Level::Advanced, budget)?.is_some() {
        return Err(impossible());
    }
    let safe = super::view::safe_cells(position, &logic);
    if let Some(&site) = safe.first() {
        let best = Candidate { click: logic.cell_pos(site), safety: 1.0, win: None };
        return Ok(Guess::new(best, Vec::new(), words::safe(best.click, safe.len() - 1, None)));
    }

    // Each clue in turn, and then the total, moves the risks of its cells until they add up to its need.
    let (cells, mut risks): (Vec<Site>, _) = (logic.undecided_cells().collect(), vec![0.5; logic.sites()]);
    for _ in 0..ROUNDS {
        budget.check()?;
        fit(&mut risks, &cells, logic.need(Source::Total));
        for clue in logic.open_clues() {
            let cells: arrayvec::ArrayVec<Site, 9> = logic.open_cells(clue).collect();
            fit(&mut risks, &cells, logic.need(Source::Clue(clue)));
        }
    }
    let site =
        cells.into_iter().min_by_key(|&site| rounded(risks[site])).ok_or_else(super::nothing_to_open)?;
    let best = Candidate {
        click: logic.cell_pos(site),
        safety: (1.0 - risks[site]).clamp(LEAST_RISK, 1.0 - LEAST_RISK),
        win: None,
    };
    Ok(Guess::new(best, Vec::new(), words::rough(best)))
}

/// Scales the odds of all these cells alike, so that their risks come nearer to adding up to `need`.
fn fit(risks: &mut [f64], cells: &[Site], need: i64) {
    let (sum, need, count) =
        (cells.iter().map(|&site| risks[site]).sum::<f64>(), need as f64, cells.len() as f64);
    let factor = need * (count - sum) / (sum * (count - need));
    for &site in cells {
        let mine = risks[site] * factor;
        risks[site] = (mine / (mine + 1.0 - risks[site])).clamp(1e-6, 1.0 - 1e-6);
    }
}
