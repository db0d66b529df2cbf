//! Reviews, held against every layout that fits.

use std::collections::BTreeMap;
use std::time::Duration;

use ninefold::format::Record;
use ninefold::generate::{self, BoardRequest, Deal};
use ninefold::report::{self, Answer, ClickKind, Loss, Review, Shortfall};
use ninefold::{Act, Action, Board, Budget, Effort, Game, GameStatus, Layout, Pattern, Pos, Took};

use crate::it::common::{Dice, brute_force, corpus_path};
use crate::it::game::small_board;
use crate::it::guess::PlainTree;

fn reviewed(game: &Game, budget: &Budget) -> Review {
    report::review(&game.into(), Effort::Normal, budget).unwrap().answer().unwrap().clone()
}

fn played(rows: &[&str], clicks: &[(usize, usize)]) -> Game {
    let mut game = Game::covered(&Layout::from_rows(rows).unwrap());
    clicks.iter().for_each(|&(row, col)| _ = game.open(Pos::new(row, col)).unwrap());
    game
}

/// Whether no safe click tells anything of a guess, and no click wins more.
fn is_unavoidable(tree: &mut PlainTree, guess: Pos) -> bool {
    let best = tree.cells.clone().into_iter().map(|cell| tree.chances(cell)[1]).fold(0.0, f64::max);
    !tree.is_informed(guess) && tree.chances(guess)[1] == best
}

#[test]
fn a_guess_beside_safe_cells_is_forced_just_if_the_game_tree_says_so() {
    let (mut dice, mut seen) = (Dice::new(7), BTreeMap::<_, usize>::new());
    for _ in 0..900 {
        let (rows, cols) = (2 + dice.below(3), 4 + dice.below(5));
        let layout = dice.layout(rows, cols, 28);
        let mut game = Game::covered(&layout);
        let covered = |game: &Game| game.clues().cells().iter().filter(|clue| clue.is_none()).count();
        while covered(&game) > 11.min(layout.total() + 4) && covered(&game) > layout.total() {
            let cell = Pos::new(dice.below(rows), dice.below(cols));
            if !layout[cell] {
                game.open(cell).unwrap();
            }
        }
        if game.status() != GameStatus::Playing || game.start().is_none() || covered(&game) > 11 {
            continue;
        }
        let mut tree = PlainTree::new(&game.position().unwrap());
        let odds: Vec<_> = tree.cells.clone().into_iter().map(|cell| (cell, tree.chances(cell)[0])).collect();
        let has_safe = odds.iter().any(|&(_, safety)| safety == 1.0);
        for &(cell, safety) in odds.iter().filter(|&&(_, safety)| has_safe && safety.fract() != 0.0) {
            // Most guesses are plainly needless, and a review takes far longer than the tree.
            let (is_informed, is_forced) = (tree.is_informed(cell), is_unavoidable(&mut tree, cell));
            if is_informed && dice.chance(90) {
                continue;
            }
            game.open(cell).unwrap();
            let review = report::review(&(&game).into(), Effort::Quick, &Budget::default()).unwrap();
            let (review, loss) =
                (review.answer().unwrap(), if is_forced { Loss::Luck } else { Loss::Mistake });
            let last = review.moves.last().unwrap();
            assert_eq!(last.kind == ClickKind::ForcedGuess, is_forced, "{cell} {:?}", game.position());
            assert_eq!(review.loss, layout[cell].then_some(loss));
            assert_eq!(last.text.contains("50/50"), is_forced && safety == 0.5, "{}", last.text);
            *seen.entry((is_informed, is_forced, safety == 0.5)).or_default() += 1;
            game.undo();
        }
    }
    assert!(seen.len() == 6 && seen.values().all(|&count| count >= 2), "{seen:?}");
}

