//! What a player has worked out so far in a game, and what each further cell takes.
//!
//! All that single numbers show is taken as seen. Anything harder is added only once the player acts on it, so a
//! pattern is credited to the click that first needs it. Every search stays near its cell, whatever the size of the
//! board.

use serde::Serialize;

use super::lemma::Argument;
use super::pattern::{Pattern, is_reduced};
use super::{easy_proof, steps};
use crate::base::window::places_within;
use crate::base::{Budget, Layout, Level, Pos, Result, Rules};
use crate::engine::logic::{Deduction, Logic, Site, Source};
use crate::reason::explain::cases::{Oracle, Prover};
use crate::reason::explain::{Step, StepKind};

/// How far from a cell its proof is looked for, and then again. Three cells reach every mine that one number needs.
const RADII: [usize; 2] = [3, 7];

/// The kind of thinking that a click took, easiest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Took {
    /// It changed nothing, or lifted a flag.
    #[default]
    Nothing,
    /// One number at a time.
    OneNumber,
    /// A [`Pattern`].
    Pattern,
    /// Two numbers together, in a way that has no name.
    TwoNumbers,
    /// An argument over more numbers.
    Cases,
    /// The number of mines that are left.
    MineCount,
    /// Nothing proved it.
    Guess,
}

/// What it takes to decide a cell. It displays as a phrase, such as `the 1-2-1 pattern`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Technique {
    /// Its kind.
    pub took: Took,
    /// Which pattern, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
}

impl Technique {
    pub(crate) const fn new(took: Took, pattern: Option<Pattern>) -> Self {
        Self { took: if pattern.is_some() { Took::Pattern } else { took }, pattern }
    }

    /// The hardest among some steps.
    pub(crate) fn of(steps: &[Step]) -> Option<Self> {
        let took = |step: &Step| match step.kind {
            _ if step.total => Took::MineCount,
            StepKind::OneClue => Took::OneNumber,
            StepKind::TwoClues => Took::TwoNumbers,
            _ => Took::Cases,
        };
        steps.iter().map(|step| Self::new(took(step), step.pattern)).max()
    }

    /// Its name in a table: that of the pattern, or else `one number` and so on.
    pub fn name(self) -> &'static str {
        match self.took {
            Took::Nothing => "nothing",
            Took::OneNumber => "one number",
            Took::Pattern | Took::TwoNumbers => self.pattern.map_or("two numbers", Pattern::name),
            Took::Cases => "case argument",
            Took::MineCount => "mine count",
            Took::Guess => "guess",
        }
    }
}

impl std::fmt::Display for Technique {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (before, after) = match self.took {
            Took::Nothing | Took::OneNumber | Took::TwoNumbers => ("", ""),
            Took::Pattern => ("the ", " pattern"),
            Took::MineCount => ("the ", ""),
            Took::Cases | Took::Guess => ("a ", ""),
        };
        write!(f, "{before}{}{after}", self.name())
    }
}

/// How a cell became known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Insight {
    /// Whether it had to be worked out now, and did not come with an earlier cell.
    pub(crate) is_new: bool,
    pub(crate) technique: Technique,
    pub(crate) is_reduced: bool,
}

impl Insight {
    pub(crate) const fn of(took: Took) -> Self {
        Self { is_new: false, technique: Technique::new(took, None), is_reduced: false }
    }
}

pub(crate) struct Knowledge<'a> {
    /// The open numbers alone.
    seen: Logic,
    /// Those, and what the player has worked out.
    deduced: Logic,
    /// By site, for the cells of `deduced`.
    insights: Vec<Insight>,
    prover: Prover,
    layout: &'a Layout,
}

impl<'a> Knowledge<'a> {
    /// Before the first click.
    pub(crate) fn new(layout: &'a Layout) -> Self {
        let seen = Logic::undecided(Rules::Mines, layout.rows(), layout.cols());
        let insights = vec![Insight::of(Took::OneNumber); seen.sites()];
        Self { deduced: seen.clone(), insights, prover: Prover::new(&seen, layout), seen, layout }
    }

    pub(crate) fn reveal(&mut self, cell: Pos, number: u8) {
        self.seen.reveal(cell, number);
        self.deduced.reveal(cell, number);
    }

