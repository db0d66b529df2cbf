//! No answer rests on a flag, a missing total, a doubtful sign or a side that may be cut off.

use ninefold::format::{Content, Format, Reader, Record, Writer};
use ninefold::report::{
    self, Answer, ExplainOptions, GuessOptions, HintKind, HintOptions, OddsOptions, SolveOptions,
};
use ninefold::{Budget, ErrorKind, Grid, Layout, Pos, Puzzle, Rules, Side, count};
use serde_json::{Value, json, to_value};

use crate::it::common::Dice;

/// Mines, and some of their numbers with the total.
fn position(dice: &mut Dice, rows: usize, cols: usize) -> (Layout, Puzzle) {
    let layout = dice.layout(rows, cols, 25);
    let clues = count(&layout, Rules::Mines).map(|clue| clue.filter(|_| dice.chance(45)));
    let puzzle = Puzzle::new(Rules::Mines, clues).unwrap().with_total(layout.total());
    (layout, puzzle)
}

/// Each cell's chance of a mine, from a walk through every layout.
fn plain_odds(puzzle: &Puzzle, density: f64) -> Grid<f64> {
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    let covered =
        Vec::from_iter(puzzle.clues().iter().filter(|(_, clue)| clue.is_none()).map(|(cell, _)| cell));
    let (mut filled, mut whole) = (Grid::from_fn(rows, cols, |_| 0.0), 0.0);
    for choice in 0..1u32 << covered.len() {
        let mines =
            Vec::from_iter((0..covered.len()).filter(|bit| choice >> bit & 1 == 1).map(|bit| covered[bit]));
        let is_met = |(at, clue): (Pos, &Option<u8>)| {
            clue.is_none_or(|clue| {
                puzzle.cells_around(at).filter(|cell| mines.contains(cell)).count() == usize::from(clue)
            })
        };
        if puzzle.total().is_none_or(|total| total == mines.len()) && puzzle.clues().iter().all(is_met) {
            let weight = (density / (1.0 - density)).powi(mines.len() as i32);
            mines.iter().for_each(|&cell| filled[cell] += weight);
            whole += weight;
        }
    }
    filled.map(|weight| weight / whole)
}

fn record(keys: Value) -> Record {
    serde_json::from_value(keys).unwrap()
}

#[test]
fn a_flag_changes_no_odds_and_is_named_unless_it_is_proved() {
    let (mut dice, budget, mut wrong_in_all) = (Dice::new(1), Budget::default(), 0);
    for _ in 0..200 {
        let (_, bare) = position(&mut dice, 3, 4);
        let flags = bare.clues().map(|clue| (clue.is_none() && dice.chance(30)).then_some(true));
        let (flagged, truth) = (bare.clone().with_marks(flags.clone()).unwrap(), plain_odds(&bare, 0.5));
        let flags_where = |is_so: fn(f64) -> bool| {
            Some(Vec::from_iter(
                flags
                    .iter()
                    .filter(|&(cell, flag)| flag.is_some() && is_so(truth[cell]))
                    .map(|(cell, _)| cell),
            ))
        };
        let named = (flags_where(|chance| chance == 0.0), flags_where(|chance| 0.0 < chance && chance < 1.0));
        let has_wrong = named.0 != Some(Vec::new());
        wrong_in_all += usize::from(has_wrong);

        let odds = report::odds(flagged.clone(), &OddsOptions::default(), &budget).unwrap();
        assert!(
            odds.answer()
                .unwrap()
                .odds
                .grid()
                .iter()
                .all(|(cell, chance)| (chance - truth[cell]).abs() < 1e-9)
        );
        let mut bases = vec![odds.basis];
        for safe in [false, true] {
            let hint =
                report::hint(flagged.clone(), &HintOptions { safe, ..HintOptions::default() }, &budget)
                    .unwrap();
            let hinted = hint.answer().unwrap();
            assert_ne!(hinted.verdict.name(), "impossible");
            assert_eq!(hinted.hint == HintKind::WrongMarks, has_wrong);
            assert!(hinted.steps.iter().flat_map(|step| &step.empty).all(|&cell| truth[cell] == 0.0));
            assert!(hinted.steps.iter().flat_map(|step| &step.filled).all(|&cell| truth[cell] == 1.0));
            bases.push(hint.basis);
        }
        // With nothing left to open there is no guess.
        if let Ok(advice) = report::guess(flagged, &GuessOptions::default(), &budget) {
            let guess = &advice.answer().unwrap().guess;
            assert!((1.0 - guess.safety() - truth[guess.click()]).abs() < 1e-9);
            bases.push(advice.basis);
        }
        bases.into_iter().for_each(|basis| assert_eq!((basis.wrong_flags, basis.unproven_flags), named));
    }
    assert!(wrong_in_all > 30, "{wrong_in_all}");
}

