//! UVa 10189 and Lanqiao 1096: fields of `*` and `.` until `0 0`.

use super::dialect::{Dialect, Fields};
use super::{Recognise, Sample, Spec};

const fn dialect(blank_after_each: bool) -> Dialect {
    Dialect { fields: Fields::Numbered { blank_after_each }, ..Dialect::plain(b"*", b'.') }
}

pub(super) const SPEC: Spec = Dialect::spec(&const { dialect(false) }, "uva", Recognise::Sample(recognise));
pub(super) const LANQIAO: Spec = Dialect::spec(&const { dialect(true) }, "lanqiao", Recognise::Never);

/// A headed layout that no other dialect is sure of. With a `0 0`, even one that lacks its header.
fn recognise(sample: &Sample) -> bool {
    let pictured = sample.occurrences(b'X') + sample.occurrences(b'x') + sample.occurrences(b'#');
    sample.is_layout
        && (sample.has_header() || sample.has_later_size())
        && pictured <= sample.occurrences(b'*')
}