#[test]
fn a_fifty_fifty_is_forced_however_much_of_the_board_is_left() {
    // The dots are opened, and then the guess at `!`. Beyond the corner lie 1,000 covered cells and more.
    let kind = |corner: &[&str]| {
        let symbol = |cell: Pos| corner.get(cell.row).and_then(|row| row.chars().nth(cell.col));
        let is_far_mine = |cell: Pos| (cell.row * 7 + cell.col * 3).is_multiple_of(5);
        let layout = Layout::from_fn(40, 40, |cell| symbol(cell).map_or(is_far_mine(cell), |at| at == 'X'));
        let mut game = Game::covered(&layout);
        for wanted in ['.', '!'] {
            let cells = layout.iter().filter(|&(cell, _)| symbol(cell) == Some(wanted));
            cells.for_each(|(cell, _)| _ = game.open(cell).unwrap());
        }
        let last = reviewed(&game, &Budget::default()).moves.pop().unwrap();
        assert!(symbol(last.click) == Some('!') && (last.safety - 0.5).abs() < 1e-9, "{}", last.text);
        game.undo();
        assert!(
            !ninefold::odds(&game.position().unwrap(), &Budget::default())
                .unwrap()
                .certainly_empty()
                .is_empty()
        );
        last.kind
    };
    // A pair and a box that are sealed off.
    assert_eq!(kind(&["X....", "!....", "XX...", ".....", "....?"]), ClickKind::ForcedGuess);
    assert_eq!(kind(&["..X!..", "..?X..", ".X..X.", "......", "......", ".....?"]), ClickKind::ForcedGuess);
    // A pair whose far side joins the rest of the board, by cells that count the same either way.
    assert_eq!(kind(&["...X??", "...!??", "..XXX?", "......", ".....?"]), ClickKind::ForcedGuess);
    // These only look sealed: a covered cell counts one of the pair and not the other.
    assert_eq!(kind(&["...X??", "...!??", "..XX??", ".....X", ".....?"]), ClickKind::NeedlessGuess);
    assert_eq!(kind(&["X....", "!....", "?X...", ".....", "....?"]), ClickKind::NeedlessGuess);
}

#[test]
fn every_click_is_judged_as_brute_force_judges_it() {
    let (mut dice, mut seen) = (Dice::new(4), Vec::new());
    for _ in 0..500 {
        let board = small_board(&mut dice, 4);
        let layout = board.layout();
        if layout.cells().len() > 12 {
            continue;
        }
        let (mut game, mut positions) = (Game::new(&board), Vec::new());
        while game.status() == GameStatus::Playing {
            let click = Pos::new(dice.below(layout.rows()), dice.below(layout.cols()));
            if game.clues()[click].is_none() && (!layout[click] || dice.chance(30)) {
                positions.push(game.position().unwrap());
                game.open(click).unwrap();
            }
        }
        let review = reviewed(&game, &Budget::default());
        assert_eq!(
            (review.moves.len(), review.loss.is_none()),
            (positions.len(), game.status() == GameStatus::Won)
        );
        for (judged, position) in review.moves.iter().zip(&positions) {
            let layouts = brute_force(position);
            let safety =
                |cell| layouts.iter().filter(|layout| !layout[cell]).count() as f64 / layouts.len() as f64;
            let is_safe = |cell| position.clues()[cell].is_none() && safety(cell) == 1.0;
            let has_safe = layout.iter().any(|(cell, _)| is_safe(cell));
            let kind = match safety(judged.click) {
                1.0 => ClickKind::Safe,
                0.0 => ClickKind::CertainMine,
                _ if has_safe && !is_unavoidable(&mut PlainTree::new(position), judged.click) => {
                    ClickKind::NeedlessGuess
                }
                _ => ClickKind::ForcedGuess,
            };
            assert!(
                judged.kind == kind && (judged.safety - safety(judged.click)).abs() < 1e-9,
                "{}",
                judged.text
            );
            match (kind, judged.best) {
                (ClickKind::Safe | ClickKind::ForcedGuess, None) => {}
                (ClickKind::Safe, _) | (_, None) => panic!("{}", judged.text),
                (_, Some(best)) => {
                    assert!(best != judged.click && is_safe(best) == has_safe, "{}", judged.text)
                }
            }
            for step in &judged.steps {
                assert!(step.filled.iter().all(|&cell| safety(cell) == 0.0), "{}", judged.text);
                assert!(step.empty.iter().all(|&cell| safety(cell) == 1.0), "{}", judged.text);
            }
            match (kind, judged.steps.last()) {
                (ClickKind::NeedlessGuess, last) => assert_eq!(last.map(|step| step.empty[0]), judged.best),
                (_, last) => assert_eq!(
                    last.is_some_and(|step| step.filled.contains(&judged.click)),
                    kind == ClickKind::CertainMine
                ),
            }
            seen.push((kind, judged.steps.is_empty()));
        }
    }
    let kinds = [
        (ClickKind::Safe, true),
        (ClickKind::ForcedGuess, true),
        (ClickKind::NeedlessGuess, false),
        (ClickKind::CertainMine, false),
    ];
    assert!(kinds.iter().all(|kind| seen.contains(kind)));
}

#[test]
fn a_loss_is_luck_only_if_the_guess_was_forced_and_sensible() {
    let loss =
        |rows: &[&str], clicks: &[_]| reviewed(&played(rows, clicks), &Budget::default()).loss.unwrap();
    assert_eq!(loss(&["...X", "...."], &[(0, 0), (0, 3)]), Loss::Luck);
    assert_eq!(loss(&["..X.", "....", "...."], &[(2, 0), (0, 2)]), Loss::Mistake);
    // The last two cells are safe, by the total.
    assert_eq!(loss(&["X...."], &[(0, 1), (0, 0)]), Loss::Mistake);
    // Half the time a mine, where one in six would have done.
    assert_eq!(loss(&["X.......X"], &[(0, 1), (0, 0)]), Loss::Mistake);
}

