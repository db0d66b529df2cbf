//! Generated boards against a plain player.

use std::cell::RefCell;

use ninefold::format::{Format, Writer};
use ninefold::generate::{BoardRequest, board};
use ninefold::report::{self, ExplainOptions};
use ninefold::{Board, Budget, Difficulty, Error, Grid, Layout, Level, Marks, Pattern, Pos, Rules, play};

use crate::it::common::{Dice, plain_clue};

fn make(request: &BoardRequest, seed: u64) -> Result<Board, Error> {
    board(request, seed, &Budget::default())
}

fn near(layout: &Layout, pos: Pos, reach: usize) -> Vec<Pos> {
    let span = |at: usize, side: usize| at.saturating_sub(reach)..(at + reach + 1).min(side);
    let row = |row| span(pos.col, layout.cols()).map(move |col| Pos::new(row, col));
    span(pos.row, layout.rows()).flat_map(row).collect()
}

/// The undecided cells around an opened cell, and how many of them its number says are mines.
fn statement(layout: &Layout, known: &Marks, pos: Pos) -> Option<(Vec<Pos>, isize)> {
    let clue = plain_clue(layout, Rules::Mines, pos).filter(|_| known[pos] == Some(false))?;
    let around = near(layout, pos, 1);
    let flags = around.iter().filter(|&&cell| known[cell] == Some(true)).count();
    let cells: Vec<Pos> = around.into_iter().filter(|&cell| known[cell].is_none()).collect();
    (!cells.is_empty()).then_some((cells, isize::from(clue) - flags as isize))
}

/// Whether one clue at a time, or above the basic level two, opens every safe cell.
fn plain_player_clears(board: &Board, level: Level) -> bool {
    let layout = board.layout();
    let mut known: Marks = layout.map(|_| None);
    known[board.start()] = Some(false);
    loop {
        let before = known.clone();
        for (pos, _) in layout.iter() {
            let Some(ours) = statement(layout, &known, pos) else { continue };
            let mut others = vec![(Vec::new(), 0)];
            if level > Level::Basic {
                others.extend(
                    near(layout, pos, 2).into_iter().filter_map(|pos| statement(layout, &known, pos)),
                );
            }
            for (more, fewer) in others.iter().flat_map(|other| [(&ours, other), (other, &ours)]) {
                let only =
                    |a: &[Pos], b: &[Pos]| a.iter().copied().filter(|cell| !b.contains(cell)).collect();
                let (mines, safe): (Vec<Pos>, Vec<Pos>) = (only(&more.0, &fewer.0), only(&fewer.0, &more.0));
                if more.1 - fewer.1 == mines.len() as isize {
                    mines.into_iter().for_each(|cell| known[cell] = Some(true));
                    safe.into_iter().for_each(|cell| known[cell] = Some(false));
                }
            }
        }
        if known == before {
            return layout.iter().all(|(pos, &mine)| (known[pos] == Some(false)) != mine);
        }
    }
}

#[track_caller]
fn assert_fair(board: &Board, mines: usize, level: Level) {
    let layout = board.layout();
    assert_eq!(layout.total(), mines);
    assert!(near(layout, board.start(), 1).iter().all(|&pos| !layout[pos]), "no opening:\n{layout}");
    assert!(plain_player_clears(board, level), "{level} from {}:\n{layout}", board.start());
    let played = play(board, &Budget::default()).unwrap();
    assert!(played.cleared && played.level <= level, "{level} from {}:\n{layout}", board.start());
}

#[test]
fn boards_of_every_density_are_cleared_at_the_level_asked() {
    let shapes = [(9, 9, 10), (16, 16, 40), (16, 30, 99), (16, 30, 170), (30, 30, 240), (9, 9, 35)];
    let extremes =
        [(9, 9, 0), (9, 9, 60), (9, 9, 72), (16, 30, 300), (16, 30, 470), (50, 50, 2000), (1, 1, 0)];
    let strips = [(1, 200, 40), (200, 1, 190), (2, 60, 24), (3, 100, 60)];
    for (rows, cols, mines) in shapes.into_iter().chain(extremes).chain(strips) {
        for (seed, level) in (0..12).zip([Some(Level::Basic), None].into_iter().cycle()) {
            let made = make(&BoardRequest { level, ..BoardRequest::new(rows, cols, mines) }, seed).unwrap();
            assert_eq!((made.layout().rows(), made.layout().cols()), (rows, cols));
            assert_eq!(made.start(), Pos::new(rows / 2, cols / 2));
            assert_fair(&made, mines, level.unwrap_or(Level::Advanced));
        }
    }
}

