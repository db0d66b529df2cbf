//! Lanqiao 549: `H W`, then spaced 0 and 1, answered with 9 for a mine.

use super::dialect::Dialect;
use super::{Content, Recognise, Sample, Spec};

const DIALECT: Dialect = Dialect { spaced: true, mine: b'9', ..Dialect::plain(b"1", b'0') };

pub(super) const SPEC: Spec = DIALECT.spec("matrix", Recognise::Sample(recognise));

/// Spaced 0 and 1 could be clues too, so they are a layout only where no clues are asked for.
fn recognise(sample: &Sample) -> bool {
    let Some(((_, cols), first)) = sample.size().zip(sample.first_grid().next()) else { return false };
    let binary = first.has_only(b"01") && (cols == 1 || first.is_spaced());
    match sample.wanted {
        Content::Layouts => binary && !sample.first_grid().any(|row| row.has_any(b"*.")),
        Content::Any => {
            binary && sample.rules.is_none() && sample.first_grid().all(|row| row.has_only(b"01"))
        }
        Content::Puzzles => false,
    }
}
