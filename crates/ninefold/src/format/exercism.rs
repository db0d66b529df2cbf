//! Exercism's Flower Field: `*` and spaces with no header, so it may have no rows or no columns.

use super::dialect::{Dialect, Header};
use super::{Content, Recognise, Sample, Spec};

const DIALECT: Dialect = Dialect { header: Header::Absent, zero: b' ', ..Dialect::plain(b"*", b' ') };

pub(super) const SPEC: Spec = DIALECT.spec("exercism", Recognise::Sample(recognise));

fn recognise(sample: &Sample) -> bool {
    // Spaces with no flower are a field only if they make a rectangle.
    let rectangle =
        || sample.lines.len() > 1 && sample.lines.iter().all(|line| line.text == sample.lines[0].text);
    (sample.is_layout || sample.wanted != Content::Puzzles)
        && sample.lines.iter().any(|line| line.has_any(b" "))
        && sample.lines.iter().all(|line| line.has_only(b"*") && !line.has_any(b"\t"))
        && (sample.rows().next().is_some() || rectangle())
}
