//! Weighs clicks by what their numbers would lead to.

use std::cmp::Reverse;

use super::effort::Allowance;
use super::prospect::Prospect;
use super::tosses::Tosses;
use super::view::{View, rounded};
use crate::Result;
use crate::budget::Meter;
use crate::logic::{Site, Source};

/// Numbers that together are less likely than this are not supposed.
const RARE: f64 = 0.004;
/// About how many positions a click leads to.
const OUTCOMES: u64 = 5;

/// A click, weighed.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) site: Site,
    /// In proportion to the chance of winning, as far as can be told.
    pub(super) score: f64,
    /// If it is safe, the chance that its number shows a further safe cell.
    pub(super) progress: f64,
}

pub(super) struct Ahead<'a> {
    view: &'a View,
    /// The cells to choose from.
    cells: Vec<Site>,
    pub(super) tosses: Tosses,
    /// How many clicks the work allows to be weighed.
    pub(super) clicks: usize,
}

impl<'a> Ahead<'a> {
    pub(super) fn new(
        view: &'a View,
        cells: Vec<Site>,
        allowance: &Allowance,
        meter: &mut Meter,
    ) -> Result<Self> {
        let positions = allowance.ahead_work / view.tally.work();
        let clicks = (positions / OUTCOMES).min(allowance.clicks as u64) as usize;
        Ok(Self { view, cells, tosses: Tosses::new(view, positions / 2, meter)?, clicks })
    }

    pub(super) fn safest(&self) -> Site {
        self.view.safest(&self.cells)
    }

    /// Whether the score of a click is below this `share` of another's.
    pub(super) fn is_below(
        &self,
        site: Site,
        other: &Outlook,
        share: f64,
        meter: &mut Meter,
    ) -> Result<bool> {
        Ok(self.weigh(site, share * other.score, meter)?.is_none())
    }

    /// The factor by which a click gains from the 50/50s that it settles or rules out.
    pub(super) fn bonus(&self, site: Site) -> f64 {
        let risk = self.view.risks[site];
        1.0 + 0.9 * (self.tosses.within[site] + self.tosses.wall[site]).min(risk).min(1.0 - risk)
            / (1.0 - risk)
    }

    /// The clicks that are worth weighing, most promising first.
    pub(super) fn shortlist(&self) -> Vec<Site> {
        let (view, logic, free) = (self.view, self.view.logic(), self.view.tally.free_chance());
        let mut sites = self.cells.clone();
        if sites.iter().any(|&site| self.tosses.is_unavoidable(view, site)) {
            sites.retain(|&site| self.tosses.is_unavoidable(view, site));
        }
        let (mut ranked, mut inland) = (Vec::with_capacity(sites.len()), [false; 10]);
        for site in sites {
            let block = logic.around(site);
            let untouched = block.iter().filter(|&&near| view.risks[near] == free).count();
            // Cells far from every number differ only in how many neighbours they have.
            if untouched == logic.open_count(Source::Clue(site))
                && untouched > 4
                && std::mem::replace(&mut inland[untouched], true)
            {
                continue;
            }
            let others = untouched - usize::from(view.risks[site] == free);
            let opening = (0..others).fold(1.0, |chance, _| chance * (1.0 - free));
            let promise = (1.0 - view.risks[site]) * self.bonus(site) * (1.0 + 0.1 * opening);
            ranked.push((Reverse(rounded(promise)), site));
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, site)| site).collect()
    }

    /// The best of the shortlist, and then the others that were weighed to the end.
    pub(super) fn best(&self, meter: &mut Meter) -> Result<Vec<Outlook>> {
        let (mut outlooks, mut floor) = (Vec::new(), 0.0);
        for site in self.shortlist().into_iter().take(self.clicks) {
            if let Some(outlook) = self.weigh(site, floor, meter)? {
                floor = outlook.score.max(floor);
                outlooks.push(outlook);
            }
        }
        outlooks.sort_by_key(|outlook| Reverse(rounded(outlook.score)));
        Ok(outlooks)
    }

    /// `None` as soon as its score is sure to be below `floor`.
    pub(super) fn weigh(&self, site: Site, floor: f64, meter: &mut Meter) -> Result<Option<Outlook>> {
        let (safety, bonus) = (1.0 - self.view.risks[site], self.bonus(site));
        let (mut most, mut progress, mut outcomes) = (safety, 0.0, 0);
        if most * bonus < floor {
            return Ok(None);
        }
        self.each_outcome(site, meter, |chance, prospect| {
            most -= chance * (1.0 - prospect.value());
            progress += if prospect.has_safe_cell() { chance / safety } else { 0.0 };
            outcomes += 1;
            most * bonus >= floor
        })?;
        let score = most * bonus * if outcomes == 1 && progress == 0.0 { 0.9 } else { 1.0 };
        Ok((most * bonus >= floor).then_some(Outlook { site, score, progress }))
    }

    /// Tells `found` the chance of each number that the cell may show and what it leads to, the likely ones
    /// first, for as long as it returns true.
    pub(super) fn each_outcome(
        &self,
        site: Site,
        meter: &mut Meter,
        mut found: impl FnMut(f64, &Prospect) -> bool,
    ) -> Result<()> {
        let (view, logic) = (self.view, self.view.logic());
        let known = logic.around(site).iter().filter(|&&near| logic.cell(near) == Some(true)).count();
        let expected = logic.open_cells(site).map(|near| view.risks[near]).sum::<f64>() - view.risks[site];
        let mut numbers: arrayvec::ArrayVec<usize, 9> = (0..logic.open_count(Source::Clue(site))).collect();
        numbers.sort_by_key(|&mines| rounded((mines as f64 - expected).abs()));
        let (mut left, mut safe) = (1.0 - view.risks[site], Vec::new());
        for number in numbers {
            safe.clear();
            let mut mines = 0;
            let outcome = meter.briefly(|meter| -> Result<_> {
                let clue = Some((site, (known + number) as u8));
                let decided = |site, mine| if mine { mines += 1 } else { safe.push(site) };
                let Some(after) = view.tally.suppose([(site, false)], clue, meter, decided)? else {
                    return Ok(None);
                };
                Ok(Some((after.share_of(&view.tally), Prospect::new(&after, &safe, mines, meter)?)))
            })?;
            if let Some((chance, prospect)) = outcome {
                left -= chance;
                if !found(chance, &prospect) || left < RARE {
                    break;
                }
            }
        }
        Ok(())
    }
}
