//! One step of an explanation.

use std::fmt;

use serde::{Serialize, Serializer};

use super::evidence::{Evidence, Inference, Line, Term};
use super::{Pattern, wording};
use crate::base::sort::Sort;
use crate::base::{Level, Pos, Rules};
use crate::engine::logic::{Deduction, Logic, Source};

/// The kind of reasoning in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum StepKind {
    /// A clue is met, or needs all its undecided cells. A hint for a safe cell has many of the latter as one step.
    OneClue,
    /// Two overlapping clues taken together, or the two pairs of a 1-2-1 or a 1-2-2-1.
    TwoClues,
    /// The total, alone or with one clue.
    Total,
    /// An argument over three clues or more, of which the total may be one.
    Cases,
}

crate::base::model::named_variants!(StepKind, "kind of step");

/// Cells that follow from some clues and the cells already known, and from nothing else.
///
/// It displays as English that a player can follow, on several lines if it is a case argument. The
/// wording may improve from one version to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(as = "StepKeys<'static>"))]
pub struct Step {
    /// The kind of reasoning.
    pub kind: StepKind,
    /// The clues that it rests on, by their places in [`Puzzle::clues`](crate::Puzzle::clues), row by row.
    pub clues: Vec<Pos>,
    /// Whether it also rests on the total.
    pub total: bool,
    /// The cells that it shows to be filled, row by row.
    pub filled: Vec<Pos>,
    /// The cells that it shows to be empty, row by row.
    pub empty: Vec<Pos>,
    /// In a hint for a safe click, the name that players have for it.
    pub pattern: Option<Pattern>,
    /// Whether the numbers on the grid differ from those of the pattern's name.
    pub(super) is_reduced: bool,
    rules: Rules,
    evidence: Evidence,
}

/// One line of a [`Step`]: as much as a player checks at a time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct StepLine {
    /// A sentence, or a few.
    pub(crate) text: String,
    /// How many suppositions are in force, with any that it makes. Its cells stand until a line of less depth.
    pub(crate) depth: usize,
    /// The clues that it cites, row by row.
    pub(crate) clues: Vec<Pos>,
    /// The cells that it supposes or shows to be filled, row by row.
    pub(crate) filled: Vec<Pos>,
    /// The cells that it supposes or shows to be empty, row by row.
    pub(crate) empty: Vec<Pos>,
    /// Whether it shows that its clues cannot be met, which refutes the latest supposition.
    pub(crate) contradiction: bool,
}

/// Its text, indented under each supposition but the first.
impl fmt::Display for StepLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:1$}{2}", "", 2 * self.depth.saturating_sub(1), self.text)
    }
}

impl Step {
    /// Its words a line at a time, to be followed on the grid. The last line decides its cells, and only a case
    /// argument has others.
    pub(crate) fn lines(&self) -> Vec<StepLine> {
        let mut lines = wording::tell(self.rules, &self.evidence, &self.filled, &self.empty);
        if let (Some(pattern), Some(first)) = (self.pattern, lines.first_mut()) {
            let aside = if self.is_reduced {
                " by reduction, once known mines are subtracted from the numbers"
            } else {
                ""
            };
            first.text.insert_str(0, &format!("This is the {pattern} pattern{aside}. "));
        }
        lines
    }

    pub(super) fn counted(rules: Rules, Inference { count, filled, empty }: Inference) -> Self {
        Self::new(rules, Evidence::Count(count), filled, empty)
    }

    /// The step in which `lines` refute a supposition, so that all of `cells` are as `filled` says.
    pub(super) fn argued(rules: Rules, lines: Vec<Line>, cells: Vec<Pos>, filled: bool) -> Self {
        let (filled, empty) = if filled { (cells, Vec::new()) } else { (Vec::new(), cells) };
        Self::new(rules, Evidence::Refutation(lines), filled, empty)
    }

