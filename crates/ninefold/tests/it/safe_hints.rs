//! Hints that lead to a safe click, checked step by step.

use ninefold::generate::{self, BoardRequest, Deal};
use ninefold::{Budget, Game, GameStatus, Grid, Hint, Marks, Pattern, Pos, Puzzle, Rules, Step, StepKind};

use crate::common::{Dice, brute_force};

fn safe_hint(puzzle: &Puzzle) -> Hint {
    ninefold::safe_hint(puzzle, &Budget::default()).unwrap()
}

fn known(puzzle: &Puzzle) -> Marks {
    Grid::from_fn(puzzle.rows(), puzzle.cols(), |cell| puzzle.known(cell))
}

/// What the clues that `step` cites force, given the `known` cells.
fn forced_by(puzzle: &Puzzle, known: &Marks, step: &Step) -> Marks {
    let clues = puzzle.clues();
    let cited =
        Grid::from_fn(clues.rows(), clues.cols(), |pos| clues[pos].filter(|_| step.clues.contains(&pos)));
    let part = Puzzle::new(puzzle.rules(), cited).unwrap().with_total(puzzle.total().filter(|_| step.total));
    ninefold::forced(&part.with_marks(known.clone()).unwrap(), &Budget::default()).unwrap()
}

/// Whether these steps, each held to what follows from its clues, reach a safe cell of the last.
fn reach_safety<'a>(puzzle: &Puzzle, steps: impl IntoIterator<Item = &'a Step>) -> bool {
    let mut known = known(puzzle);
    steps.into_iter().any(|step| {
        let forced = forced_by(puzzle, &known, step);
        step.filled.iter().for_each(|&cell| known[cell] = forced[cell]);
        !step.empty.is_empty() && step.empty.iter().all(|&cell| forced[cell] == Some(false))
    })
}

#[track_caller]
fn check(puzzle: &Puzzle, steps: &[Step]) {
    let mut known = known(puzzle);
    for (index, step) in steps.iter().enumerate() {
        assert_eq!(step.empty.is_empty(), index + 1 < steps.len(), "{puzzle:?}");
        let forced = forced_by(puzzle, &known, step);
        for (cells, value) in [(&step.filled, true), (&step.empty, false)] {
            for &cell in cells {
                assert_eq!(
                    (known[cell].replace(value), forced[cell]),
                    (None, Some(value)),
                    "{step} {puzzle:?}"
                );
            }
        }
    }
    // A count against the total needs every mine, and checking each of those steps would take long.
    for left_out in (0..steps.len() - 1).filter(|_| steps.len() < 12) {
        let rest = steps[..left_out].iter().chain(&steps[left_out + 1..]);
        assert!(!reach_safety(puzzle, rest), "step {left_out} is needless in {steps:#?} {puzzle:?}");
    }
}

#[test]
fn a_safe_cell_is_found_whenever_brute_force_finds_one() {
    let (mut dice, mut seen) = (Dice::new(3), [0; 4]);
    for _ in 0..600 {
        let puzzle = dice.puzzle(3, 4);
        let (solutions, known) = (brute_force(&puzzle), known(&puzzle));
        let covered = || known.iter().filter(|(_, mark)| mark.is_none()).map(|(cell, _)| cell);
        let always = |cell: Pos, value| solutions.iter().all(|solution| solution[cell] == value);
        match ninefold::safe_hint(&puzzle, &Budget::default()) {
            Ok(Hint::Safe(steps)) => (check(&puzzle, &steps), seen[0] += 1).0,
            Ok(Hint::Solved) => (assert!(covered().all(|cell| always(cell, true))), seen[1] += 1).0,
            Ok(Hint::Guess) => (assert!(!covered().any(|cell| always(cell, false))), seen[2] += 1).0,
            _ => (assert!(solutions.is_empty()), seen[3] += 1).0,
        }
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn games_without_flags_get_short_hints_with_no_needless_step() {
    let (mut lengths, mut kinds) = (Vec::new(), Vec::new());
    for seed in 0..40 {
        let request = BoardRequest::new(8, 9, 18).with_deal(Deal::Opening);
        let board = generate::board(&request, seed, &Budget::default()).unwrap();
        let mut game = Game::new(&board);
        while game.status() == GameStatus::Playing {
            let position = game.position().unwrap();
            let click = if let Hint::Safe(steps) = safe_hint(&position) {
                check(&position, &steps);
                lengths.push(steps.len());
                kinds.extend(steps.iter().map(|step| step.kind));
                steps[steps.len() - 1].empty[0]
            } else {
                assert!(ninefold::odds(&position, &Budget::default()).unwrap().certainly_empty().is_empty());
                board.layout().iter().find(|&(cell, mine)| !mine && game.clues()[cell].is_none()).unwrap().0
            };
            game.open(click).unwrap();
        }
    }
    lengths.sort_unstable();
    assert!(lengths[lengths.len() / 2] <= 3, "{lengths:?}");
    assert!(StepKind::ALL.iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn familiar_patterns_are_named() {
    let cases = [
        ("11.", "???", Pattern::OneOne),
        (".12.", "????", Pattern::OneTwo),
        (".121.", "?????", Pattern::OneTwoOne),
        (".1221.", "??????", Pattern::OneTwoTwoOne),
    ];
    for (numbers, wall, pattern) in cases {
        let blank = ".".repeat(wall.len());
        let puzzle = Puzzle::new(Rules::Mines, Grid::from_rows([&blank, numbers]).unwrap()).unwrap();
        let puzzle = puzzle.with_marks(Grid::from_rows([wall, &blank]).unwrap()).unwrap();
        let Hint::Safe(steps) = safe_hint(&puzzle) else { panic!("{numbers}") };
        assert_eq!((steps.len(), steps[0].pattern), (1, Some(pattern)));
        assert!(steps[0].to_string().starts_with(&format!("This is the {} pattern. ", numbers_of(numbers))));
    }
}

#[test]
fn a_pattern_says_when_its_numbers_are_not_those_on_the_grid() {
    let puzzle = Puzzle::new(Rules::Mines, Grid::from_rows(["...", "22.", "..."]).unwrap()).unwrap();
    let puzzle = puzzle.with_marks(Grid::from_rows(["???", "...", "X.."]).unwrap()).unwrap();
    let Hint::Safe(steps) = safe_hint(&puzzle) else { panic!() };
    assert!(steps[0].to_string().starts_with("This is the 1-1 pattern, once known mines are subtracted"));
}

fn numbers_of(row: &str) -> String {
    row.trim_matches('.').chars().map(String::from).collect::<Vec<_>>().join("-")
}
