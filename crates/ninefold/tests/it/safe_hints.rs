//! Hints that lead to a safe click, checked step by step.

use ninefold::generate::{self, BoardRequest, Deal};
use ninefold::report::{self, HintOptions};
use ninefold::{Budget, Game, GameStatus, Grid, Hint, Marks, Pattern, Pos, Puzzle, Rules, Step, StepKind};

use crate::it::common::{Dice, brute_force, plain_count};

fn safe_hint(puzzle: &Puzzle) -> Hint {
    ninefold::hint_for(puzzle, None, &Budget::default()).unwrap()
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
        match ninefold::hint_for(&puzzle, None, &Budget::default()) {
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
        let request = BoardRequest { deal: Deal::Opening, ..BoardRequest::new(8, 9, 18) };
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

/// The steps for a picture in which `?` is covered, `X` a flag and `.` an open cell whose number is left out.
fn hint_on(rows: &[&str]) -> Vec<Step> {
    let symbol = |cell: Pos| rows[cell.row].as_bytes()[cell.col];
    let (height, width) = (rows.len(), rows[0].len());
    let clues =
        Grid::from_fn(height, width, |cell| symbol(cell).is_ascii_digit().then(|| symbol(cell) - b'0'));
    let marks = Grid::from_fn(height, width, |cell| (symbol(cell) != b'?').then(|| symbol(cell) == b'X'));
    let puzzle = Puzzle::new(Rules::Mines, clues).unwrap().with_marks(marks).unwrap();
    let Hint::Safe(steps) = safe_hint(&puzzle) else { panic!("{rows:?}") };
    check(&puzzle, &steps);
    steps
}

#[test]
fn every_pattern_is_named_as_players_name_it() {
    let pictures: [(&str, &[&str]); 9] = [
        ("1-1", &["???", "11."]),
        ("1-2", &["????", ".12."]),
        ("1-2+", &["????", ".14?", "...?"]),
        ("hole", &["???", "?1?", ".1."]),
        ("triangle", &["???", "?1?", "?1.", "..."]),
        ("1-2-1", &["?????", ".121."]),
        ("1-2-2-1", &["??????", ".1221."]),
        ("1-3-1", &["????", ".13?", "..1?", "...?"]),
        ("2-2-2", &["????", ".22?", "..2?", "...?"]),
    ];
    assert_eq!(pictures.map(|(name, _)| name.parse::<Pattern>().unwrap()), Pattern::ALL);
    for (name, rows) in pictures {
        let turned =
            (0..rows[0].len()).map(|col| String::from_iter(rows.iter().rev().map(|row| &row[col..=col])));
        let turned = Vec::from_iter(turned);
        for steps in [hint_on(rows), hint_on(&Vec::from_iter(turned.iter().map(String::as_str)))] {
            assert_eq!((steps.len(), steps[0].pattern.map(Pattern::name)), (1, Some(name)), "{}", steps[0]);
            assert!(steps[0].to_string().starts_with(&format!("This is the {name} pattern. ")));
        }
    }
}

#[test]
fn a_long_pattern_is_told_whole() {
    assert_eq!(
        hint_on(&["???", "121"])[0].to_string(),
        "This is the 1-2-1 pattern. The 2 at r2c2 needs two mines and can share at most one with the 1 at r2c3, or with \
         the 1 at r2c1. It has just one undecided cell beyond each, so r1c1 and r1c3 are mines. That uses up all three \
         numbers, so r1c2 is safe."
    );
    let step = &hint_on(&["??????", ".1221."])[0];
    assert_eq!(
        (step.clues.len(), &step.filled[..], step.empty.len()),
        (4, &[Pos::new(0, 2), Pos::new(0, 3)][..], 4)
    );
}

#[test]
fn a_pattern_says_when_its_numbers_are_not_those_on_the_grid() {
    assert!(
        hint_on(&["???", "22.", "X.."])[0].to_string().starts_with("This is the 1-1 pattern by reduction")
    );
}

#[test]
fn the_mines_that_single_numbers_prove_are_one_short_step() {
    // Only the count shows the far cell to be safe, and that takes every mine.
    let clues = Grid::from_rows([format!(".10{}1..", "1.10".repeat(20))]).unwrap();
    let puzzle = Puzzle::new(Rules::Mines, clues).unwrap().with_total(22);
    let Hint::Safe(steps) = safe_hint(&puzzle) else { panic!() };
    check(&puzzle, &steps);
    assert_eq!((steps.len(), steps[0].kind, steps[0].filled.len()), (2, StepKind::OneClue, 22));
    let words =
        "22 numbers each have only as many undecided cells as they need mines, so those 22 cells are mines.";
    assert_eq!(steps[0].to_string(), words);
}

#[test]
fn any_certain_cell_gets_steps_that_decide_it() {
    let (mut dice, mut kinds) = (Dice::new(5), Vec::new());
    for _ in 0..150 {
        let layout = dice.layout(4, 5, 30);
        let clues = plain_count(&layout, Rules::Mines).map(|clue| clue.filter(|_| dice.chance(50)));
        let puzzle = Puzzle::new(Rules::Mines, clues).unwrap().with_total(layout.total());
        let forced = ninefold::forced(&puzzle, &Budget::default()).unwrap();
        for (cell, &certain) in
            forced.iter().filter(|&(cell, _)| puzzle.known(cell).is_none() && dice.chance(40))
        {
            let options = HintOptions { cell: Some(cell), ..HintOptions::default() };
            let report = report::hint(puzzle.clone(), &options, &Budget::default()).unwrap();
            let mut known = known(&puzzle);
            for step in &report.answer().unwrap().steps {
                let follows = forced_by(&puzzle, &known, step);
                step.filled.iter().chain(&step.empty).for_each(|&cell| known[cell] = follows[cell]);
                kinds.push(step.kind);
            }
            assert_eq!(known[cell], certain, "{cell} {puzzle:?}");
        }
    }
    assert!(StepKind::ALL.iter().all(|kind| kinds.contains(kind)));
}
