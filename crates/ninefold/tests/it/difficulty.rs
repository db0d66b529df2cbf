//! Difficulties beside a plain twin of their formula, and puzzles made to have one.

use std::collections::BTreeSet;

use ninefold::generate::{self, GeneratedPuzzle, PuzzleRequest};
use ninefold::report::{self, ExplainOptions, Report};
use ninefold::{Board, Budget, Difficulty, Grid, Level, Pos, Puzzle, Rules, explain};

use crate::it::common::{Dice, corpus, difficulty, fits, puzzle_of};
use crate::it::explain::player::{EXPERT_BOUND, given, simplest};
use crate::it::puzzles::drawings;
use crate::it::search::cases::sparse;

fn graded(puzzle: &Puzzle) -> Option<Difficulty> {
    difficulty(puzzle, &Budget::default()).unwrap()
}

fn of(value: f64) -> Difficulty {
    Difficulty::new(value).unwrap()
}

/// The manual's formula, where steps of up to five clues finish the puzzle.
fn by_formula(puzzle: &Puzzle) -> Option<Difficulty> {
    let (mut known, mut roots, mut cells, mut hardness) = (given(puzzle), 0.0, 0.0, 0.0);
    while let Some((clues, decided)) = simplest(puzzle, &known, EXPERT_BOUND) {
        let count = decided.len() as f64;
        (roots, cells) = (roots + count.sqrt(), cells + count);
        hardness += [0.0, 1.0, 4.0, 7.0, 10.0][clues - 1] * count.sqrt();
        decided.into_iter().for_each(|(cell, filled)| known[cell] = Some(filled));
    }
    let narrowness = if cells > 0.0 { roots * roots / cells } else { 1.0 };
    (!known.cells().contains(&None))
        .then(|| of(f64::min(10.0, (1.0 + (narrowness - 1.0) / 3.0 + hardness).sqrt())))
}

