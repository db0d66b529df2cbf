//! Verdicts, forced cells, lists, conflicts and corrections, against brute force and a SAT solver.

mod arguments;
pub(crate) mod cases;
mod extremes;
mod large_conflicts;
mod oracle;

use std::collections::HashSet;

use ninefold::generate::{self, PuzzleRequest};
use ninefold::report::Solvability;
use ninefold::{
    Budget, Conflict, Error, Grid, Layout, Level, Pos, Puzzle, Rules, Verdict, corrections, forced,
    solutions, solve,
};

use self::cases::{shared, sparse, stop_after, with_clue};
use self::oracle::Oracle;
use crate::it::common::{Dice, brute_force, corpus, fits, grid_of, plain_count, puzzle_of};

/// The puzzle that has only these parts.
fn only(puzzle: &Puzzle, parts: &Conflict) -> Puzzle {
    let (mut clues, mut marks) = (puzzle.clues().map(|_| None), puzzle.marks().map(|_| None));
    parts.clues.iter().for_each(|&pos| clues[pos] = Some(puzzle.clues()[pos].unwrap()));
    parts.marks.iter().for_each(|&pos| marks[pos] = Some(puzzle.marks()[pos].unwrap()));
    let total = parts.total.then(|| puzzle.total().unwrap());
    Puzzle::new(puzzle.rules(), clues).unwrap().with_marks(marks).unwrap().with_total(total)
}

fn assert_minimal(puzzle: &Puzzle, conflict: &Conflict, solvable: impl Fn(&Puzzle) -> bool) {
    assert!(conflict.minimal && conflict.clues.is_sorted() && conflict.marks.is_sorted());
    assert!(!solvable(&only(puzzle, conflict)), "{conflict:?} can hold in {puzzle:?}");
    for index in 0..conflict.clues.len() + conflict.marks.len() + usize::from(conflict.total) {
        let mut fewer = conflict.clone();
        match index.checked_sub(conflict.clues.len()) {
            None => drop(fewer.clues.remove(index)),
            Some(index) if index < conflict.marks.len() => drop(fewer.marks.remove(index)),
            Some(_) => fewer.total = false,
        }
        assert!(solvable(&only(puzzle, &fewer)), "part {index} of {conflict:?} is spare in {puzzle:?}");
    }
}

/// Checks the verdict against how many solutions there are, and gives the conflict if there are none.
fn assert_verdict(puzzle: &Puzzle, count: usize) -> Option<Conflict> {
    match (solve(puzzle, &Budget::default()), count) {
        (Verdict::Impossible(conflict), 0) => return Some(conflict),
        (Verdict::Unique(layout), 1) => assert!(fits(puzzle, &layout)),
        (Verdict::Multiple(one, other), 2..) => {
            assert!(one != other && fits(puzzle, &one) && fits(puzzle, &other))
        }
        (verdict, _) => panic!("{} with {count} solutions: {puzzle:?}", Solvability::from(&verdict).name()),
    }
    None
}

/// Checks the verdict, the list and the forced cells against `all` the solutions.
fn assert_answers(puzzle: &Puzzle, all: &[Layout]) -> Option<Conflict> {
    let listed: Vec<Layout> = solutions(puzzle, &Budget::default()).map(Result::unwrap).collect();
    assert_eq!(listed.len(), all.len(), "{puzzle:?}");
    assert_eq!(listed.iter().collect::<HashSet<_>>(), all.iter().collect(), "{puzzle:?}");
    match forced(puzzle, &Budget::default()) {
        Ok(marks) => assert_eq!(marks, shared(all), "{puzzle:?}"),
        Err(error) => assert!(matches!(error, Error::Impossible(_)) && all.is_empty(), "{puzzle:?}"),
    }
    assert_verdict(puzzle, all.len())
}

fn assert_corrections(puzzle: &Puzzle, conflict: &Conflict, count: impl Fn(&Puzzle) -> usize) {
    let clues = puzzle.clues().iter().filter(|(_, clue)| clue.is_some());
    let changes = clues.flat_map(|(clue, _)| (0..=9).map(move |value| (clue, value)));
    let counted = changes.map(|(clue, value)| (clue, value, count(&with_clue(puzzle, clue, Some(value)))));
    let expected: Vec<_> =
        counted.filter(|change| change.2 > 0).map(|(clue, value, count)| (clue, value, count == 1)).collect();
    let found = corrections(puzzle, conflict, &Budget::default()).unwrap();
    assert_eq!(
        found.iter().map(|found| (found.clue, found.value, found.unique)).collect::<Vec<_>>(),
        expected,
        "{puzzle:?}"
    );
}

