//! `guess` against a plain game-tree search, and `autoplay` against `guess`.

use std::collections::{BTreeMap, HashMap};

use ninefold::generate::{BoardRequest, Deal};
use ninefold::{
    Board, Budget, Clues, Effort, Error, Game, GameStatus, Grid, Guess, Layout, Pos, Puzzle, Rules, WinRate,
    autoplay,
};

use crate::it::common::{Dice, fits, plain_count};

fn guess(position: &Puzzle, effort: Effort) -> Guess {
    ninefold::guess(position, effort, &Budget::default()).unwrap()
}

fn position(rows: &[&str], mines: usize) -> Puzzle {
    Puzzle::new(Rules::Mines, Grid::from_rows(rows.iter().copied()).unwrap()).unwrap().with_total(mines)
}

fn covered(position: &Puzzle) -> Vec<Pos> {
    position.clues().iter().map(|(cell, _)| cell).filter(|&cell| position.known(cell).is_none()).collect()
}

/// Every way of playing on, with no rule about which clicks are worth trying.
pub(crate) struct PlainTree {
    pub(crate) cells: Vec<Pos>,
    /// The numbers of each layout that fits.
    layouts: Vec<Clues>,
    known: HashMap<Vec<usize>, usize>,
}

impl PlainTree {
    pub(crate) fn new(position: &Puzzle) -> Self {
        let cells = covered(position);
        let flags = position.marks().map(|&mark| mark == Some(true));
        let layout = |bits: u32| {
            let mut layout = flags.clone();
            cells.iter().enumerate().for_each(|(bit, &cell)| layout[cell] = bits >> bit & 1 == 1);
            layout
        };
        let left = position.total().unwrap() - flags.total();
        let layouts = (0..1u32 << cells.len()).filter(|bits| bits.count_ones() as usize == left).map(layout);
        let layouts =
            layouts.filter(|layout| fits(position, layout)).map(|layout| plain_count(&layout, Rules::Mines));
        Self { layouts: layouts.collect(), cells, known: HashMap::new() }
    }

    fn outcomes(&self, set: &[usize], cell: Pos) -> Vec<Vec<usize>> {
        let mut outcomes = BTreeMap::<u8, Vec<usize>>::new();
        for &layout in set {
            self.layouts[layout][cell].inspect(|&number| outcomes.entry(number).or_default().push(layout));
        }
        outcomes.into_values().collect()
    }

    fn wins(&mut self, set: Vec<usize>) -> usize {
        if let Some(&wins) = self.known.get(&set) {
            return wins;
        }
        let mut most = 1;
        for cell in self.cells.clone() {
            let outcomes = self.outcomes(&set, cell);
            if outcomes != [set.clone()] {
                most = most.max(outcomes.into_iter().map(|outcome| self.wins(outcome)).sum());
            }
        }
        self.known.insert(set, most);
        most
    }

    /// The safety of a click, and the chance of winning with it.
    pub(crate) fn chances(&mut self, cell: Pos) -> [f64; 2] {
        let outcomes = self.outcomes(&Vec::from_iter(0..self.layouts.len()), cell);
        let safe = outcomes.iter().map(Vec::len).sum();
        [safe, outcomes.into_iter().map(|outcome| self.wins(outcome)).sum()]
            .map(|n: usize| n as f64 / self.layouts.len() as f64)
    }

    /// Whether any run of safe clicks changes the odds of a cell.
    pub(crate) fn is_informed(&self, cell: Pos) -> bool {
        let safe =
            |set: &[usize], cell| set.iter().filter(|&&layout| self.layouts[layout][cell].is_some()).count();
        let all = Vec::from_iter(0..self.layouts.len());
        let mut sets = vec![all.clone()];
        while let Some(set) = sets.pop() {
            if safe(&set, cell) * all.len() != safe(&all, cell) * set.len() {
                return true;
            }
            let clicks = self.cells.iter().filter(|&&click| safe(&set, click) == set.len());
            sets.extend(clicks.flat_map(|&click| self.outcomes(&set, click)).filter(|part| *part != set));
        }
        false
    }

