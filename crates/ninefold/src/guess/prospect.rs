//! Judges the position that a click leads to, without playing on.

use super::view::risks;
use crate::Result;
use crate::budget::Meter;
use crate::logic::Site;
use crate::odds::Tally;

/// What a position offers the next click. Dead cells, whose numbers are known, count for nothing.
pub(super) struct Prospect {
    safe: usize,
    /// About the chance that no safe cell has only safe neighbours.
    no_opening: f64,
    /// The two least risks of the other cells.
    risks: [f64; 2],
}

impl Prospect {
    /// `safe` has the cells that deduction found safe on the way to `tally`.
    pub(super) fn new(tally: &Tally, safe: &[Site], _: usize, meter: &mut Meter) -> Result<Self> {
        let (logic, risks, free) = (tally.logic(), risks(tally, meter)?, tally.free_chance());
        let worst = if tally.free_cells() > 0 { free.min(0.5) } else { 0.5 };
        let mut prospect = Self { safe: 0, no_opening: 1.0, risks: [worst; 2] };
        let frontier = tally.parts().flat_map(|part| &part.diagram.steps).flat_map(|step| &step.sites);
        for site in safe.iter().copied().chain(frontier.map(|&site| site as Site)) {
            let (risk, [least, next]) = (risks[site], prospect.risks);
            if risk >= next && risk > 0.0 {
                continue;
            }
            let block = logic.around(site).map(|near| risks[near]);
            // A block whose mines never vary in number has a whole number of them on average.
            let mines: f64 = block.iter().sum();
            if (mines - f64::from((mines + 0.5) as u8)).abs() < 1e-9 {
                continue;
            } else if risk == 0.0 {
                let opening: f64 =
                    block.iter().map(|&risk| if risk < 1.0 { 1.0 - risk } else { 1.0 }).product();
                prospect.safe += 1;
                prospect.no_opening *= 1.0 - opening;
            } else {
                prospect.risks = [least.min(risk), least.max(risk)];
            }
        }
        Ok(prospect)
    }

    pub(super) fn has_safe_cell(&self) -> bool {
        self.safe > 0
    }

    /// The chance of winning from here, against that from a position with plenty of safe cells.
    pub(super) fn value(&self) -> f64 {
        let [least, next] = self.risks;
        let stuck = if self.safe == 0 { 0.4 * (least + next) } else { 0.2 * least };
        1.0 - self.no_opening * (0.03 + stuck)
    }
}