    /// Learns a cell, if one or two numbers at a time decide it.
    pub(crate) fn learn(&mut self, cell: Pos, budget: &Budget) -> Result<Option<Insight>> {
        self.deduced.propagate(Level::Basic, budget)?;
        let (logic, site) = (&mut self.deduced, self.seen.cell_site(cell));
        if logic.cell(site).is_some() {
            // A number that has all its mines makes a safe cell plain, however it first became known.
            let is_plain =
                !self.layout[cell] && logic.clues_over(site).any(|clue| logic.need(Source::Clue(clue)) == 0);
            return Ok(Some(if is_plain { Insight::of(Took::OneNumber) } else { self.insights[site] }));
        }
        let found = steps_near(logic, self.layout, cell, Some(cell), budget)?;
        let Some(technique) = Technique::of(&found) else { return Ok(None) };
        let is_reduced = found.iter().any(|step| step.is_reduced && step.pattern == technique.pattern);
        let insight = Insight { is_new: false, technique, is_reduced };
        for &cell in found.iter().flat_map(|step| step.filled.iter().chain(&step.empty)) {
            self.insights[logic.cell_site(cell)] = insight;
        }
        Ok(Some(Insight { is_new: true, ..insight }))
    }

    /// Learns a cell that is certain, where [`learn`](Self::learn) could not.
    pub(crate) fn learn_certain(&mut self, cell: Pos, budget: &Budget) -> Result<Insight> {
        let (logic, site) = (&self.deduced, self.seen.cell_site(cell));
        let oracle = Oracle { logic, solution: self.layout, budget };
        let mut insight = Insight::of(Took::Cases);
        if let Some(clues) = oracle.three_clues(&mut self.prover, site)? {
            insight.technique = Technique::new(Took::Cases, Pattern::of_case(logic, &clues));
            insight.is_reduced = insight.technique.pattern.is_some() && is_reduced(logic, &clues);
        } else if !oracle.follows_from_clues(site)? {
            insight = Insight::of(Took::MineCount);
        }
        self.deduced.set_cell(site, Some(self.layout[cell]));
        self.insights[site] = insight;
        Ok(Insight { is_new: true, ..insight })
    }

    /// Steps of one or two numbers near `centre` that lead from the open numbers to a safe cell, if there are any.
    pub(crate) fn safe_cell_near(&mut self, centre: Pos, budget: &Budget) -> Result<Vec<Step>> {
        let found = steps_near(&mut self.seen, self.layout, centre, None, budget)?;
        for &cell in found.iter().flat_map(|step| step.filled.iter().chain(&step.empty)) {
            self.seen.set_cell(self.seen.cell_site(cell), None);
        }
        Ok(found)
    }
}

/// Takes the easiest steps near `centre` that decide `goal`, or with none that prove any cell safe.
fn steps_near(
    logic: &mut Logic,
    solution: &Layout,
    centre: Pos,
    goal: Option<Pos>,
    budget: &Budget,
) -> Result<Vec<Step>> {
    let goal = goal.map(|cell| logic.cell_site(cell));
    for radius in RADII {
        let sites = places_within(centre, (radius, radius), logic.sides()).map(|cell| logic.cell_site(cell));
        let is_open = |&site: &Site| logic.clue(site).is_some() && logic.open_count(Source::Clue(site)) > 0;
        let clues = Vec::from_iter(sites.filter(is_open));
        let (lemmas, proof) = easy_proof(&Oracle { logic, solution, budget }, &clues, goal)?;
        let Some(proof) = proof else { continue };
        // A player sees a pattern with its plain mines taken off, even where it would hold without them.
        let pairs = proof.iter().flat_map(|&index| match lemmas[index].argument {
            Argument::Count(Deduction { more: Source::Clue(one), fewer: Source::Clue(other) }) => {
                vec![one, other]
            }
            _ => Vec::new(),
        });
        let counted = Vec::from_iter(pairs.flat_map(|clue| logic.open_cells(clue)));
        let plain = lemmas.iter().filter(|lemma| {
            matches!(lemma.argument, Argument::Count(Deduction { fewer: Source::Nothing, .. }))
                && lemma.gives.iter().any(|mine| counted.contains(mine))
        });
        return steps(logic, solution, plain.chain(proof.iter().map(|&index| &lemmas[index])), goal, budget);
    }
    Ok(Vec::new())
}
