//! Compares the chosen click with the runners-up and words the reason. `autoplay` skips this work.

use std::cmp::Reverse;

use super::ahead::{Ahead, Evaluation};
use super::answer::Guess;
use super::choice::{Choice, SolvedRegion};
use super::effort::{Allowance, Effort};
use super::region::{Region, regions};
use super::view::{View, rounded};
use super::words::{self, Merit, Reach};
use crate::base::Result;
use crate::base::budget::Meter;
use crate::base::sort::Sort;
use crate::engine::logic::Site;

/// How many rivals are looked at.
const RIVALS: usize = 8;

pub(super) struct Adviser<'a> {
    view: &'a View,
    pub(super) regions: Vec<Region<'a>>,
    pub(super) allowance: Allowance,
    pub(super) meter: Meter<'a>,
}

impl<'a> Adviser<'a> {
    pub(super) fn new(view: &'a View, effort: Effort, meter: Meter<'a>) -> Self {
        Self { view, regions: regions(view), allowance: effort.allowance(), meter }
    }

    pub(super) fn best(mut self) -> Result<Guess> {
        if !self.view.safe.is_empty() {
            return self.safe();
        }
        let region = self.regions.first().ok_or_else(super::nothing_to_open)?;
        let choice = Choice::new(self.view, region, &self.allowance, &mut self.meter)?;
        self.set_out(0, choice)
    }

    fn safe(&mut self) -> Result<Guess> {
        let (win, safe) = (self.chance_of_all_but(None)?, &self.view.safe);
        let best = self.view.candidate(safe[0], win);
        let others = safe.iter().take(RIVALS).map(|&site| self.view.candidate(site, win));
        Ok(Guess::new(best, others.collect(), words::safe(best.click, safe.len() - 1, win)))
    }

    pub(super) fn set_out(&mut self, index: usize, choice: Choice) -> Result<Guess> {
        match choice {
            Choice::Searched(solved) => self.searched(index, solved),
            Choice::Weighed(ahead, evaluations) => self.weighed(index, &ahead, evaluations),
        }
    }

    fn searched(&mut self, index: usize, mut solved: SolvedRegion) -> Result<Guess> {
        let (elsewhere, layouts) = (self.chance_of_all_but(Some(index))?, solved.layouts() as f64);
        let mut rivals = Vec::new();
        for site in self.view.by_safety(&self.regions[index].cells).into_iter().take(RIVALS) {
            rivals.push((site, solved.wins_after(site, &mut self.meter)?));
        }
        let candidate = |(site, wins): (Site, Option<usize>)| {
            self.view.candidate(
                site,
                wins.zip(elsewhere).map(|(wins, elsewhere)| wins as f64 / layouts * elsewhere),
            )
        };
        let best = candidate((solved.site, Some(solved.wins)));
        let settles = rounded(solved.chance()) >= rounded(best.safety);
        let rival = rivals.first().filter(|(_, wins)| wins.is_some_and(|wins| wins < solved.wins));
        let rival =
            rival.map(|&rival| (candidate(rival), if settles { Merit::Settles } else { Merit::TellsMore }));
        let is_all = self.regions.len() == 1;
        let text = words::risky(
            best,
            self.best_safety(),
            rival,
            &if is_all { Reach::Game } else { Reach::Region(solved.chance()) },
        );
        rivals.order_by_key(|&(_, wins)| Reverse(wins));
        Ok(Guess::new(best, rivals.into_iter().map(candidate).collect(), text))
    }

    fn weighed(&mut self, index: usize, ahead: &Ahead, mut evaluations: Vec<Evaluation>) -> Result<Guess> {
        let by_safety = self.view.by_safety(&self.regions[index].cells);
        let Some(&best) = evaluations.first() else {
            let best = self.view.candidate(by_safety[0], None);
            let others = by_safety.iter().take(RIVALS).map(|&site| self.view.candidate(site, None));
            return Ok(Guess::new(
                best,
                others.collect(),
                words::risky(best, self.best_safety(), None, &Reach::Safest),
            ));
        };
        evaluations.truncate(RIVALS);
        let weighed = evaluations.len();
        for site in [by_safety[0]].into_iter().chain(ahead.shortlist()) {
            if (evaluations.len() < RIVALS || site == by_safety[0])
                && evaluations.iter().all(|evaluation| evaluation.site != site)
            {
                evaluations.push(ahead.weigh(site, 0.0, &mut self.meter)?);
            }
        }
        evaluations[weighed..].order_by_key(|evaluation| Reverse(rounded(evaluation.score)));

        let rival = evaluations[1..].iter().find(|evaluation| evaluation.site == by_safety[0]);
        let rival =
            rival.map(|rival| (self.view.candidate(rival.site, None), self.merit(ahead, &best, rival)));
        let reach = if ahead.look == self.allowance.look { Reach::Ahead(best.progress) } else { Reach::Less };
        let best = self.view.candidate(best.site, None);
        let others = evaluations.iter().map(|evaluation| self.view.candidate(evaluation.site, None));
        Ok(Guess::new(best, others.collect(), words::risky(best, self.best_safety(), rival, &reach)))
    }

    fn merit(&self, ahead: &Ahead, best: &Evaluation, rival: &Evaluation) -> Merit {
        let fifty_fifties = |evaluation: &Evaluation| ahead.fifty_fifties.averted(evaluation.site);
        if ahead.fifty_fifties.is_unavoidable(self.view, best.site)
            && !ahead.fifty_fifties.is_unavoidable(self.view, rival.site)
        {
            Merit::Unavoidable
        } else if fifty_fifties(best) > fifty_fifties(rival) + 0.02 {
            Merit::AvertsFiftyFifty
        } else if best.progress > rival.progress + 0.02 {
            Merit::Progress(best.progress, rival.progress)
        } else {
            Merit::BetterNext
        }
    }

    /// The chance of clearing every region, or all the others, if they can all be searched.
    fn chance_of_all_but(&mut self, skipped: Option<usize>) -> Result<Option<f64>> {
        let mut chance = 1.0;
        // The largest is the likeliest to fail.
        for (_, region) in self.regions.iter().enumerate().rev().filter(|&(index, _)| Some(index) != skipped)
        {
            match self.meter.briefly(|meter| SolvedRegion::new(self.view, region, &self.allowance, meter))? {
                Some(solved) => chance *= solved.chance(),
                None => return Ok(None),
            }
        }
        Ok(Some(chance))
    }

    fn best_safety(&self) -> f64 {
        self.view.logic().undecided_cells().map(|site| self.view.safety(site)).fold(0.0, f64::max)
    }
}
