//! A saved game of Simon Tatham's Mosaic or Mines: a game ID, and the moves made so far.

use super::game_id::Cursor;
use super::{Content, Reader, Recognise, Record, Spec, only, tatham};
use crate::base::{Act, Error, Grid, Layout, Marks, Pos, Result};
use crate::engine::{Game, GameStatus};

pub(super) const SPEC: Spec = Spec::new(
    "tatham-save",
    Content::Any,
    Recognise::FirstLine(|line| line.starts_with("SAVEFILE:")),
    |reader| only(reader, read),
);

const MOVES: [&str; 3] = ["MOVE", "SOLVE", "RESTART"];

/// The lines of a save by their keys, each with its cursor at its value.
struct Save(Vec<(String, Cursor)>);

impl Save {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let mut lines = Vec::new();
        while let Some(line) = reader.lines.next_filled()? {
            let mut line = Cursor::new(line);
            let key = line.rest().split(':').next().unwrap_or_default().trim().to_string();
            line.skip_while(|symbol| symbol != ':');
            line.expect(":")?;
            let len = line.number("the length of a value")?;
            line.expect(":")?;
            if (line.rest().len() as u64) < len {
                let cause = format!(
                    "this value is cut short: expected {len} characters, found {}",
                    line.rest().len()
                );
                return Err(line.fault(cause).into());
            }
            lines.push((key, line));
        }
        Ok(Self(lines))
    }

    fn take(&mut self, key: &str) -> Result<Cursor> {
        let index = self.0.iter().position(|line| line.0 == key);
        index
            .map(|index| self.0.remove(index).1)
            .ok_or_else(|| Error::Invalid(format!("this save has no `{key}` line")))
    }

    /// The moves that have not been undone, from the last restart on, and whether one made the first click.
    fn moves(mut self) -> Result<(Vec<Cursor>, bool)> {
        let mut position = self.take("STATEPOS")?;
        let made = position.number("a number of states")?.saturating_sub(1);
        self.0.retain(|line| MOVES.contains(&&*line.0));
        if made > self.0.len() as u64 {
            return Err(position.fault(format!("expected {made} moves, found {}", self.0.len())).into());
        }
        self.0.truncate(made as usize);
        let restart = self.0.iter().rposition(|line| line.0 == "RESTART");
        // A restart names its game, which has no mines yet if it came before the first click.
        let has_clicked = restart.is_some_and(|restart| !self.0[restart].1.rest().starts_with('r'));
        let moves = self.0.drain(restart.map_or(0, |restart| restart + 1)..);
        Ok((moves.map(|line| line.1).collect(), has_clicked))
    }
}

fn read(reader: &mut Reader<'_>) -> Result<Record> {
    let mut save = Save::read(reader)?;
    let game = save.take("GAME")?;
    if !["Mosaic", "Mines"].contains(&game.rest()) {
        return Err(game.fault("expected a saved game of Mosaic or Mines").into());
    }
    let (rows, cols) = tatham::size(&mut save.take("CPARAMS")?)?;
    let (mut description, starts_covered) = (save.take("DESC")?, save.take("PRIVDESC").is_ok());
    let (moves, has_clicked) = save.moves()?;
    if game.rest() == "Mosaic" {
        let puzzle = tatham::mosaic(reader, &mut description, rows, cols)?.into_puzzle()?;
        let mut marks = Grid::filled(rows, cols, None);
        moves.into_iter().try_for_each(|mut step| mark(&mut marks, &mut step))?;
        return Ok(puzzle.with_marks(marks)?.into());
    }
    let board = tatham::mines(&mut description, rows, cols)?;
    let layout = board.clone().into_layout()?;
    let mut game = Game::covered(&layout).with_firm_flags(true);
    if let Some(start) = board.start.filter(|_| has_clicked || !starts_covered) {
        game.open(start)?;
    }
    // A win flags every mine.
    let mut last_flags = layout.clone();
    moves.into_iter().try_for_each(|mut step| play(&mut game, &layout, &mut last_flags, &mut step))?;
    let is_won = game.status() == GameStatus::Won;
    let flags = if is_won { last_flags.map(|&flag| flag.then_some(true)) } else { game.flags() };
    // A board stands for the game in which its start is open, and no more.
    let is_under_way = game.start().map_or(board.start.is_some(), |start| layout[start])
        || !game.clicks().is_empty()
        || flags.cells().contains(&Some(true));
    let has_position = reader.wanted() == Content::Puzzles || is_under_way && reader.wanted() == Content::Any;
    let puzzle = has_position.then(|| {
        reader
            .puzzle(Some(crate::base::Rules::Mines), game.clues().clone(), Some(layout.total()))?
            .with_marks(flags)
    });
    let start = game.start().or(board.start).filter(|&start| !layout[start]);
    Ok(Record {
        puzzle: puzzle.transpose()?,
        start,
        actions: is_under_way.then(|| game.actions().to_vec()),
        firm_flags: game.actions().iter().any(|action| action.act == Act::Flag),
        ..board
    })
}