#[test]
fn small_puzzles_agree_with_brute_force() {
    let (mut dice, mut kinds) = (Dice::new(1), [0; 3]);
    for round in 0..3000 {
        let (rows, cols) = [(3, 4), (4, 3), (2, 5), (1, 9), (3, 3)][round % 5];
        let puzzle = dice.puzzle(rows, cols);
        let all = brute_force(&puzzle);
        kinds[all.len().min(2)] += 1;
        if let Some(conflict) = assert_answers(&puzzle, &all) {
            assert_minimal(&puzzle, &conflict, |part| !brute_force(part).is_empty());
            if puzzle.rows() * puzzle.cols() <= 8 {
                assert_corrections(&puzzle, &conflict, |changed| brute_force(changed).len());
            }
        }
    }
    assert!(kinds.iter().all(|&count| count > 300), "{kinds:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_puzzles_get_their_verdicts() {
    let files = [
        "puzzles/janko-mosaic",
        "puzzles/janko-mines",
        "puzzles/sparse",
        "formats/puzzlink",
        "formats/tatham-mosaic",
    ];
    for record in files.iter().flat_map(|file| corpus(&format!("{file}.jsonl"))) {
        let (puzzle, expect) = (puzzle_of(&record), &record["expect"]);
        assert_verdict(&puzzle, if expect["verdict"] == "unique" { 1 } else { 2 });
        if let Some(rows) = expect.get("solution") {
            assert_eq!(solve(&puzzle, &Budget::default()).solution(), Some(&grid_of(rows)), "{record}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_positions_force_the_cells_whose_odds_are_certain() {
    for record in
        ["expert", "hard", "large"].iter().flat_map(|file| corpus(&format!("positions/{file}.jsonl")))
    {
        let found = forced(&puzzle_of(&record), &Budget::default());
        let Some(rows) = record["expect"]["odds"].as_array() else {
            assert!(matches!(found, Err(Error::Impossible(_))), "{}", record["id"]);
            continue;
        };
        let odds = rows.iter().flat_map(|row| row.as_array().unwrap()).map(|odds| odds.as_f64().unwrap());
        let certain: Vec<_> = odds.map(|odds| (odds == 0.0 || odds == 1.0).then_some(odds == 1.0)).collect();
        assert_eq!(found.unwrap().cells(), certain, "{}", record["id"]);
    }
}

fn with_typo(dice: &mut Dice, puzzle: &Puzzle) -> (Puzzle, Pos) {
    let given: Vec<_> = puzzle.clues().iter().filter_map(|(pos, clue)| Some((pos, (*clue)?))).collect();
    let ((pos, value), error) = (given[dice.below(given.len())], 1 + dice.below(2) as u8);
    (with_clue(puzzle, pos, Some(if value > 4 { value - error } else { value + error })), pos)
}

fn oracle_solves(puzzle: &Puzzle) -> bool {
    Oracle::new(puzzle).allows(&[])
}

/// For puzzles too large for the oracle. Solutions need no trust; refutations are tested above.
fn we_solve(puzzle: &Puzzle) -> bool {
    solutions(puzzle, &Budget::default()).next().is_some_and(|layout| fits(puzzle, &layout.unwrap()))
}

/// Checks all answers against the oracle, and tells whether there are no, one or more solutions.
fn assert_like_oracle(puzzle: &Puzzle) -> usize {
    let some = Oracle::new(puzzle).solutions(40);
    if some.len() == 40 {
        assert_verdict(puzzle, 40);
        assert_eq!(forced(puzzle, &Budget::default()).unwrap(), Oracle::new(puzzle).forced(), "{puzzle:?}");
        assert_lists(puzzle, 40);
    } else if let Some(conflict) = assert_answers(puzzle, &some) {
        assert_minimal(puzzle, &conflict, oracle_solves);
    }
    some.len().min(2)
}

fn assert_lists(puzzle: &Puzzle, count: usize) {
    let listed: HashSet<_> = solutions(puzzle, &Budget::default()).take(count).map(Result::unwrap).collect();
    assert!(listed.len() == count && listed.iter().all(|layout| fits(puzzle, layout)), "{puzzle:?}");
}

#[test]
fn middling_puzzles_agree_with_a_sat_solver() {
    let (mut dice, mut kinds) = (Dice::new(2), [0; 3]);
    for round in 0..150 {
        let (side, percent) = (8 + dice.below(9), 35 + dice.below(50));
        let layout = dice.layout(side, 24 - side, 50);
        let mut puzzle = sparse(&mut dice, &layout, Rules::ALL[round % 3], percent);
        if round % 2 == 0 {
            puzzle = with_typo(&mut dice, &puzzle).0;
        }
        kinds[assert_like_oracle(&puzzle)] += 1;
    }
    assert!(kinds.iter().all(|&count| count > 5), "{kinds:?}");
}

#[test]
fn totals_agree_with_a_sat_solver() {
    let (mut dice, mut kinds) = (Dice::new(3), [0; 3]);
    for round in 0..150 {
        let (layout, percent) = (dice.layout(6, 7, 30), 25 + dice.below(50));
        let total = (layout.total() + dice.below(5)).saturating_sub(2);
        kinds[assert_like_oracle(
            &sparse(&mut dice, &layout, Rules::ALL[round % 3], percent).with_total(total),
        )] += 1;
    }
    assert!(kinds.iter().all(|&count| count > 5), "{kinds:?}");
}

/// Pictures so regular that deduction stalls on their full clues, and a random one.
fn regular_pictures(dice: &mut Dice, rows: usize, cols: usize) -> [Layout; 5] {
    let noise = dice.layout(rows, cols, 50);
    let patterns: [&dyn Fn(Pos) -> bool; 5] = [
        &|pos| (pos.row + pos.col) % 2 == 0,
        &|pos| (pos.row + pos.col) % 3 == 0,
        &|pos| if pos.row % 3 == 2 { noise[pos] } else { (pos.row % 3 == 0) != noise[Pos::new(0, pos.col)] },
        &|pos| if pos.row % 3 == 2 || pos.col % 3 == 2 { noise[pos] } else { pos.row % 3 == pos.col % 3 },
        &|pos| noise[pos],
    ];
    patterns.map(|pattern| Grid::from_fn(rows, cols, pattern))
}

#[test]
fn fully_clued_mosaics_of_every_shape_agree_with_a_sat_solver() {
    let mut dice = Dice::new(4);
    for (rows, cols) in (1..=8).flat_map(|rows| (1..=8).map(move |cols| (rows, cols))) {
        for layout in regular_pictures(&mut dice, rows, cols) {
            let puzzle = sparse(&mut dice, &layout, Rules::Mosaic, 100);
            assert_like_oracle(&puzzle);
            assert_like_oracle(&with_typo(&mut dice, &puzzle).0);
            let marks = layout.map(|&cell| dice.chance(6).then(|| cell != dice.chance(40)));
            let total = (rows * cols < 26).then(|| layout.total() + dice.below(3) / 2);
            assert_like_oracle(&puzzle.with_marks(marks).unwrap().with_total(total));
        }
    }
}

#[test]
fn large_fully_clued_mosaics_are_solved() {
    let mut dice = Dice::new(5);
    for (rows, cols) in [(199, 199), (200, 200), (200, 198), (2, 5000)] {
        for layout in regular_pictures(&mut dice, rows, cols) {
            let puzzle = sparse(&mut dice, &layout, Rules::Mosaic, 100).with_total(layout.total());
            match solve(&puzzle, &Budget::default()) {
                Verdict::Unique(found) => assert_eq!(found, layout),
                Verdict::Multiple(one, other) => {
                    assert!(rows % 3 == 2 && one != other && fits(&puzzle, &other))
                }
                verdict => panic!("{} at {rows}×{cols}", Solvability::from(&verdict).name()),
            }
            assert!(!we_solve(&puzzle.with_total(layout.total() + 1)));
        }
    }
}

#[test]
fn a_typo_in_a_large_puzzle_is_found_and_corrected() {
    let (mut dice, mut found) = (Dice::new(6), 0);
    for round in 0..18 {
        let [checkered, .., random] = regular_pictures(&mut dice, 70, 71);
        let (layout, percent) = [(&random, 100), (&random, 70), (&checkered, 100)][round / 3 % 3];
        let puzzle = sparse(&mut dice, layout, Rules::ALL[round % 3], percent);
        let (wrong, clue) = with_typo(&mut dice, &puzzle);
        let Verdict::Impossible(conflict) = solve(&wrong, &Budget::default()) else { continue };
        found += 1;
        assert_minimal(&wrong, &conflict, oracle_solves);
        let changes = corrections(&wrong, &conflict, &Budget::default()).unwrap();
        assert!(
            changes.iter().any(|change| (change.clue, Some(change.value)) == (clue, puzzle.clues()[clue]))
        );
        for change in changes {
            assert_verdict(
                &with_clue(&wrong, change.clue, Some(change.value)),
                if change.unique { 1 } else { 2 },
            );
        }
    }
    assert!(found > 12, "{found}");
}

#[test]
fn corrections_in_windows_miss_none() {
    let (mut dice, mut found) = (Dice::new(7), 0);
    for round in 0..30 {
        let layout = dice.layout(5, 30, 40);
        let total = (round % 2 == 0).then(|| layout.total());
        let puzzle = sparse(&mut dice, &layout, Rules::ALL[round % 3], 65).with_total(total);
        let wrong = with_typo(&mut dice, &puzzle).0;
        if let Verdict::Impossible(conflict) = solve(&wrong, &Budget::default()) {
            found += 1;
            assert_corrections(&wrong, &conflict, |changed| {
                solutions(changed, &Budget::default()).take(2).count()
            });
        }
    }
    assert!(found > 10, "{found}");
}

#[test]
fn large_sparse_puzzles_meet_their_totals() {
    let mut dice = Dice::new(8);
    for percent in [15, 30, 45, 60] {
        let layout = dice.layout(60, 60, 45);
        let loose = sparse(&mut dice, &layout, Rules::Mosaic, percent);
        let puzzle = loose.clone().with_total(layout.total());
        assert_lists(&puzzle, 100);
        let known = forced(&puzzle, &Budget::default()).unwrap();
        assert!(fits(&loose.clone().with_marks(known.clone()).unwrap(), &layout));
        // The open cells of a sample really can go both ways.
        for (pos, _) in known.iter().filter(|(_, cell)| cell.is_none()).step_by(499) {
            let marks = Grid::from_fn(60, 60, |cell| (cell == pos).then(|| !layout[pos]));
            assert!(we_solve(&puzzle.clone().with_marks(marks).unwrap()), "{pos}");
        }
        let far = loose.with_total(layout.total() / 5);
        assert_minimal(&far, &assert_verdict(&far, 0).unwrap(), we_solve);
    }
}

#[test]
fn a_total_is_counted_over_many_independent_parts() {
    // Each `.1.1.` holds one mine or two, each `.1.1.1.` exactly two, and an unclued row any number.
    let parts = |text: &str, spare_rows: usize| {
        let row = text.repeat(60);
        let rows = [row.clone()].into_iter().chain(vec![".".repeat(row.len()); 1 + spare_rows]);
        let clues = Grid::from_rows(rows).unwrap();
        let marks = Grid::from_fn(clues.rows(), clues.cols(), |pos| (pos.row == 1).then_some(false));
        Puzzle::new(Rules::Mines, clues).unwrap().with_marks(marks).unwrap()
    };
    for (puzzle, least, most) in [(parts(".1.1.", 0), 60, 120), (parts(".1.1.", 20), 60, 6120)] {
        for total in [least, most] {
            let puzzle = puzzle.clone().with_total(total);
            assert_verdict(&puzzle, 1);
            assert!(forced(&puzzle, &Budget::default()).unwrap().cells().iter().all(Option::is_some));
        }
        assert_lists(&puzzle.clone().with_total(least + 1), 60);
        for total in [least - 1, most + 1] {
            let puzzle = puzzle.clone().with_total(total);
            let conflict = assert_verdict(&puzzle, 0).unwrap();
            assert!(conflict.total);
            assert_minimal(&puzzle, &conflict, we_solve);
        }
    }
    let even = parts(".1.1.1.", 0);
    assert!(we_solve(&even.clone().with_total(120)) && !we_solve(&even.with_total(121)));
}

#[test]
fn the_least_total_of_a_wide_lattice_is_found_and_proved() {
    // No cell touches over four clues, so a layout whose mines all touch four has the fewest.
    let mut dice = Dice::new(10);
    let inner = |at: usize| at.is_multiple_of(2) && (1..30).contains(&at);
    let layout = Grid::from_fn(31, 31, |pos| inner(pos.row) && inner(pos.col) && dice.chance(50));
    let counted = plain_count(&layout, Rules::Mines);
    let clues = Grid::from_fn(31, 31, |pos| counted[pos].filter(|_| pos.row % 2 == 1 && pos.col % 2 == 1));
    let puzzle = Puzzle::new(Rules::Mines, clues).unwrap();
    // On those cells alone, each clue in turn decides one more.
    assert_eq!(
        solve(&puzzle.clone().with_total(layout.total()), &Budget::default()),
        Verdict::Unique(layout.clone())
    );
    assert_lists(&puzzle.clone().with_total(layout.total() + 2), 20);
    let short = puzzle.with_total(layout.total() - 1);
    assert_minimal(&short, &assert_verdict(&short, 0).unwrap(), we_solve);
}

#[test]
fn a_spent_budget_gives_no_guess() {
    let mut dice = Dice::new(9);
    let layout = dice.layout(40, 40, 50);
    let loose = sparse(&mut dice, &layout, Rules::Mosaic, 50);
    let full = sparse(&mut dice, &layout, Rules::Mosaic, 100);
    let mut seen = HashSet::new();
    for puzzle in [loose.clone().with_total(layout.total()), loose, with_typo(&mut dice, &full).0] {
        let truth = solve(&puzzle, &Budget::default());
        for allowed in 0..60 {
            let stop = stop_after(allowed);
            match solve(&puzzle, &Budget::default().with_stop(&stop)) {
                Verdict::Unknown(found, ninefold::ErrorKind::Stopped) => {
                    assert!(found.is_none_or(|found| fits(&puzzle, &found)));
                    seen.insert("unknown");
                }
                Verdict::Impossible(conflict) if !conflict.minimal => {
                    assert!(!we_solve(&only(&puzzle, &conflict)));
                    seen.insert("not minimal");
                }
                verdict => assert_eq!(verdict, truth),
            }
        }
        let (stopped, cramped) = (Budget::default().with_stop(&|| true), Budget::default().with_memory(1000));
        assert!(matches!(solutions(&puzzle, &stopped).collect::<Vec<_>>()[..], [Err(Error::Stopped)]));
        assert!(matches!(forced(&puzzle, &cramped), Err(Error::OutOfMemory)));
        assert_eq!(solve(&puzzle, &cramped), Verdict::Unknown(None, ninefold::ErrorKind::OutOfMemory));
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn a_conflict_too_large_to_read_is_given_up_without_a_stop_signal() {
    let request = PuzzleRequest::new(Rules::Mines, 100, 100).with_level(Level::Advanced);
    let made = generate::puzzle(&request, 2, &Budget::default()).unwrap();
    let puzzle = made.puzzle.with_total(made.solution.total() - 60);
    let conflict = assert_verdict(&puzzle, 0).unwrap();
    assert!(conflict.total && !conflict.minimal && !we_solve(&only(&puzzle, &conflict)));
    // Nor are corrections looked for in such a conflict.
    let report =
        ninefold::report::Outcome::<()>::of_error(puzzle, Error::Impossible(conflict), &Budget::default());
    assert!(
        matches!(report, Ok(ninefold::report::Outcome::Impossible(found)) if found.corrections.is_none())
    );
}

#[test]
fn partly_clued_pictures_of_period_three_are_solved() {
    let mut dice = Dice::new(12);
    for tile in [0b100_010_001, 0b001_001_001, 0b011_010_101] {
        let layout = Grid::from_fn(100, 100, |pos| tile >> (pos.row % 3 * 3 + pos.col % 3) & 1 == 1);
        let puzzle = sparse(&mut dice, &layout, Rules::Mosaic, 70);
        let verdict = solve(&puzzle, &Budget::default().with_stop(&stop_after(5000)));
        assert!(verdict.solution().is_some_and(|found| fits(&puzzle, found)), "{tile:b}");
    }
}

#[test]
fn a_hard_cell_does_not_hold_up_a_second_solution() {
    let layout = Grid::from_fn(60, 60, |pos| (pos.row + pos.col) % 3 == 0);
    for seed in 0..3 {
        let puzzle = sparse(&mut Dice::new(seed), &layout, Rules::Mosaic, 88);
        let verdict = solve(&puzzle, &Budget::default().with_stop(&stop_after(40_000)));
        let Verdict::Multiple(one, other) = verdict else {
            panic!("{} from seed {seed}", Solvability::from(&verdict).name())
        };
        assert!(one != other && fits(&puzzle, &one) && fits(&puzzle, &other));
    }
}