    fn check(position: &Puzzle, guess: &Guess) {
        let mut tree = Self::new(position);
        let all: Vec<[f64; 2]> = tree.cells.clone().into_iter().map(|cell| tree.chances(cell)).collect();
        let [safest, best] = [0, 1].map(|which| all.iter().map(|chances| chances[which]).fold(0.0, f64::max));
        assert!(guess.exact && (guess.best.win.unwrap() - best).abs() < 1e-9, "{position:?} {guess:?}");
        assert_eq!(guess.safety() == 1.0, safest == 1.0, "{position:?}");
        assert_eq!(guess.candidates[0].click, guess.click());
        for candidate in &guess.candidates {
            let [safety, win] = tree.chances(candidate.click);
            assert!((candidate.safety - safety).abs() < 1e-9, "{position:?} {candidate:?}");
            assert!((candidate.win.unwrap() - win).abs() < 1e-9, "{position:?} {candidate:?}");
        }
    }
}

fn board(cols: usize, rows: usize, mines: usize, seed: u64) -> Board {
    let request =
        BoardRequest { deal: Deal::Safe, ..BoardRequest::new(rows, cols, mines) }.with_start(Pos::new(0, 0));
    ninefold::generate::board(&request, seed, &Budget::default()).unwrap()
}

#[test]
fn a_cell_whose_number_settles_the_rest_beats_one_as_safe() {
    let guess = guess(&position(&[".1000", ".2211", "2.3.2", "....."], 5), Effort::Quick);
    assert_eq!(
        guess.text(),
        "r4c1 is 33.3% likely to be a mine: as safe as r2c1, but its number settles the rest. \
         With best play it wins 66.7% of games, and r2c1 only 33.3%."
    );
}

#[test]
fn endgames_agree_with_a_plain_search() {
    let (mut dice, mut guesses) = (Dice::new(1), 0);
    for _ in 0..3000 {
        let (rows, cols, density) = (1 + dice.below(5), 2 + dice.below(6), 15 + dice.below(35));
        let (layout, shown) = (dice.layout(rows, cols, density), 30 + dice.below(60));
        let clues = plain_count(&layout, Rules::Mines).map(|clue| clue.filter(|_| dice.chance(shown)));
        let marks = layout.map(|&mine| dice.chance(if mine { 30 } else { 3 }).then_some(mine));
        let position =
            Puzzle::new(Rules::Mines, clues).unwrap().with_marks(marks).unwrap().with_total(layout.total());
        let cells = covered(&position);
        if cells.len() <= 13
            && cells.iter().any(|&cell| !layout[cell])
            && PlainTree::new(&position).layouts.len() <= 130
        {
            let guess = guess(&position, Effort::Normal);
            PlainTree::check(&position, &guess);
            guesses += usize::from(guess.safety() < 1.0);
        }
    }
    assert!(guesses > 400, "only {guesses} positions needed a guess");
}

#[test]
fn every_effort_searches_a_thousand_layouts() {
    // 3 mines in 19 cells make 969 layouts.
    let marks = Grid::from_fn(4, 5, |cell| (cell == Pos::new(0, 0)).then_some(true));
    let position = position(&["....."; 4], 4).with_marks(marks).unwrap();
    let guesses: Vec<Guess> = Effort::ALL.iter().map(|&effort| guess(&position, effort)).collect();
    assert!(guesses.iter().all(|guess| guess.exact && *guess == guesses[0]));
    // The chance that is claimed is what playing every layout wins.
    let cells = covered(&position);
    let mut wins = 0;
    for bits in (0..1u32 << 19).filter(|bits| bits.count_ones() == 3) {
        let is_mine =
            |cell| cells.iter().position(|&other| other == cell).is_none_or(|bit| bits >> bit & 1 == 1);
        let mut game = Game::covered(&Grid::from_fn(4, 5, is_mine));
        game.open(guesses[0].click()).unwrap();
        while game.status() == GameStatus::Playing {
            let seen = game.position().unwrap().with_marks(position.marks().clone()).unwrap();
            game.open(guess(&seen, Effort::Quick).click()).unwrap();
        }
        wins += u32::from(game.status() == GameStatus::Won);
    }
    assert_eq!(guesses[0].best.win, Some(f64::from(wins) / 969.0));
}

