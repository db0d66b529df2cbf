//! Which way of cutting a table's rows call for.

use super::cut::{Cut, is_token, within_walls, words};
use super::piece::{Kind, Piece};
use crate::format::symbols::Legend;
use crate::{Note, NoteKind};

/// The way of cutting is chosen from about this much of a table.
const SAMPLE_BYTES: usize = 48 << 10;
/// Spaces that were left off the ends of rows may not make a grid many times larger than its text.
const MOST_CELLS_A_BYTE: usize = 16;

/// Whether gaps are cells, where the format that was asked for says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gaps {
    Cells,
    Spacing,
    Unknown,
}

impl Cut {
    /// How a table is cut, and the note that this calls for. Labels or a header may tell its `width`.
    pub(super) fn of(
        pieces: &[Piece<'_>],
        width: Option<usize>,
        gaps: Gaps,
        legend: Legend<'_>,
    ) -> (Self, Option<Note>) {
        let mut room = SAMPLE_BYTES;
        let sample = pieces.iter().enumerate().take_while(|(index, piece)| {
            room = room.saturating_sub(piece.text.len() + 1);
            room > 0 || *index < 3
        });
        let sample: Vec<_> = sample.map(|(_, piece)| *piece).collect();
        let rows: Vec<_> = sample.iter().filter(|piece| piece.has_cells()).map(|piece| piece.text).collect();
        let most_have = |sign: char| 2 * rows.iter().filter(|row| row.contains(sign)).count() > rows.len();
        let is_cut_by = |cut: Self| {
            let tokens = rows.iter().flat_map(|row| cut.tokens(row));
            let (all, odd) = tokens
                .fold((0, 0), |(all, odd), token| (all + 1, odd + usize::from(!is_token(token, legend))));
            all > rows.len() && odd <= all / 8
        };
        let is_list = sample.iter().any(|piece| piece.is_list);
        if let Some(separator) = [';', ','].into_iter().find(|&separator| most_have(separator)) {
            // Where a blank has a spelling of its own, nothing after the last comma is no cell.
            let items = || rows.iter().flat_map(|row| Self::Listed.tokens(row));
            let is_listed = is_list
                || items().all(|item| !item.is_empty())
                    && items().any(|item| !Legend::is_plain(item) && !["F", "S"].contains(&item))
                    && items().any(|item| item.parse::<u8>().is_ok())
                    && rows[0].trim_end().ends_with([',', ';']);
            return (if is_listed { Self::Listed } else { Self::Sheet(separator) }, None);
        } else if gaps == Gaps::Cells
            && !is_list
            && (most_have('\t') || rows.iter().all(|row| is_token(row, legend)))
            || rows.iter().any(|row| row.trim() == "\"\"")
        {
            return (Self::Sheet('\t'), None);
        } else if is_list {
            return (if most_have(' ') { Self::Spaced } else { Self::Listed }, None);
        } else if rows.iter().any(|row| row.contains(['[', '|']))
            && let Some(cut) = [Self::Boxed, Self::Bars].into_iter().find(|&cut| is_cut_by(cut))
        {
            // With no wall on the left, a first cell may be a space.
            let is_unwalled = !cut.agrees(&rows) && Self::Sheet('|').agrees(&rows);
            return (if is_unwalled { Self::Sheet('|') } else { cut }, None);
        } else if has_one_odd_word(&rows, legend) {
            return (Self::Spaced, None);
        }
        let spacing = Self::spacing(&rows, legend);
        match gaps {
            Gaps::Spacing if most_have('\t') => (spacing, None),
            _ if sample.iter().any(|piece| piece.kind != Kind::Aside && piece.text.contains('\t')) => {
                tabbed(&sample, spacing, legend)
            }
            _ => match fixed(pieces, &rows, spacing, width) {
                Some(cut) => {
                    (cut, Some(Note::new(NoteKind::Ambiguous, "read the spaces in the rows as cells".into())))
                }
                None => (spacing, None),
            },
        }
    }

    /// Whether words or symbols are the cells, where spaces are not.
    fn spacing(rows: &[&str], legend: Legend<'_>) -> Self {
        let spaced = rows.iter().filter(|row| words(row).nth(1).is_some());
        let (tokens, odd): (Vec<_>, Vec<_>) =
            spaced.flat_map(|row| words(row)).partition(|word| is_token(word, legend));
        let are_few = odd.len() < tokens.len() && odd.iter().all(|word| word.contains(char::is_alphanumeric));

        let are_groups = || {
            !odd.is_empty()
                && Self::Packed.agrees(rows)
                && rows.len() > 1
                && odd.iter().all(|word| word.parse::<i8>().is_err())
        };
        if are_few && !are_groups() { Self::Spaced } else { Self::Packed }
    }
}

/// Whether one word stands for every blank, as `10` or `--` does, among single clues.
fn has_one_odd_word(rows: &[&str], legend: Legend<'_>) -> bool {
    let (tokens, odd): (Vec<_>, Vec<_>) =
        rows.iter().flat_map(|row| words(row)).partition(|word| is_token(word, legend));
    odd.len() >= 3
        && odd.iter().all(|word| *word == odd[0])
        && !tokens.is_empty()
        && !tokens.iter().any(|token| Legend::spells_blank(token))
        && rows.iter().all(|row| words(row).count() == words(rows[0]).count())
        && Cut::Spaced.agrees(rows)
}

fn spells_blanks(rows: &[&str], spacing: Cut) -> bool {
    rows.iter().any(|row| spacing.tokens(row).into_iter().any(Legend::spells_blank))
}

/// Spacing leaves the same gaps in every row, or else as many symbols. So tabs part cells where the gaps vary, or
/// where they are the only blanks between clues.
fn tabbed(sample: &[Piece<'_>], spacing: Cut, legend: Legend<'_>) -> (Cut, Option<Note>) {
    const SHEET: Cut = Cut::Sheet('\t');
    let is_row =
        |piece: &&Piece<'_>| piece.has_cells() || piece.kind == Kind::Empty && piece.text.contains('\t');
    let rows: Vec<_> = sample.iter().filter(is_row).map(|piece| piece.text).collect();
    let filled: Vec<_> = rows.iter().copied().filter(|row| !row.trim().is_empty()).collect();
    if rows
        .iter()
        .flat_map(|row| SHEET.tokens(row))
        .any(|field| words(field).nth(1).is_some() || spacing == Cut::Packed && !is_token(field, legend))
    {
        return (spacing, None);
    }
    let gaps = |row: &str| SHEET.tokens(row).into_iter().map(str::is_empty).collect::<Vec<_>>();
    let (first, needs_gaps) =
        (rows.first().map(|row| gaps(row)).unwrap_or_default(), !spells_blanks(&filled, spacing));
    let (are_cells, is_doubtful) = if !SHEET.agrees(&rows) {
        let are_cells = needs_gaps && !spacing.agrees(&filled);
        (are_cells, needs_gaps && !are_cells && rows.iter().any(|row| gaps(row).contains(&true)))
    } else if rows.iter().any(|row| gaps(row) != first) {
        (true, false)
    } else {
        let are_cells = match (rows.len(), &first[..]) {
            (1, [_, inner @ .., _]) => inner.contains(&true),
            _ => needs_gaps && first.split(|&is_gap| is_gap).filter(|run| !run.is_empty()).count() > 1,
        };
        (are_cells, are_cells || needs_gaps && first.contains(&true))
    };
    let (cut, kind, text) = match are_cells {
        true => (
            SHEET,
            NoteKind::TabsAsCells,
            "read spare tabs as blank columns, though they may be only spacing",
        ),
        false => {
            (spacing, NoteKind::TabsAsSpacing, "read spare tabs as spacing, though they may be blank cells")
        }
    };
    (cut, is_doubtful.then(|| Note::new(kind, text.into())))
}

/// The columns in which single symbols stand, if spaces are cells: where nothing else makes the rows agree.
fn fixed(pieces: &[Piece<'_>], sample: &[&str], spacing: Cut, width: Option<usize>) -> Option<Cut> {
    let len = |row: &str| within_walls(row).chars().count();
    let is_padded = sample.iter().all(|row| len(row) == len(sample[0]));
    let needs_gaps = !spells_blanks(sample, spacing);
    let found = spacing.tokens(sample.first()?).len();
    if spacing.agrees(sample) && width.is_none_or(|width| width == found || found == width.saturating_add(2))
    {
        let differs = |row: &&str| {
            if found > 2 { shape(row).ne(shape(sample[0])) } else { places(row).ne(places(sample[0])) }
        };
        let is_blank_row =
            |piece: &Piece<'_>| piece.kind == Kind::Empty && piece.text.len() == sample[0].len();
        if !needs_gaps || !is_padded || !sample.iter().any(differs) && !pieces.iter().any(is_blank_row) {
            return None;
        }
    }
    let is_single =
        |token: &str| token.chars().nth(1).is_none() && token != "|" || token.parse::<u64>().is_ok();
    if !sample
        .iter()
        .all(|row| spacing.tokens(row).into_iter().all(is_single) && !within_walls(row).contains('|'))
    {
        return None;
    }
    let rows = || pieces.iter().filter(|piece| piece.has_cells()).map(|piece| piece.text);
    let first = rows().filter_map(|row| places(row).next()).min()?;
    let (mut pitch, mut last, mut has_gap) = (0, first, false);
    for place in rows().flat_map(places) {
        (pitch, last) = (gcd(pitch, place - first), last.max(place));
    }
    let longest = rows().map(len).max()?;
    // A width that is known and only fits one place a cell settles clues that happen to stand evenly.
    let pitch = if pitch > 4 || width == Some(longest) { 1 } else { pitch.max(1) };
    for row in rows() {
        has_gap |= places(row).zip((first..).step_by(pitch)).any(|(place, next)| place != next);
    }
    // With blanks of its own, a grid that is out of line is more likely mistyped.
    let is_walled = sample[0].trim_start().starts_with('|');
    let ends_early = rows().filter(|row| places(row).last() != Some(last)).count() > 1;
    if !(is_padded && (has_gap || needs_gaps || is_walled || ends_early) || has_gap && needs_gaps) {
        return None;
    }
    let span = |origin: usize, end: usize| (end - origin) / pitch + 1;
    // Spaces before every row are an indent, unless the rows are padded or the width needs them.
    let origin =
        if is_padded || width.is_some_and(|width| span(first, last) < width) { first % pitch } else { first };
    let most = span(origin, longest - 1);
    let width = match width {
        Some(width) if span(origin, last) <= width && !(is_padded && most < width) => width,
        _ if is_padded => most,
        _ => span(origin, last),
    };
    let bytes: usize = pieces.iter().map(|piece| piece.text.len() + 1).sum();
    (width.saturating_mul(pieces.len()) <= MOST_CELLS_A_BYTE * bytes + 4096).then_some(Cut::Fixed {
        origin,
        pitch,
        width,
    })
}

/// Where a row's symbols stand.
fn places(row: &str) -> impl Iterator<Item = usize> {
    within_walls(row).chars().enumerate().filter(|place| place.1 != ' ').map(|place| place.0)
}

/// The same without its indent.
fn shape(row: &str) -> impl Iterator<Item = usize> {
    places(row).scan(None, |first, place| Some(place - *first.get_or_insert(place)))
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