#[test]
fn any_start_on_any_small_board_works() {
    let mut dice = Dice::new(1);
    for seed in 0..600 {
        let (rows, cols, level) =
            (5 + dice.below(8), 5 + dice.below(8), dice.chance(50).then_some(Level::Basic));
        let (mines, start) = (dice.below(rows * cols / 3), Pos::new(dice.below(rows), dice.below(cols)));
        let made =
            make(&BoardRequest { level, ..BoardRequest::new(rows, cols, mines) }.with_start(start), seed)
                .unwrap();
        assert_eq!(made.start(), start);
        assert_fair(&made, mines, level.unwrap_or(Level::Advanced));
    }
}

#[test]
fn the_plain_player_tells_levels_apart_and_never_guesses() {
    let from_corner = |rows: &[&str]| Board::new(Grid::from_rows(rows).unwrap(), Pos::new(0, 0)).unwrap();
    let one_two_one = from_corner(&["...", "...", "X.X"]);
    assert!(plain_player_clears(&one_two_one, Level::Advanced));
    assert!(!plain_player_clears(&one_two_one, Level::Basic));
    assert!(!plain_player_clears(&from_corner(&["..X", "..."]), Level::Advanced));
}

#[test]
fn mines_are_as_dense_far_from_the_start_as_near_it() {
    for mines in [99, 170] {
        let mut by_strip = [0; 5];
        for seed in 0..300 {
            let made = make(&BoardRequest::new(16, 30, mines).with_start(Pos::new(0, 0)), seed).unwrap();
            made.layout().iter().for_each(|(pos, &mine)| by_strip[pos.col / 6] += usize::from(mine));
        }
        let even = 300 * mines / 5;
        assert!(by_strip.iter().all(|&found| found.abs_diff(even) < even / 10), "{by_strip:?}");
    }
}

#[test]
fn a_large_board_reports_its_progress() {
    let shares = RefCell::new(Vec::new());
    let progress = |share| shares.borrow_mut().push(share);
    let made = board(&BoardRequest::new(316, 316, 25_000), 1, &Budget::default().with_progress(&progress));
    assert_fair(&made.unwrap(), 25_000, Level::Advanced);
    let shares = shares.into_inner();
    assert!(shares.len() > 10 && shares.is_sorted() && shares.last() == Some(&1.0));
}

#[test]
fn the_presets_are_the_classic_ones() {
    let presets = [BoardRequest::beginner(), BoardRequest::intermediate(), BoardRequest::expert()];
    let found = presets.map(|preset| make(&preset, 0).unwrap().layout().clone());
    let found = found.map(|layout| (layout.rows(), layout.cols(), layout.total()));
    assert_eq!(found, [(9, 9, 10), (16, 16, 40), (16, 30, 99)]);
}

#[test]
fn requests_that_cannot_be_met_say_why() {
    let refusal = |request: BoardRequest| make(&request, 0).unwrap_err();
    assert!(matches!(refusal(BoardRequest::new(0, 5, 0)), Error::Invalid(_)));
    assert!(matches!(refusal(BoardRequest::beginner().with_start(Pos::new(9, 0))), Error::Invalid(_)));
    assert!(matches!(refusal(BoardRequest::new(usize::MAX, 2, 1)), Error::TooLarge(_)));
    assert!(
        matches!(refusal(BoardRequest::new(9, 9, 73)), Error::Unattainable(why) if why.contains("room for 72"))
    );
    // In two rows, nothing tells a lone mine from the cell beside it.
    assert!(
        matches!(refusal(BoardRequest::new(2, 9, 3)), Error::Unattainable(why) if why.contains("found no"))
    );

    let within = |budget| board(&BoardRequest::expert(), 0, &budget);
    assert!(matches!(within(Budget::default().with_stop(&|| true)), Err(Error::Stopped)));
    assert!(matches!(within(Budget::default().with_memory(1000)), Err(Error::OutOfMemory)));
}