#[test]
fn flags_are_facts_on_request_and_to_solve_and_explain_which_say_so() {
    let flagged = || record(json!({ "clues": ["1..", "..."], "marks": ["?X?", "???"], "mines": 1 }));
    let (budget, trusting) =
        (Budget::default(), GuessOptions { trust_flags: Some(true), ..GuessOptions::default() });
    assert_eq!(
        report::guess(flagged(), &trusting, &budget).unwrap().answer().unwrap().guess.best.win,
        Some(1.0)
    );
    let solved = to_value(report::solve(flagged(), &SolveOptions::default(), &budget).unwrap()).unwrap();
    let explained =
        to_value(report::explain(flagged(), &ExplainOptions::default(), &budget).unwrap()).unwrap();
    for keys in [solved, explained] {
        assert_eq!((&keys["verdict"], &keys["unproven_flags"]), (&json!("unique"), &json!([[0, 1]])));
        assert!(keys["caution"].as_str().unwrap().contains("rests on unproven flags"));
    }
    let proven = record(json!({ "rules": "mines", "clues": ["1."], "marks": ["?X"] }));
    assert_eq!(report::solve(proven, &SolveOptions::default(), &budget).unwrap().basis.caution, None);
}

#[test]
fn with_no_total_only_a_density_gives_odds() {
    let (mut dice, budget) = (Dice::new(2), Budget::default());
    for density in [0.01, 0.2, 0.5, 0.9].repeat(25) {
        let puzzle = position(&mut dice, 2, 7).1.with_total(None);
        let truth = plain_odds(&puzzle, density);
        let ask = |density| {
            report::odds(puzzle.clone(), &OddsOptions { density, ..OddsOptions::default() }, &budget).unwrap()
        };
        assert!(
            ask(Some(density))
                .answer()
                .unwrap()
                .odds
                .grid()
                .iter()
                .all(|(cell, chance)| (chance - truth[cell]).abs() < 1e-9)
        );
        let (keys, certain) =
            (to_value(ask(None)).unwrap(), |chance: &f64| chance.fract().eq(&0.0).then_some(*chance as u8));
        assert_eq!(keys["odds"], json!(Vec::from_iter(truth.map(certain).iter_rows())));
        assert_eq!(keys["safest_guess"], Value::Null);
    }
    for density in [0.0, 1.0, 20.0, f64::NAN].map(Some) {
        let refusal = report::odds(
            position(&mut dice, 2, 2).1,
            &OddsOptions { density, ..OddsOptions::default() },
            &budget,
        );
        assert_eq!(refusal.unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn a_cropped_and_misread_board_gets_no_false_certainty() {
    let (mut dice, budget, mut certain) = (Dice::new(3), Budget::default(), 0);
    for _ in 0..300 {
        let (layout, whole) = position(&mut dice, 7, 7);
        let cut = Vec::from_iter(Side::ALL.iter().copied().filter(|_| dice.chance(50)));
        let [top, bottom, left, right] = [0, 1, 2, 3].map(|side| usize::from(cut.contains(&Side::ALL[side])));
        let outer = |cell: Pos| Pos::new(cell.row + top, cell.col + left);
        let mut clues = Grid::from_fn(7 - top - bottom, 7 - left - right, |cell| whole.clues()[outer(cell)]);
        let misread = Pos::new(dice.below(5), dice.below(5));
        clues[misread] = Some(dice.below(9) as u8);
        let mut seen = Record::from(Puzzle::new(Rules::Mines, clues).unwrap().with_total(whole.total()));
        (seen.doubtful, seen.cut) = (Some(vec![misread]), cut.clone());

        let odds = report::odds(seen.clone(), &OddsOptions::default(), &budget).unwrap();
        let chances = &odds.answer().unwrap().odds;
        let story = report::explain(seen.clone(), &ExplainOptions::default(), &budget).unwrap();
        let steps = &story.answer().unwrap().steps;
        let safe =
            [chances.certainly_empty(), steps.iter().flat_map(|step| step.empty.clone()).collect()].concat();
        let mines = [chances.certainly_filled(), steps.iter().flat_map(|step| step.filled.clone()).collect()]
            .concat();
        assert!(
            safe.iter().all(|&cell| !layout[outer(cell)]) && mines.iter().all(|&cell| layout[outer(cell)])
        );
        assert!(odds.summary().concat().contains(&format!("leaves out {misread}")));
        certain += safe.len();

        // A hint finds a safe cell wherever the odds do, and a format that cannot mark doubts keeps none.
        let hint = report::hint(seen.clone(), &HintOptions { safe: true, ..HintOptions::default() }, &budget)
            .unwrap();
        assert_eq!(hint.answer().unwrap().click().is_some(), !chances.certainly_empty().is_empty());
        let mut text = Vec::new();
        Writer::new(&mut text, Format::GRID).write(&seen).unwrap();
        let again =
            Reader::new(&text[..]).with_rules(Rules::Mines).with_content(Content::Puzzles).next().unwrap();
        let odds = report::odds(again.unwrap(), &OddsOptions::default(), &budget).unwrap();
        assert!(odds.answer().unwrap().odds.certainly_empty().iter().all(|&cell| !layout[outer(cell)]));
        if !cut.is_empty() {
            assert_eq!(
                report::guess(seen, &GuessOptions::default(), &budget).unwrap_err().kind(),
                ErrorKind::CutOff
            );
        }
    }
    assert!(certain > 1000, "{certain}");
}

#[test]
fn a_number_on_a_cut_side_still_bounds_the_cells_in_view() {
    let seen = record(json!({ "rules": "mines", "clues": ["1.1.", "111."], "cut": ["top"] }));
    let report = report::odds(seen, &OddsOptions::default(), &Budget::default()).unwrap();
    assert_eq!(to_value(report).unwrap()["odds"], json!([[0, 1, 0, 0], [0, 0, 0, 0]]));
}
