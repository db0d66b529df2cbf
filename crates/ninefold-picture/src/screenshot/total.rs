//! The total of mines, from the counter of those that are left and the flags.

use std::ops::RangeInclusive;

use ninefold::Grid;

use super::caption::Caption;
use super::cell::Cell;
use super::counter::Counter;
use super::draft::{Draft, POSSIBLE};
use super::extent::usual_total;
use super::glyph::Glyph;

/// The shares of a board that its mines may have, if a number is to be taken for theirs.
const DENSITIES: RangeInclusive<f32> = 0.05..=0.36;

/// The total, or why the counter does not give it.
pub(super) fn counted(counter: Counter, draft: &Draft, cells: &Grid<Cell>) -> Result<usize, String> {
    let (flags, usual) = (draft.filled(), usual_total(cells.rows(), cells.cols()));
    let total = flags.checked_add_signed(counter.left as isize).ok_or("the counter is below its flags")?;
    let usual_shown = usual.filter(|&usual| flags > 0 && usual + flags == total && draft.fits(usual));
    match usual_shown {
        Some(usual) if draft.fits(total) => Err(either(usual, total)),
        Some(usual) => Ok(usual),
        None if !draft.fits(total) => {
            Err(format!("the counter and the flags make {total} mines, which the numbers rule out"))
        }
        // No misreading is likely to come to just the usual total.
        None if Some(total) == usual => Ok(total),
        None if !counter.is_in_full_view => Err("a part of the counter may be hidden".into()),
        None if may_hide_flag(draft, cells) => Err(HIDDEN_FLAG.into()),
        None => Ok(total),
    }
}

const HIDDEN_FLAG: &str = "a doubtful cell may be a flag, which the counter would leave out";

fn may_hide_flag(draft: &Draft, cells: &Grid<Cell>) -> bool {
    let may_be_flag = |cell: &Cell| cell.odds.chance(Glyph::Flag) + cell.odds.chance(Glyph::Other) > POSSIBLE;
    draft.doubtful.iter().any(|&pos| cells[pos].is_hidden || may_be_flag(&cells[pos]))
}

fn either(without: usize, with: usize) -> String {
    format!("the counter may or may not leave out the flags, so there are {without} or {with} mines")
}

/// The same from numbers in plain type, or none if none of them is known for the counter. No habit says whether such a
/// counter leaves out the flags, so the picture must.
pub(super) fn captioned(
    captions: &[Caption],
    draft: &Draft,
    cells: &Grid<Cell>,
) -> Option<Result<usize, String>> {
    let (flags, usual) = (draft.filled(), usual_total(cells.rows(), cells.cols()));
    let fits =
        |total: usize| DENSITIES.contains(&(total as f32 / cells.cells().len() as f32)) && draft.fits(total);
    let only = |mut values: Vec<usize>| {
        values.dedup();
        values.pop().filter(|_| values.is_empty())
    };
    let fraction = |one: &Caption| {
        one.out_of.filter(|&all| (one.number == flags || one.number + flags == all) && fits(all))
    };
    if let Some(total) = only(captions.iter().filter_map(fraction).collect()) {
        return Some(Ok(total));
    }
    let numbers = |is_wanted: &dyn Fn(&Caption) -> bool| {
        let plain = captions.iter().filter(|one| one.out_of.is_none() && is_wanted(one));
        Vec::from_iter(plain.map(|one| one.number).filter(|&shown| fits(shown + flags) || fits(shown)))
    };
    // Its icon tells a counter from a clock, and so does coming to just the usual total.
    let is_usual = |one: &Caption| [one.number, one.number + flags].map(Some).contains(&usual);
    let shown =
        only(numbers(&|one| one.has_icon && one.number != flags)).or_else(|| only(numbers(&is_usual)))?;
    Some(match (draft.fits(shown), draft.fits(shown + flags)) {
        (_, true) if Some(shown + flags) == usual => Ok(shown + flags),
        _ if may_hide_flag(draft, cells) => Err(HIDDEN_FLAG.into()),
        (true, true) if flags > 0 => Err(either(shown, shown + flags)),
        (true, _) => Ok(shown),
        _ => Ok(shown + flags),
    })
}
