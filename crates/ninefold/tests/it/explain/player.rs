//! A plain player. It knows no rule of deduction: it lists the ways to meet a few clues, and keeps what
//! they all agree on.

use std::collections::{BTreeMap, BTreeSet};

use ninefold::{Grid, Level, Marks, Pos, Puzzle, Rules};

/// The most clues in a step of an expert puzzle, as the generator documents it.
pub(crate) const EXPERT_BOUND: usize = 5;

/// So many of these undecided cells are filled.
pub(crate) struct Fact {
    pub(super) cells: Vec<Pos>,
    pub(super) need: isize,
}

/// What a clue says, or with `None` the total.
pub(crate) fn fact(puzzle: &Puzzle, known: &Marks, clue: Option<Pos>) -> Fact {
    let frame = usize::from(puzzle.rules() == Rules::Framed);
    let (value, mut cells): (usize, Vec<Pos>) = match clue {
        None => (puzzle.total().unwrap(), known.iter().map(|(pos, _)| pos).collect()),
        Some(clue) => {
            let along = |at: usize, step: usize| (at + step).wrapping_sub(1 + frame);
            let block = (0..9).map(|i| Pos::new(along(clue.row, i / 3), along(clue.col, i % 3)));
            (puzzle.clues()[clue].unwrap().into(), block.filter(|&pos| known.get(pos).is_some()).collect())
        }
    };
    let filled = cells.iter().filter(|&&pos| known[pos] == Some(true)).count();
    cells.retain(|&pos| known[pos].is_none());
    Fact { cells, need: value as isize - filled as isize }
}

/// The cells on which all ways to meet `facts` agree. There must be a way.
pub(crate) fn consequences(facts: &[&Fact]) -> BTreeMap<Pos, bool> {
    let mut memberships = BTreeMap::<Pos, Vec<usize>>::new();
    for (index, fact) in facts.iter().enumerate() {
        fact.cells.iter().for_each(|&cell| memberships.entry(cell).or_default().push(index));
    }
    // Cells in the same facts are interchangeable, so only how many of them are filled matters.
    let mut groups = BTreeMap::<Vec<usize>, Vec<Pos>>::new();
    memberships.into_iter().for_each(|(cell, facts)| groups.entry(facts).or_default().push(cell));
    let groups: Vec<_> = groups.into_iter().collect();
    let mut left: Vec<_> = facts.iter().map(|fact| (fact.need, fact.cells.len() as isize)).collect();
    let mut seen = vec![[false; 2]; groups.len()];
    assert!(explore(&groups, &mut left, &mut seen), "the clues cannot all be met");
    let settled = groups.iter().zip(seen).filter(|(_, [empty, filled])| empty != filled);
    settled.flat_map(|((_, cells), [_, filled])| cells.iter().map(move |&cell| (cell, filled))).collect()
}

/// Tries every count for the first group. `left` is each fact's need and cells not yet counted.
fn explore(groups: &[(Vec<usize>, Vec<Pos>)], left: &mut [(isize, isize)], seen: &mut [[bool; 2]]) -> bool {
    let fits = left.iter().all(|&(need, cells)| (0..=cells).contains(&need));
    let (true, [(facts, cells), rest @ ..]) = (fits, groups) else { return fits };
    let (size, mut any) = (cells.len() as isize, false);
    for count in 0..=size {
        facts.iter().for_each(|&fact| left[fact] = (left[fact].0 - count, left[fact].1 - size));
        if explore(rest, left, &mut seen[1..]) {
            any = true;
            seen[0] = [seen[0][0] || count < size, seen[0][1] || count > 0];
        }
        facts.iter().for_each(|&fact| left[fact] = (left[fact].0 + count, left[fact].1 + size));
    }
    any
}

/// The marks, and the cells under Minesweeper clues.
pub(crate) fn given(puzzle: &Puzzle) -> Marks {
    Grid::from_fn(puzzle.rows(), puzzle.cols(), |pos| {
        let under_clue = puzzle.rules() == Rules::Mines && puzzle.clues()[pos].is_some();
        if under_clue { Some(false) } else { puzzle.marks()[pos] }
    })
}

/// The size of the smallest sets of up to `most` clues that decide anything, and all that they decide.
/// The total counts as a clue in sets of one or two.
pub(crate) fn simplest(puzzle: &Puzzle, known: &Marks, most: usize) -> Option<(usize, BTreeMap<Pos, bool>)> {
    let clues = puzzle.clues().iter().filter(|(_, clue)| clue.is_some()).map(|(pos, _)| Some(pos));
    let sources = clues.chain(puzzle.total().map(|_| None));
    let facts: Vec<_> = sources
        .map(|source| (source, fact(puzzle, known, source)))
        .filter(|(_, fact)| !fact.cells.is_empty())
        .collect();
    let overlap = |a: usize, b: usize| facts[a].1.cells.iter().any(|cell| facts[b].1.cells.contains(cell));
    let mut sets: BTreeSet<BTreeSet<usize>> = (0..facts.len()).map(|index| [index].into()).collect();
    for size in 1..=most {
        let of_set =
            |set: &BTreeSet<usize>| consequences(&set.iter().map(|&i| &facts[i].1).collect::<Vec<_>>());
        let decided: BTreeMap<Pos, bool> = sets.iter().flat_map(of_set).collect();
        if !decided.is_empty() || size == most {
            return (!decided.is_empty()).then_some((size, decided));
        }
        let mut larger = BTreeSet::new();
        for set in &sets {
            let linked = (0..facts.len())
                .filter(|new| !set.contains(new) && set.iter().any(|&old| overlap(old, *new)));
            larger.extend(linked.map(|new| set.iter().copied().chain([new]).collect::<BTreeSet<_>>()));
        }
        larger.retain(|set| size == 1 || set.iter().all(|&index| facts[index].0.is_some()));
        sets = larger;
    }
    None
}

/// Whether the reasoning of `level` decides every cell. An expert's stops at the generator's bound.
pub(crate) fn finishes(puzzle: &Puzzle, level: Level) -> bool {
    let most = match level {
        Level::Basic => 1,
        Level::Advanced => 2,
        _ => EXPERT_BOUND,
    };
    let mut known = given(puzzle);
    while let Some((_, decided)) = simplest(puzzle, &known, most) {
        decided.into_iter().for_each(|(cell, filled)| known[cell] = Some(filled));
    }
    !known.cells().contains(&None)
}

/// The level of a puzzle that has one solution.
pub(crate) fn grade(puzzle: &Puzzle) -> Level {
    [Level::Basic, Level::Advanced]
        .into_iter()
        .find(|&level| finishes(puzzle, level))
        .unwrap_or(Level::Expert)
}
