//! The policies that reports own: why a search stopped, bounded lists, and which question an input asks.

use std::cell::Cell;

use ninefold::format::Reader;
use ninefold::report::{self, Answer, ExplainOptions, OddsOptions, Opened, Shortfall, SolveOptions};
use ninefold::{Budget, Grid, NoteKind, Puzzle, Rules};

fn blank(side: usize) -> Puzzle {
    Puzzle::new(Rules::Mines, Grid::from_fn(side, side, |_| None)).unwrap()
}

#[test]
fn a_report_names_the_bound_that_was_passed() {
    let puzzle = || Puzzle::new(Rules::Mosaic, Grid::from_fn(100, 100, |_| Some(0))).unwrap();
    let (stopped, small) = (Budget::default().with_stop(&|| true), Budget::default().with_memory(1));
    for (budget, bound) in [(stopped, Shortfall::Stopped), (small, Shortfall::OutOfMemory)] {
        let listing = SolveOptions { limit: Some(0), ..SolveOptions::default() };
        assert_eq!(report::solve(puzzle(), &listing, &budget).unwrap().shortfall(), Some(bound));
        assert_eq!(
            report::explain(puzzle(), &ExplainOptions { grade: true, start: None }, &budget)
                .unwrap()
                .shortfall(),
            Some(bound)
        );
        assert_eq!(
            report::odds(puzzle(), &OddsOptions::default(), &budget).unwrap().shortfall(),
            Some(bound)
        );
    }
}

#[test]
fn a_list_says_whether_it_is_complete() {
    for (limit, listed, complete) in [(15, 15, false), (16, 16, true), (0, 16, true)] {
        let report = report::solve(
            blank(2),
            &SolveOptions { limit: Some(limit), ..SolveOptions::default() },
            &Budget::default(),
        )
        .unwrap();
        let solved = report.answer().unwrap();
        assert_eq!(
            (solved.shown().len(), solved.complete, solved.shortfall()),
            (listed, Some(complete), None)
        );
    }
}

#[test]
fn corrections_run_out_of_time_only_if_they_were_looked_for() {
    let puzzle = Puzzle::new(Rules::Mosaic, Grid::from_rows(["1.3", "...", "..0"]).unwrap()).unwrap();
    let mut endings = Vec::new();
    for checks in 0..2000 {
        let left = Cell::new(checks);
        let stop = || left.replace(left.get() - 1) <= 0;
        let report =
            report::solve(puzzle.clone(), &SolveOptions::default(), &Budget::default().with_stop(&stop));
        let report = report.unwrap();
        let Some(found) = report.impossible() else { continue };
        let (is_found, is_sought) = (found.corrections.is_some(), found.conflict.minimal);
        assert_eq!(report.summary().concat().contains("ran out of time"), is_sought && !is_found);
        endings.push((is_sought, is_found));
        if is_found {
            break;
        }
    }
    endings.dedup();
    assert_eq!(endings.len(), 3);
}

#[test]
fn a_contest_input_is_answered_under_its_own_rules() {
    for (input, answer) in
        [("1 2\n*.\n0 0\n", "Field #1:\n*1\n"), ("1 1\n1 1 1\n1 1 1\n1 1 0\n", "impossible\n")]
    {
        let reader = || Reader::new(input.as_bytes()).with_rules(Rules::Mosaic);
        let (opened, notes) = report::open(reader, 0, &Budget::default()).unwrap();
        let Opened::Text { output, puzzle, .. } = opened else { panic!("{opened:?}") };
        assert_eq!((&*output, puzzle.is_some()), (answer, answer == "impossible\n"));
        assert_eq!(notes.iter().map(|note| note.kind).collect::<Vec<_>>(), [NoteKind::OwnRules]);
    }
}

#[test]
fn a_count_of_layouts_is_a_number() {
    let count = |side| ninefold::count_layouts(&blank(side), &Budget::default()).unwrap();
    assert_eq!(count(3).to_string(), "512");
    assert_eq!(count(12).to_string(), "22300745198530623141535718272648361505980416");
}
