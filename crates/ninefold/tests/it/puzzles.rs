//! Generated puzzles, proved and graded again by plain means.

use std::cell::RefCell;

use ninefold::generate::{self, GeneratedPuzzle, PuzzleRequest};
use ninefold::{Budget, Error, Grid, Layout, Level, Limit, Pos, Puzzle, Rules, explain};

use crate::it::common::{Dice, brute_force, fits, plain_count};
use crate::it::explain::player::{EXPERT_BOUND, finishes, grade};
use crate::it::explain::replay;
use crate::it::search::cases::with_clue;

const RULES: [Rules; 2] = [Rules::Mosaic, Rules::Mines];

fn make(request: &PuzzleRequest, seed: u64) -> Result<GeneratedPuzzle, Error> {
    generate::puzzle(request, seed, &Budget::default())
}

fn kinds() -> impl Iterator<Item = (Rules, Level)> {
    RULES.into_iter().flat_map(|rules| Level::ALL.iter().map(move |&level| (rules, level)))
}

/// The puzzle without each of its clues in turn.
fn thinner(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    puzzle.clues().iter().filter(|(_, clue)| clue.is_some()).map(|(pos, _)| with_clue(puzzle, pos, None))
}

/// Whether `explain` finishes the puzzle within what `level` allows.
fn is_explained_at(puzzle: &Puzzle, level: Level) -> bool {
    let explanation = explain(puzzle, &Budget::default());
    let short = explanation.steps.iter().all(|step| step.clues.len() <= EXPERT_BOUND);
    short && explanation.level.is_some_and(|needed| needed <= level)
}

/// The plain player's replay leaves no cell in doubt, which proves that there is no other solution.
fn assert_sound(made: &GeneratedPuzzle, level: Level) {
    let explanation = explain(&made.puzzle, &Budget::default());
    assert!(fits(&made.puzzle, &made.solution) && is_explained_at(&made.puzzle, level), "{made:?}");
    assert_eq!(replay(&made.puzzle, &explanation.steps, false), made.solution.map(|&cell| Some(cell)));
    assert_eq!((made.level, explanation.level), (level, Some(level)));
}

#[test]
fn small_puzzles_have_their_level_and_no_clue_to_spare() {
    let mut dice = Dice::new(1);
    for (seed, (rules, level)) in (0..).zip((0..20).flat_map(|_| kinds())) {
        let (rows, cols) = (4 + dice.below(4), 4 + dice.below(4));
        let total = dice.chance(40).then(|| rows * cols / 4 + dice.below(4));
        let request = PuzzleRequest::new(rules, rows, cols).with_level(level);
        let made = make(&PuzzleRequest { mines: total, ..request }, seed).unwrap();
        assert_sound(&made, level);
        assert_eq!((made.puzzle.rows(), made.puzzle.cols(), made.puzzle.total()), (rows, cols, total));
        assert_eq!((made.puzzle.rules(), grade(&made.puzzle), &made.changed), (rules, level, &vec![]));
        assert!(
            thinner(&made.puzzle).all(|puzzle| !finishes(&puzzle, level) && !is_explained_at(&puzzle, level)),
            "{made:?}"
        );
        if rows * cols == 16 {
            assert_eq!(brute_force(&made.puzzle), [made.solution]);
        }
    }
}

/// Noise makes long chains of deduction, so a dropped clue puts many cells in doubt.
#[test]
fn larger_puzzles_have_no_clue_to_spare() {
    let mut dice = Dice::new(2);
    for (seed, (rules, level)) in (0..).zip(kinds()) {
        let side = if level == Level::Expert { 12 } else { 14 };
        let blank = PuzzleRequest::new(rules, side, side + 3);
        let noise = PuzzleRequest::from_picture(rules, dice.layout(side, side, 40));
        for request in [blank.clone(), PuzzleRequest { mines: Some(side * side / 4), ..blank }, noise] {
            let made = make(&request.with_level(level), seed).unwrap();
            assert_sound(&made, level);
            let suffices = if level == Level::Expert { is_explained_at } else { finishes };
            assert!(thinner(&made.puzzle).all(|puzzle| !suffices(&puzzle, level)), "{made:?}");
        }
    }
}