    /// Steps in which one clue fills its cells, as one step.
    pub(super) fn folded(rules: Rules, steps: impl Iterator<Item = Self>) -> Self {
        let (mut terms, mut filled) = (Vec::new(), Vec::new());
        for step in steps {
            if let Evidence::Count(count) = step.evidence {
                terms.extend(count.terms);
            }
            filled.extend(step.filled);
        }
        terms.order_by_key(|term| term.clue);
        filled.order();
        Self { kind: StepKind::OneClue, ..Self::new(rules, Evidence::Full(terms), filled, Vec::new()) }
    }

    /// A 1-2-1 or a 1-2-2-1, which is the same deduction from two clues at each end.
    pub(super) fn of_line(rules: Rules, terms: Vec<Term>, filled: Vec<Pos>, empty: Vec<Pos>) -> Self {
        Self { kind: StepKind::TwoClues, ..Self::new(rules, Evidence::InLine(terms), filled, empty) }
    }

    /// The step that decides all that `terms` force, with no argument but a search.
    pub(super) fn searched(rules: Rules, terms: Vec<Term>, filled: Vec<Pos>, empty: Vec<Pos>) -> Self {
        Self { kind: StepKind::Cases, ..Self::new(rules, Evidence::Searched(terms), filled, empty) }
    }

    /// False for the step that ends an explanation whose arguments grew too dear to find. It cites every clue that is
    /// left, and decides all that they force.
    pub(crate) fn is_minimal(&self) -> bool {
        !matches!(self.evidence, Evidence::Searched(_))
    }

    fn new(rules: Rules, evidence: Evidence, filled: Vec<Pos>, empty: Vec<Pos>) -> Self {
        let (clues, total) = evidence.sources();
        let kind = match (clues.len(), total) {
            (1, false) => StepKind::OneClue,
            (2, false) => StepKind::TwoClues,
            (0 | 1, true) => StepKind::Total,
            _ => StepKind::Cases,
        };
        Self { kind, clues, total, filled, empty, pattern: None, is_reduced: false, rules, evidence }
    }

    /// The first of the steps that rest on the most clues, the total counted as one.
    pub(crate) fn hardest(steps: &[Self]) -> Option<&Self> {
        steps.iter().rev().max_by_key(|step| step.premises())
    }

    /// The deduction that it makes, unless it is a case argument.
    pub(super) fn deduction(&self, logic: &Logic) -> Option<Deduction> {
        let Evidence::Count(count) = &self.evidence else { return None };
        let source = |terms: &[Term]| match terms {
            [] => Some(Source::Nothing),
            [term] => Some(term.clue.map_or(Source::Total, |clue| Source::Clue(logic.clue_site(clue)))),
            _ => None,
        };
        let (more, fewer) = count.sides();
        Some(Deduction { more: source(more)?, fewer: source(fewer)? })
    }

    /// How many clues it rests on, the total counted as one.
    pub(super) fn premises(&self) -> usize {
        self.clues.len() + usize::from(self.total)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, line) in self.lines().iter().enumerate() {
            write!(f, "{}{line}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
struct StepKeys<'a> {
    rule: StepKind,
    clues: &'a [Pos],
    total: bool,
    filled: &'a [Pos],
    empty: &'a [Pos],
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<&'static str>,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<StepLine>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimal: Option<bool>,
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { kind: rule, ref clues, total, ref filled, ref empty, .. } = *self;
        let (pattern, lines) =
            (self.pattern.map(Pattern::name), (rule == StepKind::Cases).then(|| self.lines()));
        let minimal = (!self.is_minimal()).then_some(false);
        StepKeys { rule, clues, total, filled, empty, pattern, text: self.to_string(), lines, minimal }
            .serialize(serializer)
    }
}

/// A harder kind of step is taken only where the easier ones are spent, and knowing more cells never
/// spoils a deduction, so the hardest step taken is the weakest logic that would do.
pub(super) fn level_of(steps: &[Step]) -> Level {
    Level::of_step(steps.iter().map(Step::premises).max().unwrap_or(0))
}