#[test]
fn walled_off_regions_are_searched_however_many_layouts_they_make_together() {
    // Thirty 50/50s in a row, each between two flags.
    let tosses = |tail: &str| {
        let (clues, marks) = (".1..".repeat(30) + tail, "?.?X".repeat(30) + &tail.replace('.', "?"));
        position(&[&clues], 60 + tail.len() / 4)
            .with_marks(Grid::from_rows([marks.as_str()]).unwrap())
            .unwrap()
    };
    assert_eq!(guess(&tosses(""), Effort::Quick).best.win, Some(0.5f64.powi(30)));

    // With a long stretch that cannot be searched, a region's click is still best, but no chance is claimed.
    let guess = guess(&tosses(&".".repeat(60)), Effort::Normal);
    assert_eq!(
        (guess.click(), guess.safety(), guess.best.win, guess.exact),
        (Pos::new(0, 0), 0.5, None, false)
    );
    assert!(guess.text().contains("clears the region in 50% of games"), "{}", guess.text());
}

/// The game's clicks are legal, and its guesses are those of `guess`, with or without flags.
fn check_play(board: &Board, effort: Effort) -> usize {
    let played = autoplay(board, effort, &Budget::default()).unwrap();
    let (mut game, mut guesses) = (Game::new(board), 0);
    for &click in played.game.clicks() {
        let position = game.position().unwrap();
        let odds = ninefold::odds(&position, &Budget::default()).unwrap();
        if odds.grid()[click] > 0.0 {
            assert_eq!(odds.certainly_empty(), []);
            let plain = guess(&position, effort);
            assert_eq!(plain.click(), click);
            assert_eq!(played.guessed[guesses].safety, plain.safety());
            assert!(played.guessed[guesses].win.is_none_or(|win| plain.best.win == Some(win)));
            assert!((plain.safety() + odds.grid()[click] - 1.0).abs() < 1e-9);
            let flagged =
                position.with_marks(odds.grid().map(|&risk| (risk == 1.0).then_some(true))).unwrap();
            assert_eq!(guess(&flagged, effort), plain);
            guesses += 1;
        }
        assert!(!game.open(click).unwrap().is_empty());
    }
    assert_ne!(game.status(), GameStatus::Playing);
    assert_eq!((played.won, played.guesses), (game.status() == GameStatus::Won, guesses));
    guesses
}

#[test]
fn autoplay_guesses_as_guess_does() {
    let expert = (0..24).map(|seed| check_play(&board(30, 16, 99, seed), Effort::Normal));
    let small = (0..90).map(|seed| check_play(&board(7, 6, 11, seed), Effort::ALL[seed as usize % 3]));
    assert!(expert.sum::<usize>() > 35 && small.sum::<usize>() > 100);
}

