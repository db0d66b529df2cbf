//! `Game`, uniform deals and 3BV against plain twins.

use std::collections::HashMap;

use ninefold::format::Record;
use ninefold::generate::{self, BoardRequest, Deal};
use ninefold::{Board, Budget, Error, Game, GameStatus, Grid, Layout, Pos, Rules};

use crate::it::common::{Dice, plain_clue};

fn touches(a: Pos, b: Pos) -> bool {
    a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1
}

/// The whole state of a game, copied for every move.
#[derive(Clone, PartialEq)]
struct Plain {
    mines: Layout,
    open: Grid<bool>,
    flags: Grid<bool>,
}

impl Plain {
    fn covered(mines: &Layout) -> Self {
        Self { mines: mines.clone(), open: mines.map(|_| false), flags: mines.map(|_| false) }
    }

    fn cells(&self, wanted: impl Fn(Pos) -> bool) -> Vec<Pos> {
        self.mines.iter().map(|(cell, _)| cell).filter(|&cell| wanted(cell)).collect()
    }

    fn number(&self, cell: Pos) -> Option<u8> {
        plain_clue(&self.mines, Rules::Mines, cell).filter(|_| self.open[cell])
    }

    fn status(&self) -> GameStatus {
        match self.cells(|cell| self.open[cell] == self.mines[cell]) {
            odd if odd.is_empty() => GameStatus::Won,
            odd => {
                odd.into_iter().find(|&cell| self.open[cell]).map_or(GameStatus::Playing, GameStatus::Lost)
            }
        }
    }

    fn click(&mut self, cell: Pos) {
        self.open[cell] |= !self.flags[cell];
        loop {
            let zeros = self.cells(|cell| self.number(cell) == Some(0));
            let next = self.cells(|cell| !self.open[cell] && zeros.iter().any(|&zero| touches(zero, cell)));
            let Some(&next) = next.first() else { return };
            (self.open[next], self.flags[next]) = (true, false);
        }
    }

    fn chord(&mut self, cell: Pos) {
        if self.number(cell) == Some(self.cells(|near| touches(cell, near) && self.flags[near]).len() as u8) {
            let rest = self.cells(|near| touches(cell, near) && !self.flags[near]);
            match rest.iter().find(|&&near| self.mines[near]) {
                Some(&mine) => self.click(mine),
                None => rest.into_iter().for_each(|near| self.click(near)),
            }
        }
    }
}

/// A small board with a safe start.
pub(crate) fn small_board(dice: &mut Dice, side: usize) -> Board {
    let (rows, cols, density) = (1 + dice.below(side), 1 + dice.below(side), 5 + dice.below(25));
    let (mut layout, start) =
        (dice.layout(rows, cols, density), Pos::new(dice.below(rows), dice.below(cols)));
    layout[start] = false;
    Board::new(layout, start).unwrap()
}

#[test]
fn a_game_matches_its_plain_twin_under_random_moves() {
    let (mut dice, mut chords, mut ends) = (Dice::new(1), 0, [0, 0]);
    for _ in 0..400 {
        let board = small_board(&mut dice, 7);
        let (layout, mut game) = (board.layout(), Game::new(&board));
        let (mut plain, mut history) = (Plain::covered(layout), Vec::new());
        plain.click(board.start());
        for _ in 0..120 {
            let (cell, before) =
                (Pos::new(dice.below(layout.rows()), dice.below(layout.cols())), plain.clone());
            let kind = if layout[cell] && dice.chance(80) { 1 } else { dice.below(6) };
            if kind == 5 {
                assert_eq!(game.undo(), !history.is_empty());
                plain = history.pop().unwrap_or(plain);
            } else if plain.status() != GameStatus::Playing {
                assert!(game.open(cell).is_err() && game.flag(cell).is_err() && game.chord(cell).is_err());
                ends[usize::from(plain.status() == GameStatus::Won)] += 1;
            } else if kind == 1 {
                plain.flags[cell] ^= !plain.open[cell];
                assert_eq!(game.flag(cell).unwrap(), plain.flags[cell]);
            } else {
                let mut opened = if kind == 0 { game.open(cell) } else { game.chord(cell) }.unwrap().to_vec();
                (if kind == 0 { Plain::click } else { Plain::chord })(&mut plain, cell);
                opened.sort();
                assert_eq!(opened, plain.open.differences(&before.open));
                chords += usize::from(kind != 0 && !opened.is_empty());
            }
            if kind != 5 && plain != before {
                history.push(before);
            }
            assert_eq!(game.status(), plain.status());
            assert_eq!(*game.clues(), Grid::from_fn(layout.rows(), layout.cols(), |cell| plain.number(cell)));
            assert_eq!(game.flags(), plain.flags.map(|&flag| flag.then_some(true)));
            assert_eq!(game.mines_left(), layout.total() as isize - plain.flags.total() as isize);
            let replayed = Game::replay(layout, game.actions()).unwrap();
            assert_eq!(
                (replayed.clues(), replayed.flags(), replayed.status()),
                (game.clues(), game.flags(), game.status())
            );
        }
    }
    assert!(chords > 200 && ends.iter().all(|&count| count > 200), "{chords} {ends:?}");
}

