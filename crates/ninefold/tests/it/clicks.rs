//! Figures, the fewest clicks and waste.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use ninefold::{
    Act, Action, Budget, Effort, Error, Figures, Game, GameStatus, Layout, Pos, Rules, WasteKind, economy,
};

use crate::it::common::{Dice, plain_count};

fn cells(layout: &Layout) -> Vec<Pos> {
    layout.iter().map(|(pos, _)| pos).collect()
}

fn touch(one: Pos, other: Pos) -> bool {
    one.row.abs_diff(other.row) < 2 && one.col.abs_diff(other.col) < 2
}

/// How many clicks the shortest way takes, once they are seen to win.
fn fewest(layout: &Layout, effort: Effort) -> usize {
    let actions = economy(&Game::covered(layout), effort, &Budget::default()).unwrap().shortest;
    assert_eq!(Game::replay(layout, &actions).unwrap().status(), GameStatus::Won);
    actions.len()
}

/// By trying every action in every position, wrong flags too.
fn fewest_by_play(layout: &Layout) -> usize {
    let (mut games, mut seen) = (VecDeque::from([Game::covered(layout)]), HashSet::new());
    loop {
        let game = games.pop_front().unwrap();
        if game.status() == GameStatus::Won {
            return game.actions().len();
        }
        for action in
            cells(layout).into_iter().flat_map(|at| [Act::Open, Act::Flag, Act::Chord].map(|act| act.at(at)))
        {
            let mut next = game.clone();
            next.act(action).unwrap();
            if !matches!(next.status(), GameStatus::Lost(_))
                && seen.insert((next.clues().clone(), next.flags()))
            {
                games.push_back(next);
            }
        }
    }
}

/// By costing every set of numbers to chord, on a board of up to 32 cells.
fn fewest_by_sets(layout: &Layout) -> usize {
    let (all, numbers) = (cells(layout), plain_count(layout, Rules::Mines));
    let mask =
        |is_in: &dyn Fn(Pos) -> bool| (0..all.len()).filter(|&i| is_in(all[i])).map(|i| 1 << i).sum::<u32>();
    let blocks: Vec<u32> = all.iter().map(|&cell| mask(&|near| touch(cell, near))).collect();
    let spread = |set: u32| (0..all.len()).filter(|i| set >> i & 1 == 1).fold(0, |near, i| near | blocks[i]);
    let (mines, zeros) = (mask(&|cell| layout[cell]), mask(&|cell| numbers[cell] == Some(0)));
    let chordable = mask(&|cell| numbers[cell] > Some(0));
    let cost = |chords: u32| {
        let (mut left, near) = (chords | zeros, spread(chords | zeros));
        let mut clicks = chords.count_ones() + (near & mines).count_ones() + (!near & chordable).count_ones();
        while left != 0 {
            let mut group = 1 << left.trailing_zeros();
            while spread(group) & left != group {
                group = spread(group) & left;
            }
            (left, clicks) = (left ^ group, clicks + 1);
        }
        clicks as usize
    };
    std::iter::successors(Some(chordable), |&set| (set > 0).then(|| (set - 1) & chordable))
        .map(cost)
        .min()
        .unwrap()
}

#[test]
fn the_fewest_clicks_are_those_of_exhaustive_play() {
    let mut dice = Dice::new(1);
    for _ in 0..40 {
        let (rows, percent) = (2 + dice.below(2), 10 + dice.below(30));
        let layout = dice.layout(rows, 6 - rows, percent);
        assert_eq!(fewest(&layout, Effort::Normal), fewest_by_play(&layout), "{layout:?}");
    }
}

#[test]
fn the_fewest_clicks_are_those_of_the_best_set_of_chords() {
    let mut dice = Dice::new(2);
    for _ in 0..60 {
        let percent = 10 + dice.below(30);
        let layout = dice.layout(4, 5, percent);
        assert_eq!(fewest(&layout, Effort::Normal), fewest_by_sets(&layout), "{layout:?}");
    }
}

#[test]
fn more_effort_finds_shorter_ways() {
    let mut dice = Dice::new(3);
    let boards: Vec<Layout> = (0..6).map(|_| dice.layout(16, 30, 21)).collect();
    let totals = Effort::ALL.iter().map(|&effort| boards.iter().map(|board| fewest(board, effort)).sum());
    let totals: Vec<usize> = totals.collect();
    assert!(totals.is_sorted_by(|less, more| less >= more) && totals[0] > totals[2], "{totals:?}");
}

#[test]
fn odd_boards_are_cleared_in_no_more_than_their_3bv() {
    let mut dice = Dice::new(4);
    for (rows, cols, percent) in
        [(1, 1, 0), (1, 1, 100), (0, 0, 0), (1, 60, 20), (60, 1, 20), (90, 90, 8), (20, 20, 80)]
    {
        let layout = dice.layout(rows, cols, percent);
        assert!(fewest(&layout, Effort::Quick) <= Figures::of(&Game::covered(&layout)).three_bv);
    }
}

