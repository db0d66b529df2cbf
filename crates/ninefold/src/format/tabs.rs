//! Telling a sheet whose cells are parted by tabs from a plain grid that tabs indent and space.
//!
//! Spacing leaves the same gaps in every row, or else as many symbols. So tabs part cells where the gaps vary,
//! or where they are the only blanks between clues.

use super::sample::{Row, Sample};
use crate::NoteKind;

#[derive(Default)]
pub(super) struct Tabs {
    pub(super) part_cells: bool,
    /// Whether the other reading is as good, and has another number of columns.
    is_doubtful: bool,
}

impl Tabs {
    pub(super) fn in_sample(sample: &Sample) -> Self {
        let rows = sample.sheet_rows();
        let is_sheet = rows.clone().any(|row| row.has_any(b"\t"))
            && rows.clone().all(|row| lengths(row).iter().all(|&len| len <= 1));
        let Some(first) = rows.clone().next().filter(|_| is_sheet).map(lengths) else {
            return Self::default();
        };
        // A layout under a header is a contest's, whatever its symbols.
        let is_plain = rows.clone().any(|row| row.has_any(b".-_")) || sample.is_layout && sample.has_header();
        if rows.clone().any(|row| lengths(row).len() != first.len()) {
            // A header may take two lines, each a number.
            let header = sample.rows().take(2).take_while(|row| !row.has_any(b"\t")).count().max(1);
            let body = sample.rows().skip(header);
            let is_ragged = body.clone().zip(body.skip(1)).any(|(row, next)| row.width != next.width);
            let may_be_sheet = !is_plain && sample.size().is_none();
            let has_gaps = rows.clone().any(|row| lengths(row).contains(&0));
            return Self {
                part_cells: may_be_sheet && is_ragged,
                is_doubtful: may_be_sheet && !is_ragged && has_gaps,
            };
        } else if !first.contains(&1) || rows.clone().any(|row| lengths(row) != first) {
            return Self { part_cells: true, is_doubtful: false };
        }
        let part_cells = match (rows.count(), &first[..]) {
            (1, [_, inner @ .., _]) => inner.contains(&0),
            _ => !is_plain && first.split(|&len| len == 0).filter(|run| !run.is_empty()).count() > 1,
        };
        Self { part_cells, is_doubtful: part_cells || !is_plain && first.contains(&0) }
    }

    /// Which reading was taken, if the user may have meant the other.
    pub(super) fn doubt(&self) -> Option<(NoteKind, &'static str)> {
        self.is_doubtful.then_some(match self.part_cells {
            true => (NoteKind::TabsAsCells, "read spare tabs as blank columns"),
            false => (NoteKind::TabsAsSpacing, "read spare tabs as spacing"),
        })
    }
}

/// The length of each cell, if tabs part them.
fn lengths(row: &Row) -> Vec<usize> {
    row.text.split('\t').map(|cell| cell.trim_matches([' ', '"']).len()).collect()
}
