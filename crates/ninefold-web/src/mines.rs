//! A game of Minesweeper. The page keeps only its board and its moves, and each question replays them.

use ninefold::format::Record;
use ninefold::generate::{self, BoardRequest};
use ninefold::{Board, Budget, Game, GameStatus, Pos};
use serde::Deserialize;
use serde_json::json;

use crate::wire::{Result, seed, sent};

#[derive(Deserialize)]
pub(crate) struct Order {
    rows: usize,
    cols: usize,
    mines: usize,
    deal: String,
    seed: String,
    start: Pos,
}

pub(crate) fn deal(order: &Order, budget: &Budget) -> Result {
    let request = BoardRequest::new(order.rows, order.cols, order.mines);
    let request = request.with_deal(order.deal.parse()?).with_start(order.start);
    sent(&generate::board(&request, seed(&order.seed)?, budget)?)
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Move {
    Open,
    Flag,
    Chord,
}

/// A board, and the moves after its start.
#[derive(Deserialize)]
pub(crate) struct Course {
    board: Board,
    moves: Vec<(Move, Pos)>,
}

impl Course {
    pub(crate) fn game(&self) -> Result<Game> {
        let mut game = Game::new(&self.board);
        for &(kind, cell) in &self.moves {
            match kind {
                Move::Open => drop(game.open(cell)?),
                Move::Flag => drop(game.flag(cell)?),
                Move::Chord => drop(game.chord(cell)?),
            }
        }
        Ok(game)
    }
}

/// All that the page shows of a game. Its end uncovers the mines: as flags after a win, and as they are after a loss.
pub(crate) fn scene(game: &Game) -> Result {
    let (mines, flags, status) = (game.layout(), game.flags(), game.status());
    let symbol = |cell: Pos| match (game.clues()[cell], status, mines[cell], flags[cell].is_some()) {
        (Some(number), ..) => char::from(b'0' + number),
        (_, GameStatus::Lost(opened), ..) if opened == cell => '!',
        (_, GameStatus::Lost(_), true, false) => '*',
        (_, GameStatus::Lost(_), false, true) => 'x',
        (_, GameStatus::Won, ..) | (.., true) => 'F',
        _ => '.',
    };
    let row = |row| String::from_iter((0..mines.cols()).map(|col| symbol(Pos::new(row, col))));
    let (status, counter) = (status.name(), if status == GameStatus::Won { 0 } else { game.mines_left() });
    let (cells, position, record) =
        (Vec::from_iter((0..mines.rows()).map(row)), game.position()?, Record::from(game));
    sent(
        &json!({ "cells": cells, "status": status, "counter": counter, "position": position, "record": record }),
    )
}
