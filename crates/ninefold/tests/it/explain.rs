//! Explanations, hints and played boards, replayed by a plain player.

mod numbers;
pub(crate) mod player;

use std::collections::BTreeSet;

use ninefold::report::Solvability;
use ninefold::{
    Board, Budget, Error, Grid, Hint, Level, Marks, Pos, Puzzle, Rules, Step, StepKind, Verdict, explain,
    forced, hint, play,
};

use self::player::{EXPERT_BOUND, consequences, fact, given, grade, simplest};
use crate::it::common::{Dice, brute_force, corpus, fits, grid_of, plain_clue, plain_count, puzzle_of};
use crate::it::search::cases::{shared, sparse, stop_after};

fn puzzle(rules: Rules, clues: &[&str]) -> Puzzle {
    Puzzle::new(rules, Grid::from_rows(clues).unwrap()).unwrap()
}

fn marked(puzzle: &Puzzle, marks: &[&str]) -> Puzzle {
    puzzle.clone().with_marks(Grid::from_rows(marks).unwrap()).unwrap()
}

/// Checks that a step follows from what it cites and `known`, and needs all that it cites. Then takes it.
fn take(puzzle: &Puzzle, known: &mut Marks, step: &Step) {
    let sources = step.clues.iter().copied().map(Some).chain(step.total.then_some(None));
    let facts: Vec<_> = sources.map(|source| fact(puzzle, known, source)).collect();
    let claims =
        step.filled.iter().map(|&cell| (cell, true)).chain(step.empty.iter().map(|&cell| (cell, false)));
    let holds_without = |dropped: usize| {
        let kept = facts.iter().enumerate().filter(|&(index, _)| index != dropped).map(|(_, fact)| fact);
        let follows = consequences(&kept.collect::<Vec<_>>());
        claims.clone().all(|(cell, filled)| follows.get(&cell) == Some(&filled))
    };
    assert!(holds_without(usize::MAX), "unsound: {step}\n{puzzle:?}");
    assert!(!(0..facts.len()).any(holds_without), "a clue to spare: {step}\n{puzzle:?}");
    let kind = match (step.clues.len(), step.total) {
        (1, false) => StepKind::OneClue,
        (2, false) => StepKind::TwoClues,
        (0 | 1, true) => StepKind::Total,
        _ => StepKind::Cases,
    };
    assert_eq!(step.kind, kind);
    assert!([&step.clues, &step.filled, &step.empty].iter().all(|places| places.is_sorted()), "{step:?}");
    assert_readable(puzzle, step);
    numbers::assert_countable(puzzle, known, step);
    claims.for_each(|(cell, filled)| assert_eq!(known[cell].replace(filled), None, "{step}"));
}

fn assert_readable(puzzle: &Puzzle, step: &Step) {
    let text = step.to_string();
    assert!(text.starts_with(|first: char| !first.is_lowercase()) && text.ends_with('.'), "{text}");
    assert!(
        text.len() < 12_000
            && text
                .lines()
                .all(|line| ["  ", " -", " .", "no more"].iter().all(|slip| !line.trim().contains(slip))),
        "{text}"
    );
    let foreign: &[&str] =
        if puzzle.rules() == Rules::Mines { &["filled", "empty"] } else { &["mine", "safe"] };
    assert!(foreign.iter().all(|word| !text.contains(word)), "{text}");
    for &clue in step.clues.iter().filter(|_| step.clues.len() < 12) {
        assert!(text.contains(&format!("he {} at {clue}", puzzle.clues()[clue].unwrap())), "{text}");
    }
}

/// What the steps make known. With `strict`, each must also be as simple as any on offer.
pub(crate) fn replay(puzzle: &Puzzle, steps: &[Step], strict: bool) -> Marks {
    let mut known = given(puzzle);
    for step in steps {
        if strict {
            assert_simplest(puzzle, &known, step);
        }
        take(puzzle, &mut known, step);
    }
    known
}

fn assert_simplest(puzzle: &Puzzle, known: &Marks, step: &Step) {
    let fewer = match step.clues.len() + usize::from(step.total) {
        3.. if step.total => EXPERT_BOUND,
        size => (size - 1).min(EXPERT_BOUND),
    };
    assert_eq!(simplest(puzzle, known, fewer), None, "there was a simpler step than: {step}\n{puzzle:?}");
}