#[test]
fn boards_that_look_the_same_get_the_same_click() {
    let mut compared = 0;
    for seed in 0..40 {
        let board = board(16, 16, 50, seed);
        let clicks = autoplay(&board, Effort::Normal, &Budget::default()).unwrap().game.clicks().to_vec();
        let before = &clicks[..clicks.len().saturating_sub(1)];
        let seen_on = |board: &Board| {
            let mut game = ninefold::Game::new(board);
            assert!(before.iter().all(|&click| game.open(click).is_ok()));
            game.position().unwrap()
        };
        let seen = seen_on(&board);
        // Another layout in which the last click, which lost, is safe.
        let Some(&last) = clicks.last().filter(|&&last| board.layout()[last]) else { continue };
        let marks = Grid::from_fn(16, 16, |cell| (cell == last).then_some(false));
        let other: Layout =
            match ninefold::solve(&seen.clone().with_marks(marks).unwrap(), &Budget::default()) {
                ninefold::Verdict::Unique(layout) | ninefold::Verdict::Multiple(layout, _) => layout,
                verdict => panic!("a certain mine was clicked: {verdict:?}"),
            };
        let twin = Board::new(other, board.start()).unwrap();
        assert_eq!(seen_on(&twin), seen);
        assert!(
            autoplay(&twin, Effort::Normal, &Budget::default()).unwrap().game.clicks().starts_with(&clicks)
        );
        compared += 1;
    }
    assert!(compared > 10);
}

/// A clue in every second row and column.
fn lattice(rows: usize, cols: usize) -> Puzzle {
    let mut dice = Dice::new(3);
    let is_clue = |cell: Pos| cell.row % 2 == 1 && cell.col % 2 == 1;
    let layout = Grid::from_fn(rows, cols, |cell| {
        !is_clue(cell) && (cell.row % 2 == 0 && cell.col % 2 == 1 && cell.row % 4 == 0 || dice.chance(25))
    });
    let numbers = plain_count(&layout, Rules::Mines);
    let clues = Grid::from_fn(rows, cols, |cell| numbers[cell].filter(|_| is_clue(cell)));
    Puzzle::new(Rules::Mines, clues).unwrap().with_total(layout.total())
}

#[test]
fn a_wide_position_falls_back_and_says_so() {
    let position = lattice(13, 25);
    let odds = ninefold::odds(&position, &Budget::default()).unwrap();
    let counted = guess(&position, Effort::Quick);
    assert_eq!((Some(counted.click()), counted.exact), (odds.safest_guess(), false));
    assert!(counted.text().contains("too wide to look ahead"), "{}", counted.text());

    let less = guess(&lattice(9, 25), Effort::Normal);
    assert!(less.text().contains("from less of it") && !less.exact, "{}", less.text());

    let rough = ninefold::guess(&position, Effort::Deep, &Budget::default().with_memory(100_000)).unwrap();
    assert!(rough.text().contains("too wide to count") && !rough.exact, "{}", rough.text());
    assert!((rough.safety() + odds.grid()[rough.click()] - 1.0).abs() < 0.1, "{rough:?}");
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    let refusal =
        |position: &Puzzle| ninefold::guess(position, Effort::Normal, &Budget::default()).unwrap_err();
    assert!(refusal(&position(&["1.."], 1).with_total(None)).to_string().contains("number of mines"));
    assert!(refusal(&position(&["1."], 1)).to_string().contains("the game is won"));
    assert!(matches!(refusal(&position(&["1.."], 3)), Error::Impossible(conflict) if conflict.total));
    let mosaic = Puzzle::new(Rules::Mosaic, Grid::from_rows(["1.."]).unwrap()).unwrap().with_total(1);
    assert!(refusal(&mosaic).to_string().contains("mosaic puzzle"));
    let stopped = Budget::default().with_stop(&|| true);
    assert!(matches!(autoplay(&board(30, 16, 170, 1), Effort::Deep, &stopped), Err(Error::Stopped)));
}

#[test]
fn a_win_rate_has_wilsons_interval() {
    let mut rate = WinRate::default();
    assert_eq!((rate.rate(), rate.interval()), (None, [0.0, 1.0]));
    (rate.games, rate.wins, rate.guesses) = (100, 40, 250);
    assert_eq!(
        rate.to_string(),
        "Won 40 of 100 games: 40.00% (95% interval 30.94% to 49.80%), with 2.50 guesses a game."
    );
}