/// Past 1,024 cells an expert puzzle is thinned in two passes.
#[test]
fn large_expert_puzzles_have_no_clue_to_spare() {
    for rules in RULES {
        let blank = PuzzleRequest::new(rules, 30, 36).with_level(Level::Expert);
        assert_sound(&make(&PuzzleRequest { mines: Some(300), ..blank.clone() }, 1).unwrap(), Level::Expert);
        let made = make(&blank, 1).unwrap();
        assert_sound(&made, Level::Expert);
        assert!(thinner(&made.puzzle).step_by(5).all(|puzzle| !is_explained_at(&puzzle, Level::Expert)));
    }
}

#[test]
fn every_tiny_request_ends_in_a_puzzle_or_a_reason() {
    for ((rules, level), (rows, cols)) in
        kinds().flat_map(|kind| [(1, 1), (1, 5), (2, 2), (3, 2)].map(|size| (kind, size)))
    {
        let request = PuzzleRequest::new(rules, rows, cols).with_level(level);
        // No clue tells apart the two cells of a Mosaic that is two wide, so those cannot hide just one.
        let hopeless = rules == Rules::Mosaic && cols == 2;
        for (request, hopeless) in [
            (request.clone(), false),
            (PuzzleRequest { mines: Some(0), ..request.clone() }, false),
            (PuzzleRequest { mines: Some(1), ..request }, hopeless),
        ] {
            match make(&request, 1) {
                Ok(made) => {
                    assert_eq!((brute_force(&made.puzzle), grade(&made.puzzle)), (vec![made.solution], level))
                }
                Err(error) => assert!(
                    matches!(error, Error::Unattainable(_)) && (hopeless || level > Level::Basic),
                    "{request:?}"
                ),
            }
        }
    }
}

/// A solid disc, thin line art, lettering, and two pictures of one colour. Each side is 2 mod 3.
pub(crate) fn drawings() -> Vec<Layout> {
    let radius = |pos: Pos| (pos.row.abs_diff(16).pow(2) + pos.col.abs_diff(15).pow(2)).isqrt();
    let letters = [
        "X..X.XXX.X..X.XXX.",
        "XX.X..X..XX.X.X...",
        "X.XX..X..X.XX.XX..",
        "X..X..X..X..X.X...",
        "X..X.XXX.X..X.XXX.",
    ];
    let lettering =
        |pos: Pos| letters.get(pos.row % 7).is_some_and(|line| line.as_bytes()[pos.col % 18] == b'X');
    let drawings: [&dyn Fn(Pos) -> bool; 5] = [
        &|pos| (4..13).contains(&radius(pos)),
        &|pos| radius(pos) == 12 || pos.row == pos.col || pos.row + pos.col == 31 || pos.row == 0,
        &lettering,
        &|_| false,
        &|_| true,
    ];
    drawings.into_iter().map(|drawing| Grid::from_fn(32, 32, drawing)).collect()
}

#[test]
fn drawings_come_through_nearly_unchanged() {
    for (picture, (rules, level)) in
        drawings().iter().flat_map(|picture| kinds().map(move |kind| (picture, kind)))
    {
        let made = make(&PuzzleRequest::from_picture(rules, picture.clone()).with_level(level), 1).unwrap();
        assert_sound(&made, level);
        assert_eq!(made.changed, picture.differences(&made.solution));
        // A field of mines alone has no clue at all, so a hard step there needs a whole patch of new cells.
        let all_mines = rules == Rules::Mines && !picture.cells().contains(&false);
        assert!(made.changed.len() <= if all_mines { 64 } else { 10 }, "{rules} {level} {made:?}");
    }
}

#[test]
fn a_picture_is_changed_only_if_it_must_be_and_by_one_cell_if_that_is_enough() {
    let solvable = |picture: &Layout| {
        finishes(&Puzzle::new(Rules::Mosaic, plain_count(picture, Rules::Mosaic)).unwrap(), Level::Basic)
    };
    let (mut dice, mut counts) = (Dice::new(3), [0; 3]);
    for seed in 0..150 {
        let picture = dice.layout(5, 5, 50);
        let flipped = |cell| Grid::from_fn(5, 5, |pos| picture[pos] != (pos == cell));
        let one_is_enough = || picture.iter().any(|(cell, _)| solvable(&flipped(cell)));
        let fewest = if solvable(&picture) { 0 } else { 2 - usize::from(one_is_enough()) };
        let request = PuzzleRequest::from_picture(Rules::Mosaic, picture.clone());
        let made = make(&request, seed).unwrap();
        assert_sound(&made, Level::Basic);
        assert_eq!(made.changed.len().min(2), fewest);
        match make(&request.with_exact(true), seed) {
            Ok(exact) => assert_eq!(exact.solution, picture),
            Err(error) => assert!(matches!(error, Error::Unattainable(_)) && fewest > 0),
        }
        counts[fewest] += 1;
    }
    assert!(!counts.contains(&0), "{counts:?}");
}