/// `X,Y`, on a grid.
fn place<T>(step: &mut Cursor, grid: &Grid<T>) -> Result<Pos> {
    let pos = step.place()?;
    grid.get(pos).map(|_| pos).ok_or_else(|| step.fault(format!("{pos} is off the grid")).into())
}

/// Makes one move of Mosaic.
fn mark(marks: &mut Marks, step: &mut Cursor) -> Result<()> {
    const STATES: [Option<bool>; 3] = [None, Some(true), Some(false)];
    if let Some(turn) = ["t", "T"].iter().position(|sign| step.eat(sign)) {
        let pos = place(step, marks)?;
        let state = STATES.iter().position(|&state| state == marks[pos]).unwrap_or(0);
        marks[pos] = STATES[(state + turn + 1) % STATES.len()];
    } else if step.eat("d") || step.eat("e") {
        let from = place(step, marks)?;
        step.expect(",")?;
        let to = place(step, marks)?;
        step.expect(",")?;
        let state = STATES.iter().zip(["0", "1", "2"]).find(|state| step.eat(state.1));
        let &state = state.ok_or_else(|| step.unexpected("0, 1 or 2"))?.0;
        // A drag runs along a column or else a row, and leaves out the cell where it ends.
        let between = |from: usize, to: usize| if from < to { from..to } else { to + 1..from + 1 };
        let cells: Vec<_> = match from.col == to.col {
            true => between(from.row, to.row).map(|row| Pos::new(row, from.col)).collect(),
            false => between(from.col, to.col).map(|col| Pos::new(from.row, col)).collect(),
        };
        cells.into_iter().for_each(|pos| marks[pos] = marks[pos].or(state));
    } else if step.eat("s") {
        let bits = step.bits(marks.cells().len().next_multiple_of(8), 4)?;
        marks.cells_mut().iter_mut().zip(bits).for_each(|(mark, bit)| *mark = Some(bit));
    } else {
        return Err(step.unexpected("a move of Mosaic").into());
    }
    Ok(step.expect_end()?)
}

/// Makes one move of Mines, which may have several parts. After solving, only the `last_flags` can change.
fn play(game: &mut Game, layout: &Layout, last_flags: &mut Layout, step: &mut Cursor) -> Result<()> {
    if step.eat("S") {
        // Solving opens every safe cell, flagged or not.
        let flags = game.flags();
        last_flags.clone_from(layout);
        for (pos, _) in layout.iter().filter(|cell| !cell.1) {
            if game.status() == GameStatus::Playing && game.clues()[pos].is_none() {
                if flags[pos].is_some() {
                    game.flag(pos)?;
                }
                game.open(pos)?;
            }
        }
        return Ok(());
    }
    while !step.rest().is_empty() {
        let acts = [("O", Act::Open), ("F", Act::Flag), ("C", Act::Chord)];
        let (_, act) = acts
            .into_iter()
            .find(|(sign, _)| step.eat(sign))
            .ok_or_else(|| step.unexpected("a move of Mines"))?;
        let pos = place(step, layout)?;
        if game.status() == GameStatus::Playing {
            game.act(act.at(pos))?;
        } else if act == Act::Flag {
            last_flags[pos] ^= true;
        }
        step.eat(";");
    }
    Ok(())
}
