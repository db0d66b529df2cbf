//! Whether a board cannot be cleared without some pattern.

use super::draft::Draft;
use crate::base::{Board, Budget, Level, Result};
use crate::engine::forced;
use crate::engine::logic::{Site, Source};
use crate::reason::explain::{Hint, Pattern, hint_for};

/// Plays by one and two numbers, and takes the pattern only where nothing else is on offer. It is needed there if,
/// without its central number, no reasoning at all decides a cell. `None` if play sticks.
pub(super) fn needs(board: &Board, pattern: Pattern, budget: &Budget) -> Result<Option<bool>> {
    let (mut draft, mut is_needed, mut decided) = (Draft::new(board), false, Vec::new());
    loop {
        budget.check()?;
        while draft.step(Level::Basic, &mut decided) {}
        decided.clear();
        if draft.safe_left == 0 {
            return Ok(Some(is_needed));
        }
        let pairs = draft.logic.find_all().map(|(_, pairs)| pairs).unwrap_or_default();
        let (own, others): (Vec<_>, Vec<_>) = pairs
            .into_iter()
            .partition(|&pair| Pattern::of(&draft.logic, pair).is_some_and(|(name, _)| name == pattern));
        let mut centres = Vec::from_iter(own.iter().filter_map(|pair| match pair.more {
            Source::Clue(site) => Some(site),
            _ => None,
        }));
        if !others.is_empty() {
            // Placing a number again queues it, so what is put off is found again.
            centres.into_iter().for_each(|site| draft.logic.set_clue(site, draft.logic.clue(site)));
            others.into_iter().for_each(|pair| draft.make(pair, &mut decided));
            continue;
        }
        let corners = corners(&draft, pattern);
        let mut cells = Vec::new();
        for clues in &corners {
            cells.extend(certain(&draft, |site| clues.contains(&site), None, budget)?);
        }
        if own.is_empty() && cells.is_empty() {
            return Ok(None);
        }
        centres.extend(corners.iter().map(|clues| clues[1]));
        let total = Some(board.layout().total());
        is_needed = is_needed
            || certain(&draft, |site| !centres.contains(&site), total, budget)?.is_empty()
                && is_hinted(&draft, pattern, budget)?;
        own.into_iter().for_each(|pair| draft.make(pair, &mut decided));
        cells.into_iter().for_each(|site| draft.decide(site));
    }
}

/// Whether a hint names the pattern. With no flags set, the same numbers may go by another name.
fn is_hinted(draft: &Draft, pattern: Pattern, budget: &Budget) -> Result<bool> {
    let hint = hint_for(&draft.position(|_| true)?.without_flags(), None, &budget.quiet())?;
    Ok(matches!(hint, Hint::Safe(steps) if steps.iter().any(|step| step.pattern == Some(pattern))))
}

/// The numbers that form the pattern round a corner, with the corner's in the middle.
fn corners(draft: &Draft, pattern: Pattern) -> Vec<[Site; 3]> {
    let (logic, down) = (&draft.logic, draft.logic.stride());
    let arms = |site: Site| {
        [site - 1, site + 1].map(|one| [site - down, site + down].map(|other| [one, site, other]))
    };
    let is_pattern = |clues: &[Site; 3]| {
        clues.iter().all(|&site| logic.clue(site).is_some())
            && Pattern::of_case(logic, clues) == Some(pattern)
    };
    logic.open_clues().flat_map(arms).flatten().filter(is_pattern).collect()
}

/// The undecided cells that the numbers which `counts` picks decide.
fn certain(
    draft: &Draft,
    counts: impl Fn(Site) -> bool,
    total: Option<usize>,
    budget: &Budget,
) -> Result<Vec<Site>> {
    let (logic, forced) =
        (&draft.logic, forced(&draft.position(counts)?.with_total(total), &budget.quiet())?);
    Ok(logic.undecided_cells().filter(|&site| forced[logic.cell_pos(site)].is_some()).collect())
}
