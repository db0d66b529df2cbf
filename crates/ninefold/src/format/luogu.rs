//! Luogu P2670: `H W`, then one grid of `*` and `?`.

use super::dialect::Dialect;
use super::{Recognise, Sample, Spec};

pub(super) const SPEC: Spec =
    Dialect::spec(&const { Dialect::plain(b"*", b'?') }, "luogu", Recognise::Sample(recognise));

fn recognise(sample: &Sample) -> bool {
    sample.is_layout
        && sample.has_header()
        && !sample.has_later_size()
        && sample.occurrences(b'?') > sample.occurrences(b'.')
}
