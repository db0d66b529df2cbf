//! Scores clicks by looking ahead over the numbers that they may show.
//!
//! A click scores its safety plus its weighted `terms`. A first pass evaluates the positions that follow statically.
//! The few clicks that come close to the best are then searched deeper.

use std::cmp::Reverse;

use super::effort::{Allowance, Lookahead};
use super::fifty_fifty::FiftyFifties;
use super::prospect::Prospect;
use super::terms::{Term, Terms};
use super::view::{View, rounded};
use crate::base::Result;
use crate::base::budget::Meter;
use crate::base::sort::Sort;
use crate::engine::logic::{Site, Source};

/// A click is weighed if its safety, with all that it could gain from 50/50s, is this near to the best.
const SHORTLIST_MARGIN: f64 = 0.13;

/// A click, weighed.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    pub(super) site: Site,
    /// In proportion to the chance of winning, as far as can be told.
    pub(super) score: f64,
    /// If it is safe, the chance that its number shows a further safe cell.
    pub(super) progress: f64,
}

#[derive(Clone)]
pub(super) struct Ahead<'a> {
    view: &'a View,
    /// The cells to choose from.
    cells: Vec<Site>,
    pub(super) fifty_fifties: FiftyFifties,
    /// As much as the work allows.
    pub(super) look: Lookahead,
    /// For the first pass and the second.
    weights: [Terms; 2],
}

impl<'a> Ahead<'a> {
    pub(super) fn new(
        view: &'a View,
        cells: Vec<Site>,
        allowance: &Allowance,
        meter: &mut Meter,
    ) -> Result<Self> {
        let positions = allowance.ahead_work / view.tally.work();
        let (look, fifty_fifties) =
            (allowance.look.within(positions), FiftyFifties::new(view, positions / 2, meter)?);
        Ok(Self { view, cells, fifty_fifties, look, weights: Terms::weights(view) })
    }

    #[cfg(any(test, feature = "fit"))]
    pub(super) fn with_effort(&self, effort: super::Effort) -> Self {
        Self { look: effort.allowance().look, ..self.clone() }
    }

    pub(super) fn safest(&self) -> Site {
        self.view.safest(&self.cells)
    }

    /// Whether the score of a click is below this `share` of another's, with play followed as far from both.
    pub(super) fn is_below(&self, site: Site, other: Site, share: f64, meter: &mut Meter) -> Result<bool> {
        let mut score = |site| self.weigh(site, self.look.search_weight, meter).map(|click| click.score);
        Ok(score(site)? < share * score(other)?)
    }

    /// The clicks that are worth weighing, most promising first.
    pub(super) fn shortlist(&self) -> Vec<Site> {
        let (view, logic, free) = (self.view, self.view.logic(), self.view.tally.free_chance());
        let mut sites = self.cells.clone();
        if sites.iter().any(|&site| self.fifty_fifties.is_unavoidable(view, site)) {
            sites.retain(|&site| self.fifty_fifties.is_unavoidable(view, site));
        }
        let (mut ranked, mut seen_neighbour_count) = (Vec::with_capacity(sites.len()), [false; 10]);
        for site in sites {
            let block = logic.around(site);
            let untouched = block.iter().filter(|&&near| view.risks[near] == free).count();
            // Cells far from every number differ only in how many neighbours they have.
            if untouched == logic.open_count(Source::Clue(site))
                && untouched > 4
                && std::mem::replace(&mut seen_neighbour_count[untouched], true)
            {
                continue;
            }
            let others = untouched - usize::from(view.risks[site] == free);
            let opening = (0..others).fold(1.0, |chance, _| chance * (1.0 - free));
            let risk = view.risks[site];
            let averted = self.fifty_fifties.averted(site).min(risk).min(1.0 - risk);
            ranked.push((Reverse(rounded((1.0 - risk + 0.7 * averted) * (1.0 + 0.1 * opening))), site));
        }
        ranked.order();
        let floor = ranked.first().map_or(0, |&(Reverse(best), _)| best - rounded(SHORTLIST_MARGIN));
        let near = ranked.into_iter().take_while(|&(Reverse(priority), _)| priority >= floor);
        near.map(|(_, site)| site).take(self.look.clicks).collect()
    }