#[test]
fn a_level_is_exact() {
    for (seed, request) in (0..).zip([BoardRequest::beginner(), BoardRequest::new(12, 12, 30)].repeat(3)) {
        for (easier, level) in [(Level::Basic, Level::Advanced), (Level::Advanced, Level::Expert)] {
            let made = make(&BoardRequest { level: Some(level), ..request }, seed).unwrap();
            let played = play(&made, &Budget::default()).unwrap();
            assert!(
                played.cleared && played.level == level && !plain_player_clears(&made, easier),
                "{made:?}"
            );
        }
    }
}

#[test]
fn a_difficulty_is_met_by_the_figure_that_a_grade_gives() {
    for wanted in [2.0, 3.5, 7.0, 9.0] {
        let made =
            make(&BoardRequest { difficulty: Difficulty::new(wanted).ok(), ..BoardRequest::expert() }, 1);
        let options = ExplainOptions { grade: true, ..ExplainOptions::default() };
        let graded = report::explain(made.unwrap(), &options, &Budget::default()).unwrap();
        let found = graded.answer().unwrap().difficulty.unwrap().get();
        assert!((found - wanted).abs() <= 0.5, "{found} for {wanted}");
    }
}

#[test]
fn a_perfect_game_on_a_drill_takes_its_pattern() {
    let budget = Budget::default();
    for &pattern in Pattern::ALL {
        let made =
            make(&BoardRequest { pattern: Some(pattern), ..BoardRequest::new(10, 10, 22) }, 1).unwrap();
        assert!(!plain_player_clears(&made, Level::Basic));
        let mut game = ninefold::Game::new(&made);
        let mut taken = Vec::new();
        while let Some(hint) =
            report::coach(&game, &budget).unwrap().answer().filter(|hint| hint.click().is_some())
        {
            taken.extend(hint.steps.iter().filter_map(|step| step.pattern));
            game.open(hint.click().unwrap()).unwrap();
        }
        assert_eq!(game.status(), ninefold::GameStatus::Won);
        assert!(taken.contains(&pattern), "{pattern}: {taken:?}");
    }
}

#[test]
fn an_aim_that_cannot_be_met_is_refused() {
    let hardest = BoardRequest { difficulty: Some(Difficulty::MAX), ..BoardRequest::new(4, 4, 1) };
    assert!(matches!(make(&hardest, 0), Err(Error::Unattainable(why)) if why.contains("the nearest was")));
    assert!(matches!(
        make(&BoardRequest { level: Some(Level::Basic), ..hardest }, 0),
        Err(Error::Invalid(_))
    ));
    assert!(matches!(
        make(&BoardRequest { level: Some(Level::Expert), ..BoardRequest::new(9, 9, 0) }, 0),
        Err(Error::Unattainable(_))
    ));
}

#[test]
fn a_discord_message_hides_all_but_the_opening() {
    let write = |board: Board| {
        let mut text = Vec::new();
        Writer::new(&mut text, Format::DISCORD).write(&board.into())?;
        Ok::<_, Error>(String::from_utf8(text).unwrap())
    };
    let small = Board::new(Grid::from_rows(["..X", "..."]).unwrap(), Pos::new(0, 0)).unwrap();
    assert_eq!(write(small).unwrap(), "1 mine\n:zero::one:||:boom:||\n:zero::one:||:one:||\n");
    assert!(write(make(&BoardRequest::new(9, 11, 40), 0).unwrap()).unwrap().len() <= 2000);
    assert!(write(make(&BoardRequest::new(10, 10, 9), 0).unwrap()).unwrap_err().to_string().contains("11x9"));
}