#[test]
fn a_guess_that_is_as_safe_and_wins_more_is_pointed_out() {
    let rows = ["X....", ".....", ".X.X.", ".X..X"];
    let mut game = played(&rows, &[(0, 4), (1, 1), (2, 0), (2, 2), (2, 4), (0, 1)]);
    assert_eq!(game.clues().to_rows(), [".1000", ".2211", "2.3.2", "....."]);
    let best = ninefold::guess(&game.position().unwrap(), Effort::Normal, &Budget::default()).unwrap();
    for rival in &best.candidates {
        game.open(rival.click).unwrap();
        let last = reviewed(&game, &Budget::default()).moves.pop().unwrap();
        assert_eq!(last.best, (rival.win < best.best.win).then_some(best.click()));
        game.undo();
    }
    assert!(best.candidates.iter().any(|rival| rival.win < best.best.win && rival.safety == best.safety()));
}

#[test]
fn the_early_guess_of_a_sealed_pair_is_bad_luck() {
    let review = reviewed(&played(&["X......X..", ".........."], &[(0, 3), (0, 0)]), &Budget::default());
    assert_eq!(review.text, "The loss was bad luck: r1c1 was a 50/50 that had to be guessed.");
}

#[test]
fn what_a_click_took_is_held_against_the_solver() {
    let (mut dice, budget, mut seen) = (Dice::new(2), &Budget::default(), BTreeMap::<Took, usize>::new());
    for seed in 0..25 {
        let board = generate::board(
            &BoardRequest { deal: Deal::Opening, ..BoardRequest::new(7, 8, 13) },
            seed,
            budget,
        )
        .unwrap();
        let (mut game, mut positions) = (Game::new(&board), Vec::new());
        while game.status() == GameStatus::Playing {
            let position = game.position().unwrap();
            let forced = ninefold::forced(&position, budget).unwrap();
            let covered = board.layout().iter().filter(|&(cell, mine)| !mine && game.clues()[cell].is_none());
            let (certain, others): (Vec<_>, Vec<_>) =
                covered.map(|(cell, _)| cell).partition(|&cell| forced[cell].is_some());
            let choices = if certain.is_empty() { others } else { certain };
            game.open(choices[dice.below(choices.len())]).unwrap();
            positions.push((position, forced));
        }
        let review = report::review(&(&game).into(), Effort::Quick, budget).unwrap();
        let (mut is_all_plain, mut has_counted) = (true, false);
        for (judged, (position, forced)) in review.answer().unwrap().moves.iter().zip(positions) {
            let (cell, took, numbers) = (judged.click, judged.technique.took, position.with_total(None));
            assert_eq!(took == Took::Guess, forced[cell].is_none(), "{}", judged.text);
            let steps = ninefold::explain(&numbers, budget).steps;
            let needed = steps.iter().position(|step| step.empty.contains(&cell));
            let is_plain = needed.is_some_and(|last| steps[..=last].iter().all(|step| step.clues.len() == 1));
            // Once something harder has been worked out, later clicks may lean on it.
            assert!(!is_all_plain || is_plain == (took == Took::OneNumber), "{} {numbers:?}", judged.text);
            assert!(
                has_counted || needed.is_none() == (took >= Took::MineCount),
                "{} {numbers:?}",
                judged.text
            );
            has_counted |= took == Took::MineCount;
            is_all_plain &= took == Took::OneNumber;
            *seen.entry(took).or_default() += 1;
        }
    }
    assert!(
        [Took::OneNumber, Took::Pattern, Took::Cases, Took::MineCount, Took::Guess]
            .iter()
            .all(|took| seen.contains_key(took)),
        "{seen:?}"
    );
}

/// A wall that shows 1-2-1 after the first click, and these actions with their times in tenths of a second.
fn at_a_wall(actions: &[(Act, usize, usize, u64)]) -> Review {
    let timed = |&(act, row, col, tenths): &(Act, _, _, _)| Action {
        act,
        at: Pos::new(row, col),
        time: Some(Duration::from_millis(100 * tenths)),
    };
    let actions = Vec::from_iter([(Act::Open, 4, 2, 0)].iter().chain(actions).map(timed));
    let layout = Layout::from_rows(["..X..", ".X.X.", ".....", ".....", "....."]).unwrap();
    reviewed(&Game::replay(&layout, &actions).unwrap(), &Budget::default())
}