    /// The best of the shortlist, and then the others that came close.
    pub(super) fn best(&self, meter: &mut Meter) -> Result<Vec<Evaluation>> {
        let mut close = self.rank(self.shortlist(), 0.0, self.look.margin, meter)?;
        let mut finalists = close.clone();
        finalists.truncate(self.look.finalists);
        if finalists.len() < 2 {
            return Ok(close);
        }
        let sites = finalists.iter().map(|evaluation| evaluation.site).collect();
        let best = self.rank(sites, self.look.search_weight, 0.0, meter)?[0].site;
        close.order_by_key(|evaluation| evaluation.site != best);
        Ok(close)
    }

    /// Those of these clicks that score within `margin` of the best, best first.
    pub(super) fn rank(
        &self,
        sites: Vec<Site>,
        search_weight: f64,
        margin: f64,
        meter: &mut Meter,
    ) -> Result<Vec<Evaluation>> {
        let weigh = |site| self.weigh(site, search_weight, meter);
        let mut evaluations: Vec<Evaluation> = sites.into_iter().map(weigh).collect::<Result<_>>()?;
        evaluations.order_by_key(|evaluation| Reverse(rounded(evaluation.score)));
        // Clicks that score the very same are mirror images of each other, or as good as that.
        evaluations.dedup_by_key(|evaluation| rounded(evaluation.score));
        let floor = evaluations.first().map_or(0, |best| rounded(best.score - margin));
        evaluations.retain(|evaluation| rounded(evaluation.score) >= floor);
        Ok(evaluations)
    }

    /// `search_weight` is as in [`Prospect::loss`], or 0 for the first pass.
    pub(super) fn weigh(&self, site: Site, search_weight: f64, meter: &mut Meter) -> Result<Evaluation> {
        let (terms, progress) = self.terms(site, search_weight, meter)?;
        let score = 1.0 - self.view.risks[site] + terms.dot(&self.weights[usize::from(search_weight > 0.0)]);
        Ok(Evaluation { site, score, progress })
    }

    /// A click's terms, and its [progress](Evaluation::progress).
    pub(super) fn terms(&self, site: Site, search_weight: f64, meter: &mut Meter) -> Result<(Terms, f64)> {
        let (view, logic, mut terms) = (self.view, self.view.logic(), Terms::ZERO);
        let (risk, safety) = (view.risks[site], 1.0 - view.risks[site]);
        let mines = logic.around(site).into_iter().filter(|&near| logic.cell(near) == Some(true)).count();
        terms[Term::InFiftyFifty] = self.fifty_fifties.within[site].min(risk).min(safety);
        terms[Term::WallOfFiftyFifty] =
            self.fifty_fifties.wall[site].min(risk.min(safety) - terms[Term::InFiftyFifty]);
        terms[Term::OffFrontier] = safety * f64::from(logic.clues_over(site).next().is_none());
        terms[Term::MineNeighbours] = risk * mines as f64 / 2.0;
        let (variance, mut stuck) = (view.variance(), 0.0);
        view.each_outcome(site, meter, |chance, after, meter| {
            let prospect = Prospect::new(after);
            let (loss, searched) = if prospect.has_safe_cell() {
                terms[Term::Onward] += chance;
                terms[Term::FewSafe] += chance * prospect.scarcity();
                (Term::OnwardLoss, Term::SearchedOnward)
            } else {
                stuck += chance;
                (Term::StuckLoss, Term::SearchedStuck)
            };
            terms[loss] += chance * prospect.loss(0.0, meter)?;
            terms[searched] += chance * prospect.loss(search_weight * chance, meter)?;
            terms[Term::Uncertainty] += chance * (after.variance() - variance) / 4.0;
            Ok(true)
        })?;
        Ok((terms, terms[Term::Onward] / (stuck + terms[Term::Onward]).max(f64::MIN_POSITIVE)))
    }
}