#[test]
fn small_puzzles_are_explained_as_far_as_brute_force_goes() {
    let mut dice = Dice::new(1);
    for _ in 0..1500 {
        let puzzle = dice.puzzle(3, 4);
        let (explanation, all) = (explain(&puzzle, &Budget::default()), brute_force(&puzzle));
        assert_eq!(
            Solvability::from(&explanation.verdict).name(),
            ["impossible", "unique", "multiple"][all.len().min(2)]
        );
        assert_eq!(explanation.level, (all.len() == 1).then(|| grade(&puzzle)), "{puzzle:?}");
        if all.is_empty() {
            assert_eq!(explanation.steps, []);
        } else {
            assert!(all.contains(explanation.verdict.solution().unwrap()));
            assert_eq!(replay(&puzzle, &explanation.steps, true), shared(&all), "{puzzle:?}");
            assert_eq!(explanation.known, shared(&all));
        }
    }
}

/// About half the clues of a half-filled grid, which is where case arguments abound.
fn half_clued(dice: &mut Dice, side: usize) -> Puzzle {
    let (rules, layout) = (Rules::ALL[dice.below(3)], dice.layout(side, side, 45));
    let kept = 40 + dice.below(25);
    sparse(dice, &layout, rules, kept).with_total(dice.chance(40).then(|| layout.total()))
}

#[test]
fn case_arguments_are_sound_and_cite_the_fewest_clues() {
    let (mut dice, mut sizes, mut with_total) = (Dice::new(2), BTreeSet::new(), 0);
    for round in 0..400 {
        let puzzle = half_clued(&mut dice, 5 + round % 5);
        let explanation = explain(&puzzle, &Budget::default());
        let known = replay(&puzzle, &explanation.steps, puzzle.rows() <= 6);
        assert_eq!(known, forced(&puzzle, &Budget::default()).unwrap());
        let hardest = ninefold::Step::hardest(&explanation.steps)
            .map(|step| step.clues.len() + usize::from(step.total));
        assert_eq!(
            hardest,
            explanation.steps.iter().map(|step| step.clues.len() + usize::from(step.total)).max()
        );
        sizes.extend(hardest);
        with_total +=
            explanation.steps.iter().filter(|step| step.kind == StepKind::Cases && step.total).count();
    }
    assert!((1..=9).all(|size| sizes.contains(&size)) && with_total > 10, "{sizes:?} {with_total}");
}

