//! What marks do to each clue, against every layout that they allow.

use ninefold::report::{completion, marking};
use ninefold::{Grid, Pos, Puzzle};

fn strip(rules: &str, clues: &str, marks: &str) -> Puzzle {
    let puzzle = Puzzle::new(rules.parse().unwrap(), Grid::from_rows([clues]).unwrap()).unwrap();
    puzzle.with_marks(Grid::from_rows([marks]).unwrap()).unwrap()
}

#[test]
fn a_clue_is_finished_broken_or_completed_as_its_possible_layouts_say() {
    let spell = |n: usize, symbols: &[char]| -> String {
        (0..3).map(|at| symbols[n / symbols.len().pow(at) % symbols.len()]).collect()
    };
    for (rules, clue, marks) in ["mosaic", "mines"].into_iter().flat_map(|rules| {
        (0..5).flat_map(move |clue| (0..27).map(move |n| (rules, clue, spell(n, &['X', '.', '?']))))
    }) {
        let allowed = |layout: &String| {
            layout.chars().zip(marks.chars()).all(|(cell, mark)| mark == '?' || mark == cell)
                && (rules == "mosaic" || &layout[1..2] == ".")
        };
        let possible: Vec<String> = (0..8).map(|n| spell(n, &['X', '.'])).filter(allowed).collect();
        let fitting: Vec<&String> =
            possible.iter().filter(|layout| layout.matches('X').count() == clue).collect();
        let puzzle = strip(rules, &format!(".{clue}."), &marks);

        let found = marking(&puzzle);
        assert_eq!(found.broken.len(), usize::from(fitting.is_empty()), "{puzzle:?}");
        assert_eq!(
            found.finished.len(),
            usize::from(!fitting.is_empty() && possible.len() == 1),
            "{puzzle:?}"
        );

        let decided = |symbol: &str| -> Vec<Pos> {
            let is_open = |&at: &usize| possible.iter().any(|layout| layout[at..=at] != possible[0][at..=at]);
            let is_forced = |&at: &usize| fitting.len() == 1 && &fitting[0][at..=at] == symbol;
            (0..3).filter(is_open).filter(is_forced).map(|at| Pos::new(0, at)).collect()
        };
        let completed = completion(&puzzle, Pos::new(0, 1));
        assert_eq!((completed.filled, completed.empty), (decided("X"), decided(".")), "{puzzle:?}");
    }
}

#[test]
fn a_game_is_won_when_its_filled_cells_meet_every_clue() {
    let solved = |marks| marking(&strip("mosaic", "1.0", marks)).solved;
    assert_eq!([solved("X??"), solved("?.."), solved("X?X")], [true, false, false]);
}