#[test]
fn the_search_keeps_to_its_budget() {
    let layout = Dice::new(5).layout(40, 40, 20);
    let within = |budget: Budget| economy(&Game::covered(&layout), Effort::Deep, &budget);
    assert!(matches!(within(Budget::default().with_stop(&|| true)), Err(Error::Stopped)));
    assert!(matches!(within(Budget::default().with_memory(1000)), Err(Error::OutOfMemory)));
}

/// A win by a player who knows the mines and clicks at random.
pub(crate) fn careless_win(layout: &Layout, has_firm_flags: bool, dice: &mut Dice) -> Game {
    let (mut game, all) = (Game::covered(layout).with_firm_flags(has_firm_flags), cells(layout));
    while game.status() == GameStatus::Playing {
        let at = all[dice.below(all.len())];
        let is_flagged = game.flags()[at].is_some();
        let act = match (layout[at], game.clues()[at]) {
            (true, _) if is_flagged && dice.chance(90) => continue,
            (true, _) => Act::Flag,
            (_, Some(_)) if dice.chance(90) => Act::Chord,
            _ if is_flagged || dice.chance(10) => Act::Flag,
            _ => Act::Open,
        };
        let time = Duration::from_millis(game.start().map_or(0, |_| 30 * game.actions().len() as u64));
        game.act(Action { act, at, time: Some(time) }).unwrap();
        if matches!(game.status(), GameStatus::Lost(_)) {
            game.undo();
        }
    }
    game
}

#[test]
fn the_waste_of_a_win_is_all_its_clicks_beyond_the_fewest() {
    let (mut dice, mut kinds) = (Dice::new(6), HashSet::new());
    for case in 0..60 {
        let layout = dice.layout(9, 12, 8 + case / 3);
        let game = careless_win(&layout, case % 2 == 0, &mut dice);
        let found = economy(&game, Effort::Normal, &Budget::default()).unwrap();
        assert_eq!(Game::replay(&layout, &found.shortest).unwrap().status(), GameStatus::Won);
        assert_eq!(found.shortest.len(), fewest(&layout, Effort::Normal));
        let wasted: usize = found.waste.iter().map(|waste| waste.clicks).sum();
        assert_eq!(wasted, game.actions().len() - found.shortest.len(), "case {case}");
        kinds.extend(found.waste.iter().map(|waste| waste.kind));

        let perfect = Game::replay(&layout, &found.shortest).unwrap();
        assert_eq!(economy(&perfect, Effort::Quick, &Budget::default()).unwrap().waste, []);
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn waste_is_told_in_words() {
    let layout = Layout::from_rows(["X.....", "......", "......", "...X.."]).unwrap();
    let actions = [(Act::Open, 0, 1), (Act::Open, 0, 1), (Act::Flag, 0, 0), (Act::Open, 0, 4)];
    let game = Game::replay(&layout, &actions.map(|(act, row, col)| act.at(Pos::new(row, col)))).unwrap();
    let waste = economy(&game, Effort::Normal, &Budget::default()).unwrap().waste;
    assert_eq!(
        waste.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "A chord or an opening would have done the click at r1c2.",
            "The click at r1c2 changed nothing.",
            "No chord needed the right click at r1c1."
        ]
    );

    let layout = Layout::from_rows(["...", ".X.", "..."]).unwrap();
    let opens: Vec<Action> =
        cells(&layout).into_iter().filter(|&at| !layout[at]).map(|at| Act::Open.at(at)).collect();
    let waste =
        economy(&Game::replay(&layout, &opens).unwrap(), Effort::Normal, &Budget::default()).unwrap().waste;
    assert!(
        waste
            .iter()
            .all(|waste| waste.kind == WasteKind::Detour && waste.to_string().starts_with("Chording r"))
    );
    assert_eq!(waste.iter().map(|waste| waste.clicks).sum::<usize>(), 3);
}

#[test]
fn a_losing_chord_is_credited_with_the_cells_beside_its_mine() {
    let layout = Layout::from_rows(["...", ".X.", "..."]).unwrap();
    let mut game = Game::covered(&layout);
    assert_eq!((Figures::of(&game).efficiency, Figures::of(&game).time), (None, None));
    for (second, (act, row, col)) in (0..).zip([(Act::Open, 0, 1), (Act::Flag, 0, 0), (Act::Chord, 0, 1)]) {
        game.act(Action { act, at: Pos::new(row, col), time: Some(Duration::from_secs(second)) }).unwrap();
    }
    let figures = Figures::of(&game);
    assert_eq!(
        [figures.three_bv, figures.three_bv_done, figures.left, figures.right, figures.chords],
        [8, 4, 1, 1, 1]
    );
    assert_eq!(
        [figures.time, figures.three_bv_per_second, figures.efficiency],
        [2.0, 2.0, 4.0 / 3.0].map(Some)
    );

    // The opening that this chord would reach has a flag in it, so only r2c1 is done.
    let layout = Layout::from_rows(["X....", "....."]).unwrap();
    let actions = [(Act::Open, 0, 1), (Act::Flag, 1, 2), (Act::Chord, 0, 1)]
        .map(|(act, row, col)| act.at(Pos::new(row, col)));
    assert_eq!(Figures::of(&Game::replay(&layout, &actions).unwrap()).three_bv_done, 1);
}
