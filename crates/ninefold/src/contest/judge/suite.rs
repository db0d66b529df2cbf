//! Test suites aimed at the ways in which programs for these problems go wrong, and random cases after them.

use super::Problem;
use super::case::{self, Case, Cell, scatter};
use super::traps::impossible_puzzles;
use crate::base::random::Random;
use crate::base::{Error, Grid, Pos, Result};

/// A test is held whole, at a few bytes a cell.
const MOST_CELLS: usize = 1 << 27;

/// One input with its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestCase {
    /// A numbered name that says what it tests, fit for a file.
    pub name: String,
    /// An input that obeys the statement, but for any size that was asked for.
    pub input: Vec<u8>,
    /// Its answer.
    pub answer: Vec<u8>,
}

/// A seeded suite: the smallest, thinnest and largest grids, empty, full and random, and the traps of each
/// problem. `largest` gives the rows and columns of the largest grids, in place of the statement's. Each test is
/// made when it is taken.
///
/// # Errors
/// For a size with no cells, or over 2^27.
pub fn suite(
    problem: Problem,
    seed: u64,
    largest: Option<(usize, usize)>,
) -> Result<impl ExactSizeIterator<Item = Result<TestCase>>> {
    let (rows, cols) = largest.unwrap_or((problem.longest_side(), problem.longest_side()));
    if !(1..=MOST_CELLS).contains(&rows.saturating_mul(cols)) {
        return Err(Error::Invalid(format!("a test has from 1 to 2^27 ({MOST_CELLS}) cells")));
    }
    crate::base::Limit::Columns.check(rows as u64, cols as u64)?;
    let mut random = Random::new(seed);
    Ok(plans(problem, &mut random, (rows, cols)).into_iter().enumerate().map(move |(index, plan)| {
        let input = (plan.draw)(&mut random).input();
        let answer = case::answer(problem, &input)?.text;
        Ok(TestCase { name: format!("{:02}-{}", index + 1, plan.name), input, answer })
    }))
}

/// A test that is yet to be drawn.
pub(super) struct Plan {
    pub(super) name: String,
    pub(super) draw: Box<dyn FnOnce(&mut Random) -> Case + Send>,
}

impl Plan {
    pub(super) fn new(
        name: impl Into<String>,
        draw: impl FnOnce(&mut Random) -> Case + Send + 'static,
    ) -> Self {
        Self { name: name.into(), draw: Box::new(draw) }
    }
}

pub(super) fn plans(problem: Problem, random: &mut Random, largest: (usize, usize)) -> Vec<Plan> {
    let (rows, cols) = largest;
    let (short, long) = (2 + random.below(20), 30 + random.below(60));
    let shapes = [
        ("one-empty-cell", 1, 1, 0),
        ("one-filled-cell", 1, 1, 100),
        ("single-row", 1, cols, 40),
        ("single-column", rows, 1, 40),
        ("wide", short.min(rows), long.min(cols), 30),
        ("tall", long.min(rows), short.min(cols), 30),
        ("largest-empty", rows, cols, 0),
        ("largest-full", rows, cols, 100),
        ("largest-sparse", rows, cols, 10),
        ("largest-half", rows, cols, 50),
        ("largest-dense", rows, cols, 85),
    ];
    let mut plans = Vec::from(shapes.map(|(name, rows, cols, percent)| {
        Plan::new(name, move |random| Case::new(problem, [scatter(random, rows, cols, percent)]))
    }));
    if problem.has_many_fields() {
        plans.extend(many_fields(problem, largest));
    }
    if problem == Problem::LogicPuzzle {
        plans.extend(impossible_puzzles(random, largest));
    } else {
        plans.extend(patterns(problem, largest));
    }
    plans
}

