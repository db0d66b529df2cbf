//! A game of Minesweeper.

use ninefold::{Act, Action, Budget, Game, GameStatus, Marks, Pos, Puzzle, report};
use serde::Serialize;

use crate::wire::{Refusal, Result};

/// What the last of some moves did.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Played {
    opened: Vec<Pos>,
    /// Whether it took a move back.
    undone: bool,
}

/// Takes these actions, and for each none takes one back.
pub(crate) fn play(game: &mut Game, moves: &[Option<Action>]) -> Result<Played> {
    let mut played = Played::default();
    for &step in moves {
        played = match step {
            Some(action) => {
                let placed = |error| Refusal { cell: Some(action.at), ..*Box::<Refusal>::from(error) };
                Played { opened: game.act(action).map_err(placed)?.to_vec(), undone: false }
            }
            None => Played { opened: Vec::new(), undone: game.undo() },
        };
    }
    Ok(played)
}

/// Plays every move that follows from one number, and gives them. It leans on the flags that the numbers prove, and
/// on no other, so it neither loses the game nor gives a mine away.
pub(crate) fn routine(mut game: Game, budget: &Budget) -> Result<Vec<Action>> {
    let first = game.actions().len();
    while game.status() == GameStatus::Playing {
        let (before, hint) = (game.actions().len(), report::coach(&game, budget)?);
        let Some(hinted) = hint.answer() else { break };
        let mut mines = hinted.puzzle.marks().clone();
        hinted.wrong_marks.iter().flatten().for_each(|&flag| mines[flag] = None);
        while game.status() == GameStatus::Playing && sweep(&mut game, &mut mines)? {}
        if game.actions().len() == before {
            break;
        }
    }
    Ok(game.actions()[first..].to_vec())
}

/// Completes each number that the known `mines` decide. False if there is none.
fn sweep(game: &mut Game, mines: &mut Marks) -> Result<bool> {
    let (position, mut flags) = (game.position()?.with_marks(mines.clone())?, game.flags());
    let (mut numbers, mut has_moved) = (position.clues().clone(), false);
    report::marking(&position).finished.into_iter().for_each(|number| numbers[number] = None);
    for (number, _) in numbers.iter().filter(|(_, number)| number.is_some()) {
        let decided = report::completion(&position, number);
        for &cell in decided.filled.iter().chain(&decided.empty) {
            if game.clues()[cell].is_some() || game.status() != GameStatus::Playing {
                continue;
            }
            let mark = decided.empty.is_empty().then_some(true);
            if std::mem::replace(&mut flags[cell], mark) != mark {
                game.act(Act::Flag.at(cell))?;
            }
            if mark.is_none() {
                game.open(cell)?;
            }
            (mines[cell], has_moved) = (mark, true);
        }
    }
    Ok(has_moved)
}

/// All that a player sees of a game.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Scene {
    /// A number, `.` covered or `F` flagged; and after a loss `*` a mine, `!` the one opened or `x` a wrong flag.
    cells: Vec<String>,
    status: Status,
    fatal: Option<Pos>,
    counter: isize,
    /// What the player knows, which leaves out the flags.
    position: Puzzle,
    flags: Marks,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
enum Status {
    Playing,
    Won,
    Lost,
}

/// A game's end uncovers the mines: as flags after a win, and as they are after a loss.
pub(crate) fn scene(game: &Game) -> Result<Scene> {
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
    let (status, fatal, counter) = match status {
        GameStatus::Won => (Status::Won, None, 0),
        GameStatus::Lost(mine) => (Status::Lost, Some(mine), game.mines_left()),
        _ => (Status::Playing, None, game.mines_left()),
    };
    Ok(Scene {
        cells: (0..mines.rows()).map(row).collect(),
        status,
        fatal,
        counter,
        position: game.position()?,
        flags,
    })
}
