//! The names that Minesweeper players have for deductions from a few numbers.

use arrayvec::ArrayVec;

use crate::engine::logic::{Deduction, Logic, Site, Source};

/// An arrangement of numbers that players know by sight. Each number is counted less its known mines, which players
/// call reduction.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr, strum::VariantArray,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[non_exhaustive]
pub enum Pattern {
    /// One 1 shares all its cells with another, whose other cells are then safe.
    #[strum(serialize = "1-1")]
    OneOne,
    /// A 2 has one cell that a 1 lacks, which is a mine. Any that only the 1 has are safe.
    #[strum(serialize = "1-2")]
    OneTwo,
    /// The same with a 3 or more, whose own cells are all mines.
    #[strum(serialize = "1-2+")]
    OneTwoPlus,
    /// A 1 in a gap of a wall has its mine to one side or the other, so the cells beyond it are safe.
    #[strum(serialize = "hole")]
    Hole,
    /// Two numbers side by side that share three cells: two on one side of them and one on the other.
    #[strum(serialize = "triangle")]
    Triangle,
    /// Three in a line, with the mines beside the 1s.
    #[strum(serialize = "1-2-1")]
    OneTwoOne,
    /// Four in a line, with the mines beside the 2s.
    #[strum(serialize = "1-2-2-1")]
    OneTwoTwoOne,
    /// Round a corner, whose cell is a mine.
    #[strum(serialize = "1-3-1")]
    OneThreeOne,
    /// Round a corner, whose cell is safe.
    #[strum(serialize = "2-2-2")]
    TwoTwoTwo,
}

crate::base::model::named_variants!(Pattern, "pattern");

impl Pattern {
    /// The pattern of a deduction that is about to be made, and its numbers in order.
    pub(crate) fn of(logic: &Logic, deduction: Deduction) -> Option<(Self, ArrayVec<Site, 4>)> {
        let Deduction { more: Source::Clue(more), fewer: Source::Clue(fewer) } = deduction else {
            return None;
        };
        let need = |site: Site| logic.clue(site).map(|_| logic.need(Source::Clue(site)));
        let is_one_two = |one: Site, two: Site| {
            (need(one), need(two)) == (Some(1), Some(2))
                && logic.open_cells(two).filter(|cell| !logic.around(one).contains(cell)).count() == 1
        };
        let shared: ArrayVec<Site, 9> =
            logic.open_cells(more).filter(|cell| logic.around(fewer).contains(cell)).collect();
        let (apart, down) = (more.abs_diff(fewer), logic.stride());
        let is_adjacent = apart == 1 || apart == down;
        let is_gap = |along: usize, across: usize| {
            [along, 2 * along].contains(&apart)
                && matches!(shared[..], [one, other] if other - one == 2 * across)
        };
        // The next two places in line. The grid's padding is wide enough for both.
        let line = [0, 1, 2, 3].map(|nth| (fewer + nth * more).wrapping_sub(nth * fewer));
        let (pattern, len) = match (need(fewer)?, need(more)?) {
            (1, 2) if is_adjacent && is_one_two(line[2], more) => (Self::OneTwoOne, 3),
            (1, 2) if is_adjacent && is_one_two(line[3], line[2]) => (Self::OneTwoTwoOne, 4),
            (1, 1) if is_gap(1, down) || is_gap(down, 1) => (Self::Hole, 2),
            (1.., _) if is_adjacent && shared.len() == 3 => (Self::Triangle, 2),
            (1, 1) => (Self::OneOne, 2),
            (1, 2) => (Self::OneTwo, 2),
            (1, _) => (Self::OneTwoPlus, 2),
            _ => return None,
        };
        Some((pattern, line.into_iter().take(len).collect()))
    }

    /// The pattern of the numbers of a case argument that is about to be made.
    pub(crate) fn of_case(logic: &Logic, clues: &[Site]) -> Option<Self> {
        let &[a, b, c] = clues else { return None };
        let need = |site: Site| logic.need(Source::Clue(site));
        let is_corner = |&[one, corner, other]: &[Site; 3]| {
            let arms = [one.abs_diff(corner), other.abs_diff(corner)];
            arms.contains(&1) && arms.contains(&logic.stride()) && logic.open_count(Source::Clue(corner)) == 5
        };
        match [[a, b, c], [b, c, a], [c, a, b]].into_iter().find(is_corner)?.map(need) {
            [1, 3, 1] => Some(Self::OneThreeOne),
            [2, 2, 2] => Some(Self::TwoTwoTwo),
            _ => None,
        }
    }
}

/// Whether any of these numbers has a known mine.
pub(super) fn is_reduced(logic: &Logic, clues: &[Site]) -> bool {
    clues.iter().any(|&clue| logic.clue(clue).map(i64::from) != Some(logic.need(Source::Clue(clue))))
}