fn many_fields(problem: Problem, (most_rows, most_cols): (usize, usize)) -> Vec<Plan> {
    // What a program leaves in its arrays from a full field shows in the smaller, empty one after it.
    let shrinking = [
        (most_rows, most_cols, 100),
        (most_rows - 1, most_cols - 1, 0),
        (9, 9, 100),
        (9, 8, 0),
        (8, 9, 0),
        (1, 1, 0),
    ];
    // So does what is left by clearing too little, or by the wrong side, or by the sides of the field before.
    let changing =
        [(most_rows, most_cols), (most_rows, 3), (3, most_cols), (most_rows - 1, 3), (3, most_cols - 1)]
            .map(|(rows, cols)| [(most_rows, most_cols, 100), (rows, cols, 0), (2, 2, 0), (rows, cols, 0)]);
    let sequences = [("empty-after-full", shrinking.to_vec()), ("changing-sides", changing.concat())];
    let mut plans = Vec::from(sequences.map(|(name, fields)| {
        Plan::new(name, move |random| {
            let field = |(rows, cols, percent): (usize, usize, usize)| {
                scatter(random, rows.clamp(1, most_rows), cols.clamp(1, most_cols), percent)
            };
            Case::new(problem, fields.into_iter().map(field))
        })
    }));
    for (name, fields, side) in [("many-small-fields", 1000, 6), ("many-fields", 100, problem.longest_side())]
    {
        plans.push(Plan::new(name, move |random| {
            let field = |_| {
                let (rows, cols) =
                    (1 + random.below(side.min(most_rows)), 1 + random.below(side.min(most_cols)));
                let percent = random.below(101);
                scatter(random, rows, cols, percent)
            };
            Case::new(problem, (0..fields).map(field))
        }));
    }
    plans
}

/// Fields that no seed changes, with every pattern of neighbours, and every way to look past an edge.
fn patterns(problem: Problem, (most_rows, most_cols): (usize, usize)) -> impl Iterator<Item = Plan> {
    /// Whether a cell has a mine, given its row and column from the start, and from the end.
    type Pattern = fn([usize; 2], [usize; 2]) -> bool;
    let fields: [(&str, usize, usize, Pattern); 7] = [
        // Each of 256 blocks has a safe centre, and the bits of its number around that.
        ("every-neighbourhood", 48, 48, |[row, col], _| {
            let (number, place) = (row / 3 * 16 + col / 3, row % 3 * 3 + col % 3);
            place != 4 && number >> (place - usize::from(place > 4)) & 1 == 1
        }),
        ("safe-border", most_rows, most_cols, |start, end| !start.contains(&0) && !end.contains(&0)),
        ("mines-in-first-row-and-column", most_rows, most_cols, |start, _| start.contains(&0)),
        ("mines-in-last-row-and-column", most_rows, most_cols, |_, end| end.contains(&0)),
        ("safe-corners", 4, 5, |start, end| start[0].min(end[0]) + start[1].min(end[1]) > 0),
        ("mine-inside-a-row", 1, 3, |start, _| start[1] == 1),
        ("mine-inside-a-column", 3, 1, |start, _| start[0] == 1),
    ];
    fields.into_iter().map(move |(name, rows, cols, has_mine)| {
        let (rows, cols) = (rows.min(most_rows), cols.min(most_cols));
        let cell = move |at: Pos| has_mine([at.row, at.col], [rows - 1 - at.row, cols - 1 - at.col]);
        Plan::new(name, move |_| Case::new(problem, [Grid::from_fn(rows, cols, cell)]))
    })
}

/// The random case at `index`. Most are small, since those are quick and reach the most corners.
pub(super) fn random_case(problem: Problem, random: &mut Random, index: usize) -> Case {
    let side = [2, 3, 4, 4, 6, 6, 9, 12, 30, problem.longest_side()][index % 10];
    let fields = if problem.has_many_fields() && side <= 30 { 1 + random.below(8) } else { 1 };
    let layout = |_| {
        let (rows, cols) = (1 + random.below(side), 1 + random.below(side));
        let percent = [5, 20, 35, 50, 65, 80, 95][random.below(7)];
        scatter(random, rows, cols, percent)
    };
    let mut case = Case::new(problem, (0..fields).map(layout));
    if problem == Problem::LogicPuzzle && random.below(2) == 0 {
        spoil(&mut case.fields[0], random);
    }
    case
}

/// Makes a Logic Puzzle impossible, as a rule, by one of the changes that programs overlook.
fn spoil(field: &mut Grid<Cell>, random: &mut Random) {
    let (rows, cols) = (field.rows(), field.cols());
    let (at, offset) = (Pos::new(random.below(rows), random.below(cols)), [1, -1][random.below(2)]);
    match random.below(4) {
        0 => field[Pos::new(at.row, [0, cols - 1][random.below(2)])].filled = true,
        1 => field[Pos::new([0, rows - 1][random.below(2)], at.col)].filled = true,
        2 => field[at].offset = offset,
        // The clues add up if this cell may hold 2 or −1.
        _ => {
            let offset = if field[at].filled { 1 } else { -1 };
            field.block(at).for_each(|near| field[near].offset = offset);
        }
    }
}
