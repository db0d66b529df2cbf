//! The ways to divide a text into sections, each of which has one table.

use std::ops::Range;

use super::Text;
use super::kind::Kind;
use super::piece::{Origin, Parting, Piece};

/// The lines of each section. The first line of a later section is what parts it from the one before, and is no row.
pub(super) fn partitions(text: &Text<'_>) -> Vec<Vec<Range<usize>>> {
    let pieces = &text.pieces;
    let is_blank_row = |at: usize| {
        let is_as_long =
            |other: usize| pieces.get(other).is_some_and(|other| other.text.len() == pieces[at].text.len());
        pieces[at].is_blank()
            && pieces[at].parting() == Parting::Rule
            && (!pieces[at].text.trim().is_empty() || is_as_long(at.wrapping_sub(1)) || is_as_long(at + 1))
    };
    let lines = Vec::from_iter((0..pieces.len()).filter(|&at| pieces[at].has_cells() || is_blank_row(at)));
    let runs = lines.chunk_by(|above, below| above + 1 == *below);
    let runs = Vec::from_iter(
        runs.filter(|run| run.len() > 1 || matches!(pieces[run[0]].kind, Kind::Cells | Kind::Words)),
    );
    let numbers = |run: &[usize]| Vec::from_iter(run.iter().take(5).map(|&at| pieces[at].numbers().len()));
    let is_header = |run: &[usize]| !numbers(run).contains(&0) && numbers(run).iter().sum::<usize>() <= 4;
    // Numbers stay with the table below them, or else with the last.
    let last = runs.iter().rposition(|run| !is_header(run)).unwrap_or(0);
    let gap = |pair: &[&[usize]]| {
        let lines = pair[0][pair[0].len() - 1] + 1..pair[1][0];
        let parting = text.parting(lines.clone());
        // Words stay with the table that they touch, of which they may be a damaged row.
        let first = |parting| lines.clone().find(|&at| pieces[at].parting() == parting);
        let last = lines.clone().rfind(|&at| pieces[at].parting() == parting);
        Some((parting, first(Parting::Break).or(first(Parting::Empty)).or(last)?))
    };
    let is_kept = |(index, pair): (usize, &[&[usize]])| {
        gap(pair).filter(|gap| !is_header(pair[0]) || gap.0 == Parting::Text && index > 0)
    };
    let gaps = Vec::from_iter(runs.windows(2).take(last).enumerate().filter_map(is_kept));
    let at_gaps = |least| Vec::from_iter(gaps.iter().filter(|gap| gap.0 >= least).map(|gap| gap.1));
    let mut all = Vec::from([Parting::Break, Parting::Text, Parting::Empty, Parting::Rule].map(at_gaps));
    all.extend(Some(at_headers(pieces)).filter(|starts| !starts.is_empty() && !all.contains(starts)));
    all.dedup();
    let sections = |starts: Vec<usize>| {
        let ends = starts.iter().copied().chain([pieces.len()]);
        [0].iter().chain(&starts).zip(ends).map(|(&start, end)| start..end).collect()
    };
    all.into_iter().map(sections).collect()
}

/// Where a header follows as many lines as the header before it states.
fn at_headers(pieces: &[Piece<'_>]) -> Vec<usize> {
    let is_line = |piece: &Piece<'_>| {
        piece.origin == Origin::Line && piece.kind != Kind::Rule && !piece.text.is_empty()
    };
    let lines = Vec::from_iter((0..pieces.len()).filter(|&at| is_line(&pieces[at])));
    let numbers = |index: usize| lines.get(index).map(|&at| pieces[at].numbers()).unwrap_or_default();
    let is_header =
        |&index: &usize| numbers(index).first().is_some_and(|rows| (1..lines.len()).contains(rows));
    let next = |&start: &usize| {
        // The first may follow the number of grids.
        let at = start + usize::from(numbers(start).len() == 1 && numbers(start + 1).len() > 1);
        (numbers(at)[0].saturating_add(at + 1)..lines.len())
            .filter(is_header)
            .find(|&next| numbers(next).len() == numbers(at).len())
    };
    std::iter::successors((0..lines.len()).find(is_header), next).skip(1).map(|index| lines[index]).collect()
}