#[test]
fn solid_mines_keep_their_shape_and_bring_the_total() {
    let picture = Grid::from_rows([".....", ".XXX.", ".XXX.", ".XXX.", "....."]).unwrap();
    let made = make(&PuzzleRequest::from_picture(Rules::Mines, picture).with_exact(true), 1).unwrap();
    assert_sound(&made, Level::Basic);
    assert_eq!((made.puzzle.total(), made.changed), (Some(9), vec![]));
}

#[test]
fn a_mosaic_hides_blobs_behind_few_clues_and_reports_progress() {
    let shares = RefCell::new(Vec::new());
    let progress = |share| shares.borrow_mut().push(share);
    let request = PuzzleRequest::new(Rules::Mosaic, 60, 60);
    let made = generate::puzzle(&request, 1, &Budget::default().with_progress(&progress)).unwrap();
    // In noise, half of all neighbours differ.
    let edges =
        made.solution.iter_rows().flat_map(|row| row.windows(2)).filter(|two| two[0] != two[1]).count();
    assert!(edges < 3600 / 5 && (1200..2400).contains(&made.solution.total()), "{edges}");
    assert!(made.puzzle.clues().cells().iter().flatten().count() * 100 <= 44 * 3600);
    let shares = shares.into_inner();
    assert!(shares.is_sorted() && shares.last() > Some(&0.9));
}

#[test]
fn requests_that_cannot_be_met_say_why() {
    let reason = |request: PuzzleRequest| match make(&request, 1) {
        Err(Error::Unattainable(reason)) => reason,
        other => panic!("{other:?}"),
    };
    let blank = PuzzleRequest::from_picture(Rules::Mosaic, Grid::from_fn(9, 9, |_| false));
    let stripe = PuzzleRequest::from_picture(Rules::Mosaic, Grid::from_rows(["X."]).unwrap());
    assert!(reason(PuzzleRequest::new(Rules::Mosaic, 2, 2).with_level(Level::Expert)).contains("too small"));
    assert!(reason(PuzzleRequest::new(Rules::Mines, 1, 1).with_level(Level::Advanced)).contains("too small"));
    assert!(
        reason(PuzzleRequest { mines: Some(10), ..PuzzleRequest::new(Rules::Mines, 3, 3) })
            .contains("9 cells")
    );
    for total in [1, 899] {
        let lonely = PuzzleRequest { mines: Some(total), ..PuzzleRequest::new(Rules::Mosaic, 30, 30) }
            .with_level(Level::Expert);
        assert!(reason(lonely).contains("only one cell"));
    }
    assert!(reason(PuzzleRequest { mines: Some(3), ..blank.clone() }).contains("0 filled cells"));
    assert!(reason(blank.with_level(Level::Advanced).with_exact(true)).contains("one colour"));
    assert!(reason(stripe.with_exact(true)).contains("every clue"));

    assert!(matches!(make(&PuzzleRequest::new(Rules::Framed, 5, 5), 1), Err(Error::Invalid(_))));
    assert!(matches!(make(&PuzzleRequest::new(Rules::Mines, 0, 5), 1), Err(Error::Invalid(_))));
    let huge = PuzzleRequest::new(Rules::Mines, usize::MAX, 2);
    assert!(matches!(make(&huge, 1), Err(Error::TooLarge(Limit::SearchCells))));
    let within = |budget| generate::puzzle(&PuzzleRequest::new(Rules::Mosaic, 99, 99), 1, &budget);
    assert!(matches!(within(Budget::default().with_stop(&|| true)), Err(Error::Stopped)));
    assert!(matches!(within(Budget::default().with_memory(1 << 16)), Err(Error::OutOfMemory)));
}