#[test]
fn a_replay_names_the_click_that_cannot_be_made() {
    let board = Board::new(Layout::from_rows([".X."]).unwrap(), Pos::new(0, 0)).unwrap();
    let fault = |cols: &[usize]| {
        let actions =
            Vec::from_iter([0].iter().chain(cols).map(|&col| ninefold::Act::Open.at(Pos::new(0, col))));
        Game::replay(board.layout(), &actions).unwrap_err().to_string()
    };
    assert_eq!(fault(&[1, 2]), "action 3: r1c3 comes after the game's end: it was lost at r1c2");
    assert_eq!(fault(&[0, 2, 1]), "action 4: r1c2 comes after the game's end: it was already won");
    assert_eq!(fault(&[3]), "action 2: r1c4 is off the grid of 1 rows and 3 columns");
}

#[test]
fn three_bv_is_the_clicks_of_a_player_who_opens_zeros_first() {
    let mut dice = Dice::new(2);
    for _ in 0..300 {
        let board = small_board(&mut dice, 9);
        let (mut plain, mut clicks) = (Plain::covered(board.layout()), 0);
        let mut safe = plain.cells(|cell| !plain.mines[cell]);
        safe.sort_by_key(|&cell| plain_clue(board.layout(), Rules::Mines, cell));
        for cell in safe {
            clicks += usize::from(!plain.open[cell]);
            plain.click(cell);
        }
        assert_eq!(board.three_bv(), clicks);
    }
}

#[test]
fn uniform_deals_give_every_layout_about_as_often() {
    // Two mines among the 11 cells beside the start, or the 8 outside its block.
    for (deal, layouts) in [(Deal::Safe, 55), (Deal::Opening, 28)] {
        let request = BoardRequest { deal, ..BoardRequest::new(3, 4, 2).with_start(Pos::new(0, 0)) };
        let mut seen: HashMap<Board, usize> = HashMap::new();
        for seed in 0..layouts as u64 * 400 {
            *seen.entry(generate::board(&request, seed, &Budget::default()).unwrap()).or_default() += 1;
        }
        assert_eq!(seen.len(), layouts);
        for (board, count) in seen {
            assert_eq!(board.layout().total(), 2);
            assert!(deal == Deal::Safe || Game::new(&board).clues()[board.start()] == Some(0));
            assert!((320..480).contains(&count), "{deal}: {count}");
        }
    }
}

#[test]
fn a_uniform_deal_can_fill_all_that_it_does_not_spare() {
    for (deal, room) in [(Deal::Safe, 15), (Deal::Opening, 7)] {
        let make = |mines| {
            generate::board(&BoardRequest { deal, ..BoardRequest::new(4, 4, mines) }, 1, &Budget::default())
        };
        assert_eq!(Game::new(&make(room).unwrap()).status(), GameStatus::Won);
        assert!(matches!(make(room + 1), Err(Error::Unattainable(_))));
    }
}

#[test]
fn every_deal_can_be_stopped_while_it_lays_its_mines() {
    for &deal in Deal::ALL {
        let request = BoardRequest { deal, ..BoardRequest::new(100, 100, 2000) };
        let board = generate::board(&request, 1, &Budget::default().with_stop(&|| true));
        assert!(matches!(board, Err(Error::Stopped)), "{deal}");
    }
}

#[test]
fn a_record_keeps_flags_chords_and_times() {
    let actions = r#"[{"do":"flag","at":[0,2]},{"do":"open","at":[1,1],"time":0.0},{"do":"chord","at":[1,1],"time":1.23}]"#;
    let record: Record =
        serde_json::from_str(&format!(r#"{{"solution":["..X.","...."],"actions":{actions}}}"#)).unwrap();
    let written = serde_json::to_string(&record).unwrap();
    let game = r#""start":[1,1],"clicks":[[0,0],[1,2]]"#;
    assert_eq!(written, format!(r#"{{"solution":["..X.","...."],{game},"actions":{actions}}}"#));
    assert_eq!(record.position().unwrap().marks().to_rows(), ["??X?", "????"]);

    let edited = serde_json::from_str::<Record>(&written.replace("[[0,0],[1,2]]", "[[0,0]]"));
    assert!(edited.unwrap_err().to_string().starts_with("`clicks` and `actions` tell different games"));
}