#[test]
fn flags_chords_and_times_are_reviewed() {
    let review = at_a_wall(&[
        (Act::Open, 1, 2, 2),
        (Act::Chord, 2, 2, 20),
        (Act::Flag, 1, 1, 42),
        (Act::Chord, 2, 1, 44),
        (Act::Flag, 0, 2, 46),
        (Act::Flag, 0, 2, 48),
    ]);
    let told = |clicks: &[report::Judged]| {
        Vec::from_iter(clicks.iter().map(|judged| (judged.action, judged.kind, judged.technique.took)))
    };
    assert_eq!(
        told(&review.moves),
        [
            (1, ClickKind::Safe, Took::Pattern),
            (2, ClickKind::Safe, Took::Nothing),
            (4, ClickKind::Safe, Took::OneNumber)
        ]
    );
    assert_eq!(
        review.flags.iter().map(|flag| flag.kind).collect::<Vec<_>>(),
        [ClickKind::Flag, ClickKind::UnprovenFlag, ClickKind::Unflag]
    );
    assert!(
        review.moves[0]
            .technique
            .pattern
            .is_some_and(|pattern| [Pattern::OneOne, Pattern::OneTwoOne].contains(&pattern))
    );
    // The chord that changed nothing is part of the pause.
    assert_eq!(Vec::from_iter(review.pauses.iter().map(|pause| (pause.action, pause.seconds))), [(3, 4.0)]);
    assert!(
        review.flags[0].pause
            && review.pauses[0].text.contains("were safe")
            && review.points[0].action == Some(3)
    );
    assert!((review.spent.iter().filter_map(|spent| spent.seconds).sum::<f64>() - 4.8).abs() < 1e-9);
}

#[test]
fn a_chord_on_a_wrong_flag_is_one_mistaken_click() {
    let review = at_a_wall(&[(Act::Flag, 1, 2, 1), (Act::Chord, 2, 1, 2)]);
    assert_eq!(
        (review.flags[0].kind, review.moves.len(), review.moves[0].kind),
        (ClickKind::WrongFlag, 1, ClickKind::CertainMine)
    );
    assert_eq!(review.text, "The loss was a mistake: the chord at r3c2 rested on a wrong flag.");
    assert!(
        review.points[0].text.starts_with("[0.20 s] The loss")
            && review.spent.iter().any(|spent| spent.missed > 0)
    );
}

#[test]
#[ignore = "reads NINEFOLD_CORPUS"]
fn corpus_replays_are_judged_as_the_odds_judge_them() {
    let budget = &Budget::default();
    for name in ["expert.avf", "expert-no-flags.avf", "expert-v1.rmv"] {
        let file = std::fs::File::open(corpus_path(&format!("replays/{name}"))).unwrap();
        let played = ninefold::format::Reader::new(file).next().unwrap().unwrap().to_game().unwrap();
        let (review, mut game) = (reviewed(&played, budget), played.rewound());
        for (index, &action) in played.actions().iter().enumerate() {
            let odds = ninefold::odds(&game.position().unwrap(), budget).unwrap();
            let opened = game.act(action).unwrap();
            let is_clicked = |cell: &&Pos| {
                **cell == action.at
                    || action.act == Act::Chord
                        && cell.row.abs_diff(action.at.row).max(cell.col.abs_diff(action.at.col)) == 1
            };
            let is_safe = opened.iter().filter(is_clicked).all(|&cell| odds.grid()[cell] == 0.0);
            let judged = review.moves.iter().find(|judged| judged.action == index);
            assert!(
                judged.is_none_or(|judged| (judged.kind == ClickKind::Safe) == is_safe),
                "{name} {index}"
            );
        }
        assert!(
            review.points.len() == 3 && review.moves.len() + review.flags.len() + 1 == played.actions().len()
        );
    }
}

#[test]
fn a_review_that_is_stopped_gives_no_verdict() {
    let review =
        reviewed(&played(&["...X", "...."], &[(0, 0), (0, 3)]), &Budget::default().with_stop(&|| true));
    assert_eq!((review.shortfall(), review.loss), (Some(Shortfall::Stopped), None));
    assert_eq!(review.text, "The review stops here, unfinished.");
}

#[test]
fn a_game_is_stored_as_a_record_and_read_back_as_its_position() {
    let game = played(&["..X..", "....."], &[(0, 0), (1, 2)]);
    let stored = r#"{"rules":"mines","mines":1,"solution":["..X..","....."],"start":[0,0],"clicks":[[1,2]]}"#;
    let record: Record = serde_json::from_str(stored).unwrap();
    assert_eq!(record, Record::from(&game));
    assert_eq!(record.position().unwrap(), game.position().unwrap());
    assert_eq!(record.to_board().unwrap(), Board::new(game.layout(), Pos::new(0, 0)).unwrap());
}