#[test]
fn a_difficulty_follows_its_formula_however_the_grid_is_turned() {
    let (mut dice, mut seen) = (Dice::new(1), BTreeSet::new());
    let scattered = (0..120).map(|round| {
        let (rules, layout) = (Rules::ALL[round % 3], dice.layout(5, 6, 45));
        sparse(&mut dice, &layout, rules, 62).with_total((round % 4 == 0).then(|| layout.total()))
    });
    let experts = (0..24).map(|seed| {
        let request =
            PuzzleRequest::new([Rules::Mosaic, Rules::Mines][seed % 2], 5, 6).with_level(Level::Expert);
        generate::puzzle(&request, seed as u64, &Budget::default()).unwrap().puzzle
    });
    for puzzle in scattered.chain(experts) {
        let found = graded(&puzzle);
        assert_eq!(found.is_some(), explain(&puzzle, &Budget::default()).level.is_some());
        let Some(expected) = found.and_then(|_| by_formula(&puzzle)) else { continue };
        let clues = puzzle.clues();
        let turned = Grid::from_fn(clues.cols(), clues.rows(), |pos| {
            clues[Pos::new(clues.rows() - 1 - pos.col, pos.row)]
        });
        let turned = Puzzle::new(puzzle.rules(), turned).unwrap().with_total(puzzle.total());
        assert_eq!([found, graded(&turned)], [Some(expected); 2], "{puzzle:?}");
        seen.insert(expected.get().round() as u8);
    }
    assert!(seen.len() >= 5, "{seen:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_puzzles_spread_across_the_scale() {
    for file in ["puzzles/janko-mosaic.jsonl", "puzzles/janko-mines.jsonl"] {
        let (records, mut counts) = (corpus(file), [0; 10]);
        records
            .iter()
            .for_each(|record| counts[graded(&puzzle_of(record)).unwrap().get().round() as usize - 1] += 1);
        assert!(counts.iter().all(|count| (1..records.len() / 3).contains(count)), "{counts:?}");
        let row = format!("| {} |", counts.map(|count| count.to_string()).join(" | "));
        let manual =
            std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/performance.md"))
                .unwrap();
        assert!(manual.contains(&row), "the manual should show {row}");
    }
}

#[test]
fn a_fair_board_has_a_difficulty_and_a_table_has_a_row_for_any_outcome() {
    let budget = &Budget::default();
    let played = |rows: &[&str]| {
        report::explain(
            Board::new(Grid::from_rows(rows).unwrap(), Pos::new(0, 0)).unwrap(),
            &ExplainOptions { grade: true, start: None },
            budget,
        )
        .unwrap()
    };
    let impossible = Puzzle::new(Rules::Mosaic, Grid::from_rows(["9"]).unwrap()).unwrap();
    let impossible =
        report::explain(impossible, &ExplainOptions { grade: true, start: None }, budget).unwrap();
    let rows = [played(&["...", "...", "X.X"]), played(&["...X", "...."]), impossible]
        .map(|story| story.grade_row());
    assert_eq!(Report::grade_heading(), "difficulty level      size    one-clue two-clues total cases");
    assert_eq!(
        rows,
        [
            "       1.7 advanced   3x3            1         1     0     0",
            "         - multiple   4x2            0         0     0     0",
            "         - impossible 1x1            -         -     -     -",
        ]
    );
}

/// The nearest puzzle, checked, and whether it was said to miss.
fn nearest(request: &PuzzleRequest, target: f64, seed: u64) -> (GeneratedPuzzle, bool) {
    let request = request.clone().with_difficulty(of(target));
    let made = generate::puzzle(&request, seed, &Budget::default()).unwrap();
    let miss = made.miss.clone();
    let explanation = explain(&made.puzzle, &Budget::default());
    assert!(fits(&made.puzzle, &made.solution));
    assert_eq!((explanation.level, graded(&made.puzzle)), (Some(made.level), made.difficulty));
    assert!(explanation.steps.iter().all(|step| step.clues.len() <= EXPERT_BOUND));
    assert_eq!(miss.is_some(), (made.difficulty.unwrap().get() - target).abs() > 0.51, "{request:?}");
    (made, miss.is_some())
}

#[test]
fn every_difficulty_is_met() {
    for (seed, target) in (1..).zip([1.0, 2.0, 3.3, 4.0, 5.5, 7.0, 8.0, 10.0]) {
        for request in [
            PuzzleRequest::new(Rules::Mosaic, 12, 14),
            PuzzleRequest {
                mines: (seed % 2 == 0).then_some(44),
                ..PuzzleRequest::new(Rules::Mines, 14, 12)
            },
        ] {
            assert!(!nearest(&request, target, seed).1, "{target}: {request:?}");
        }
    }
}

#[test]
fn a_picture_is_changed_only_if_it_is_too_plain_and_then_little() {
    let ring = &drawings()[0];
    for (rules, target) in [(Rules::Mosaic, 1.0), (Rules::Mosaic, 4.0), (Rules::Mines, 2.0)] {
        let (made, missed) = nearest(&PuzzleRequest::from_picture(rules, ring.clone()), target, 1);
        assert!(!missed && made.solution == *ring && made.changed.is_empty(), "{rules} {target}");
    }
    let square = Grid::from_fn(16, 16, |pos| [pos.row, pos.col].iter().all(|at| (3..13).contains(at)));
    let request = PuzzleRequest::from_picture(Rules::Mosaic, square.clone());
    let ((kept, missed), (made, _)) =
        (nearest(&request.clone().with_exact(true), 9.0, 1), nearest(&request, 9.0, 1));
    assert!(missed && kept.solution == square && made.difficulty > kept.difficulty);
    assert!((1..=5).contains(&made.changed.len()) && made.changed == square.differences(&made.solution));
}

#[test]
fn a_small_drawing_on_much_paper_is_not_spent_on_a_difficulty() {
    let ring = Grid::from_fn(16, 16, |pos| pos.row.abs_diff(8).max(pos.col.abs_diff(8)) == 1);
    for picture in [ring.map(|&filled| !filled), ring] {
        let (made, missed) = nearest(&PuzzleRequest::from_picture(Rules::Mosaic, picture), 8.0, 1);
        assert!(missed && made.changed.is_empty(), "{made:?}");
    }
}

#[test]
fn a_difficulty_out_of_reach_names_the_nearest() {
    let mut dice = Dice::new(2);
    for seed in 0..18 {
        let (rules, rows, cols) =
            ([Rules::Mosaic, Rules::Mines][dice.below(2)], 1 + dice.below(4), 1 + dice.below(4));
        let request = match seed % 3 {
            0 => PuzzleRequest::from_picture(rules, dice.layout(rows, cols, 50)),
            1 => PuzzleRequest {
                mines: Some(dice.below(rows * cols + 1)),
                ..PuzzleRequest::new(Rules::Mines, rows, cols)
            },
            _ => PuzzleRequest::new(rules, rows, cols),
        };
        nearest(&request, 1.0 + dice.below(10) as f64, seed);
    }
    let request = PuzzleRequest::from_picture(Rules::Mosaic, Grid::from_fn(6, 6, |_| true));
    let made = nearest(&request, 5.0, 1).0;
    assert!(made.miss.unwrap().ends_with(&format!("nearest found is {}", made.difficulty.unwrap())));
}

#[test]
fn only_numbers_on_the_scale_are_difficulties() {
    assert_eq!(
        [" 4.26", "1", "10"].map(|text| text.parse::<Difficulty>().unwrap().to_string()),
        ["4.3", "1.0", "10.0"]
    );
    assert!(["0.9", "10.1", "NaN", "-3", "hard", ""].iter().all(|text| text.parse::<Difficulty>().is_err()));
}