/// Those records of the corpus, of which there must be some.
fn chosen(files: &[&str], is_chosen: fn(&serde_json::Value) -> bool) -> Vec<serde_json::Value> {
    let records: Vec<_> = files.iter().copied().flat_map(corpus).filter(is_chosen).collect();
    assert!(!records.is_empty(), "{files:?}");
    records
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_puzzles_get_their_levels() {
    for record in ["puzzles/janko-mosaic.jsonl", "puzzles/janko-mines.jsonl"].into_iter().flat_map(corpus) {
        let puzzle = puzzle_of(&record);
        let explanation = explain(&puzzle, &Budget::default());
        let level =
            record["expect"]["level"].as_str().map_or_else(|| grade(&puzzle), |name| name.parse().unwrap());
        assert_eq!(explanation.level, Some(level), "{}", record["id"]);
        assert_eq!(replay(&puzzle, &explanation.steps, false), grid_of(&record["expect"]["solution"]));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_of_fully_clued_noise_is_explained_in_short_steps() {
    for record in chosen(&["puzzles/sparse.jsonl"], |record| record["expect"]["verdict"] == "unique") {
        let puzzle = puzzle_of(&record);
        let explanation = explain(&puzzle, &Budget::default());
        assert!(!replay(&puzzle, &explanation.steps, false).cells().contains(&None));
    }
}

#[test]
fn an_explanation_cut_short_keeps_its_steps() {
    let mut dice = Dice::new(3);
    let layout = dice.layout(24, 24, 50);
    let puzzle = sparse(&mut dice, &layout, Rules::Mosaic, 60);
    let whole = explain(&puzzle, &Budget::default());
    let mut lengths = BTreeSet::new();
    for allowed in (0..).map(|power| (1 << power) - 1) {
        let stop = stop_after(allowed);
        let part = explain(&puzzle, &Budget::default().with_stop(&stop));
        if part == whole {
            break;
        }
        assert!(matches!(part.verdict, Verdict::Unknown(..)) && part.level.is_none());
        assert!(whole.steps.starts_with(&part.steps));
        assert_eq!(replay(&puzzle, &part.steps, false), part.known);
        lengths.insert(part.steps.len());
    }
    assert!(lengths.len() > 1);
    assert!(matches!(hint(&puzzle, &Budget::default().with_stop(&|| true)), Err(Error::Stopped)));
}

#[test]
fn hints_agree_with_brute_force() {
    let (mut dice, mut seen) = (Dice::new(4), BTreeSet::new());
    for _ in 0..2500 {
        let puzzle = dice.puzzle(3, 4);
        let with_marks = |keep: &dyn Fn(Pos) -> bool| {
            let marks =
                Grid::from_fn(puzzle.rows(), puzzle.cols(), |pos| puzzle.marks()[pos].filter(|_| keep(pos)));
            brute_force(&puzzle.clone().with_marks(marks).unwrap())
        };
        let all = brute_force(&puzzle);
        seen.insert(match hint(&puzzle, &Budget::default()) {
            Err(error) => {
                assert!(matches!(error, Error::Impossible(conflict) if conflict.marks.is_empty()));
                assert_eq!(with_marks(&|_| false), []);
                "impossible"
            }
            Ok(Hint::WrongMarks(wrong)) => {
                assert_eq!(with_marks(&|pos| wrong.contains(&pos)), []);
                let unmarked = with_marks(&|_| false);
                assert!(!unmarked.is_empty());
                if let [solution] = &unmarked[..] {
                    assert_eq!(with_marks(&|pos| !wrong.contains(&pos)), unmarked);
                    assert!(wrong.iter().all(|&pos| puzzle.marks()[pos] == Some(!solution[pos])));
                }
                ["wrong", "wrong together"][usize::from(unmarked.len() > 1)]
            }
            Ok(Hint::Step(step)) => {
                assert!(!all.is_empty());
                replay(&puzzle, &[step], true);
                "step"
            }
            Ok(other) => {
                assert_eq!(shared(&all), given(&puzzle));
                assert_eq!(other, if all.len() == 1 { Hint::Solved } else { Hint::Guess });
                ["guess", "solved"][usize::from(all.len() == 1)]
            }
        });
    }
    assert_eq!(seen.len(), 6, "{seen:?}");
}

#[test]
fn a_flag_that_the_clues_force_is_not_blamed() {
    let clues = puzzle(Rules::Mines, &["001.2..", "00112..", "11001..", ".2112..", "......."]).with_total(7);
    let flagged = marked(&clues, &["???X???", "?????X?", "?????X?", "???????", "???????"]);
    assert_eq!(hint(&flagged, &Budget::default()).unwrap(), Hint::WrongMarks(vec![Pos::new(2, 5)]));
}

#[test]
fn a_hole_is_not_blamed_for_a_wrong_flag() {
    let holed = marked(&puzzle(Rules::Mines, &[".1.", "...", "0.."]), &[".?.", "X??", "???"]);
    assert_eq!(hint(&holed, &Budget::default()).unwrap(), Hint::WrongMarks(vec![Pos::new(1, 0)]));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_positions_are_explained_up_to_their_certain_cells() {
    let files = ["positions/expert.jsonl", "positions/large.jsonl", "positions/hard.jsonl"];
    for record in chosen(&files, |record| record["expect"]["odds"].is_array()) {
        let (position, odds) = (puzzle_of(&record), &record["expect"]["odds"]);
        let certain = Grid::from_fn(position.rows(), position.cols(), |pos| {
            let chance = odds[pos.row][pos.col].as_f64().unwrap();
            (chance == 0.0 || chance == 1.0).then_some(chance == 1.0)
        });
        assert_eq!(replay(&position, &explain(&position, &Budget::default()).steps, false), certain);
        match hint(&position, &Budget::default()).unwrap() {
            Hint::Step(step) => take(&position, &mut given(&position), &step),
            other => assert_eq!((other, given(&position)), (Hint::Guess, certain), "{}", record["id"]),
        }
    }
}

/// Replays a game, showing the steps only the cells opened so far. Gives whether it was cleared.
fn assert_played(board: &Board, strict: bool) -> (bool, Level) {
    let (layout, game) = (board.layout(), play(board, &Budget::default()).unwrap());
    let (mut shown, mut known) = (layout.map(|_| None), layout.map(|_| None));
    let (mut safe, mut hardest) = (vec![board.start()], 0);
    for step in game.steps.iter().map(Some).chain([None]) {
        while let Some(cell) = safe.pop() {
            known[cell] = Some(false);
            if shown[cell].replace(plain_clue(layout, Rules::Mines, cell).unwrap()).is_none()
                && shown[cell] == Some(0)
            {
                safe.extend(game.position.cells_around(cell));
            }
        }
        let Some(step) = step else { break };
        let position = Puzzle::new(Rules::Mines, shown.clone()).unwrap().with_total(layout.total());
        if strict {
            assert_simplest(&position, &known, step);
        }
        take(&position, &mut known, step);
        safe.extend(&step.empty);
        hardest = hardest.max(step.clues.len() + usize::from(step.total));
    }
    assert_eq!((game.position.clues(), given(&game.position)), (&shown, known.clone()));
    assert!(fits(&game.position, layout) && game.position.total().is_some());
    assert_eq!(game.cleared, shown == plain_count(layout, Rules::Mines));
    assert!(game.cleared || forced(&game.position, &Budget::default()).unwrap() == known);
    assert_eq!(game.level, Level::ALL[hardest.clamp(1, 3) - 1]);
    (game.cleared, game.level)
}

#[test]
fn boards_are_played_until_cleared_or_a_guess_is_forced() {
    let (mut dice, mut endings) = (Dice::new(5), BTreeSet::new());
    for _ in 0..500 {
        let (rows, cols) = (1 + dice.below(10), 1 + dice.below(10));
        let start = Pos::new(dice.below(rows), dice.below(cols));
        let opening = |pos: Pos| pos.row.abs_diff(start.row) <= 1 && pos.col.abs_diff(start.col) <= 1;
        let layout = Grid::from_fn(rows, cols, |pos| !opening(pos) && dice.chance(24));
        endings.insert(assert_played(&Board::new(layout, start).unwrap(), true));
    }
    assert_eq!(endings.len(), 6, "{endings:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_boards_reported_as_unfair_need_no_guess() {
    for record in chosen(&["formats/tatham-mines.jsonl"], |record| record.get("reported").is_some()) {
        let start = [0, 1].map(|axis| record["start"][axis].as_u64().unwrap() as usize);
        let board = Board::new(grid_of(&record["solution"]), Pos::new(start[0], start[1])).unwrap();
        assert!(assert_played(&board, false).0);
    }
}

#[test]
fn each_kind_of_step_reads_as_a_player_would_say_it() {
    let told = |rules, clues: &[&str], total: Option<usize>| match hint(
        &puzzle(rules, clues).with_total(total),
        &Budget::default(),
    ) {
        Ok(Hint::Step(step)) => format!("{}: {step}", step.kind),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        told(Rules::Mosaic, &["...", ".0.", "..."], None),
        "one-clue: The 0 at r2c2 has no filled cells, so its nine undecided cells are empty."
    );
    assert_eq!(
        told(Rules::Framed, &["1..", "...", "..."], None),
        "one-clue: The 1 at r1c1 needs one filled cell and has only one undecided cell, so r1c1 is filled."
    );
    assert_eq!(
        told(Rules::Mosaic, &["....", ".63.", "...."], None),
        "two-clues: The 6 at r2c2 needs six filled cells, and the cells it shares with the 3 at r2c3 can \
         hold at most three. It has just three other undecided cells, so r1c1, r2c1 and r3c1 are filled. \
         That uses up the 3, so r1c4, r2c4 and r3c4 are empty."
    );
    assert_eq!(
        told(Rules::Mines, &["...", "11."], None),
        "two-clues: The 1 at r2c1 needs one mine, which must lie in cells shared with the 1 at r2c2. That \
         uses up the 1 at r2c2, so r1c3 and r2c3 are safe."
    );
    assert_eq!(
        told(Rules::Mines, &[".1.."], Some(1)),
        "total: The 1 at r1c2 needs one mine, and only one mine is left to find, so r1c4 is safe."
    );
    assert_eq!(
        told(Rules::Mines, &[".1.."], Some(2)),
        "total: Two mines are left to find, and the 1 at r1c2 needs one mine. That leaves one for only one \
         undecided cell elsewhere, so r1c4 is a mine."
    );
    assert_eq!(
        told(Rules::Mines, &[".1..1.."], Some(2)),
        "cases: The 1 at r1c2 needs one mine and the 1 at r1c5 needs one mine.\n\
         Those clues together need two mines, and only two mines are left to find, so r1c7 is safe."
    );
    assert_eq!(
        told(Rules::Mines, &[".......", ".1.4.1.", "......."], None),
        "cases: The 1 at r2c2 needs one mine and the 1 at r2c6 needs one mine: two in all.\n\
         The 4 at r2c4 needs four mines, and the cells it shares with the 1 at r2c2 and the 1 at \
         r2c6 can hold at most two. It has just two other undecided cells, so r1c4 and r3c4 are mines. \
         That uses up the 1 at r2c2 and the 1 at r2c6, so r1c1, r1c2, r1c6, r1c7, r2c1, r2c7, r3c1, r3c2, \
         r3c6 and r3c7 are safe."
    );
    assert_eq!(
        told(Rules::Mines, &["1.1", "...", ".1."], None),
        "cases: Suppose r2c1 is a mine.\n\
         Then the 1 at r1c1 already touches its mine, so r1c2 and r2c2 are safe.\n\
         The 1 at r3c2 already touches its mine, so r2c3, r3c1 and r3c3 are safe.\n\
         But now the 1 at r1c3 needs one mine and has no undecided cell.\n\
         So r2c1 is safe."
    );
}
