//! Test suites aimed at the ways in which programs for the two problems go wrong.

use super::{LONGEST_SIDE as MAX, Problem};
use crate::format::{Format, Reader, Record, Writer};
use crate::random::Random;
use crate::stream::{self, Options};
use crate::{Clues, Grid, Layout, Pos, Puzzle, Result, Rules, count};

/// One input with its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestCase {
    /// A numbered name that says what it tests, fit for a file.
    pub name: String,
    /// An input that obeys the statement.
    pub input: Vec<u8>,
    /// Its answer.
    pub answer: Vec<u8>,
}

/// A seeded suite: the smallest, thinnest and largest grids, empty, full and random, and the traps of each
/// problem.
///
/// # Errors
/// None is expected; those of the writers are passed on.
pub fn suite(problem: Problem, seed: u64) -> Result<Vec<TestCase>> {
    let mut random = Random::new(seed);
    let pictures = pictures(&mut random);
    let (format, cases) = match problem {
        Problem::Minesweeper => (Format::UVA, fields(pictures, &mut random)),
        Problem::LogicPuzzle => (Format::GCPC, framed_puzzles(pictures, &mut random)?),
    };
    let case = |(index, (name, records)): (usize, (&str, Vec<Record>))| {
        let (mut input, mut answer) = (Vec::new(), Vec::new());
        let mut writer = Writer::new(&mut input, format);
        records.iter().try_for_each(|record| writer.write(record))?;
        writer.finish()?;
        let mut reader = Reader::new(&input[..]).with_format(format);
        match problem {
            Problem::Minesweeper => stream::count(&mut reader, &mut answer, &Options::default())?,
            Problem::LogicPuzzle => drop(stream::solve(&mut reader, &mut answer, &Options::default())?),
        }
        drop(reader);
        Ok(TestCase { name: format!("{:02}-{name}", index + 1), input, answer })
    };
    cases.into_iter().enumerate().map(case).collect()
}

type Cases = Vec<(&'static str, Vec<Record>)>;

fn scatter(random: &mut Random, rows: usize, cols: usize, percent: usize) -> Layout {
    Grid::from_fn(rows, cols, |_| random.below(100) < percent)
}

fn pictures(random: &mut Random) -> Vec<(&'static str, Layout)> {
    let (short, long) = (2 + random.below(20), 30 + random.below(60));
    let shapes = [
        ("one-empty-cell", 1, 1, 0),
        ("one-filled-cell", 1, 1, 100),
        ("single-row", 1, MAX, 40),
        ("single-column", MAX, 1, 40),
        ("wide", short, long, 30),
        ("tall", long, short, 30),
        ("largest-empty", MAX, MAX, 0),
        ("largest-full", MAX, MAX, 100),
        ("largest-sparse", MAX, MAX, 10),
        ("largest-half", MAX, MAX, 50),
        ("largest-dense", MAX, MAX, 85),
    ];
    shapes
        .into_iter()
        .map(|(name, rows, cols, percent)| (name, scatter(random, rows, cols, percent)))
        .collect()
}

fn fields(pictures: Vec<(&'static str, Layout)>, random: &mut Random) -> Cases {
    let mut cases: Cases = pictures.into_iter().map(|(name, layout)| (name, vec![layout.into()])).collect();
    // What a program leaves in its arrays from a full field shows in the smaller, empty one after it.
    let shrinking = [(MAX, MAX, 100), (MAX - 1, MAX - 1, 0), (9, 9, 100), (9, 8, 0), (8, 9, 0), (1, 1, 0)];
    cases.push((
        "empty-after-full",
        shrinking.map(|(rows, cols, percent)| scatter(random, rows, cols, percent).into()).into(),
    ));
    let mut many = |fields: usize, side: usize| {
        let field = |_| {
            let (rows, cols, percent) = (1 + random.below(side), 1 + random.below(side), random.below(101));
            scatter(random, rows, cols, percent).into()
        };
        (0..fields).map(field).collect()
    };
    cases.extend([("many-small-fields", many(1000, 6)), ("many-fields", many(100, MAX))]);
    cases
}

fn framed_puzzles(pictures: Vec<(&'static str, Layout)>, random: &mut Random) -> Result<Cases> {
    let mut cases: Vec<(&str, Clues)> =
        pictures.iter().map(|(name, layout)| (*name, count(layout, Rules::Framed))).collect();
    let (rows, cols) = (5 + random.below(40), 50 + random.below(40));
    let (row, col) = (2 + random.below(rows - 2), 2 + random.below(cols - 2));
    let mut picture = scatter(random, rows, cols, 50);
    // With its last cell filled, the last clue can be both too high and too low.
    picture[Pos::new(rows - 1, cols - 1)] = true;

    let wrong_clues = [
        ("last-clue-too-high", rows + 1, cols + 1, true),
        ("last-clue-too-low", rows + 1, cols + 1, false),
        ("wrong-clue-on-top-frame", 0, col, true),
        ("wrong-clue-on-left-frame", row, 0, true),
        ("wrong-clue-on-right-frame", row, cols + 1, true),
        ("wrong-clue-on-bottom-frame", rows + 1, col, true),
        ("inner-clue-too-high", row, col, true),
        ("inner-clue-too-low", row, col, false),
    ];
    // Two neighbours in that inner clue's block keep it clear of both 0 and 9.
    (picture[Pos::new(row - 1, col - 1)], picture[Pos::new(row - 1, col - 2)]) = (true, false);
    for (name, row, col, higher) in wrong_clues {
        let mut clues = count(&picture, Rules::Framed);
        let clue = &mut clues[Pos::new(row, col)];
        *clue = clue.map(|clue| if higher { clue + 1 } else { clue - 1 });
        cases.push((name, clues));
    }

    let outside = [
        ("cell-above-the-grid", 0, col),
        ("cell-left-of-the-grid", row, 0),
        ("cell-right-of-the-grid", row, cols + 1),
        ("cell-below-the-grid", rows + 1, col),
        ("cell-off-the-last-corner", rows + 1, cols + 1),
    ];
    for (name, row, col) in outside {
        let inside =
            |pos: Pos| picture.get(Pos::new(pos.row.wrapping_sub(1), pos.col.wrapping_sub(1))) == Some(&true);
        let with_frame = Grid::from_fn(rows + 2, cols + 2, |pos| inside(pos) || pos == Pos::new(row, col));
        cases.push((name, count(&with_frame, Rules::Mosaic)));
    }
    cases.push(("largest-all-nines", Grid::filled(MAX + 2, MAX + 2, Some(9))));
    cases
        .into_iter()
        .map(|(name, clues)| Ok((name, vec![Puzzle::new(Rules::Framed, clues)?.into()])))
        .collect()
}
