//! From the rows of one table to its tokens. Where gaps are cells, it may have several shapes.

use std::rc::Rc;

use super::cut::{Cut, within_walls};
use super::fault::Fault;
use super::rows::{Row, Table};
use crate::base::{Grid, Pos};
use crate::io::format::costs::Habit::*;
use crate::io::format::costs::{Bill, Cost};
use crate::io::format::symbols::{Gap, Tokens};

/// Gaps that were left off the ends of rows may not make a grid many times larger than its text.
const MOST_CELLS_A_BYTE: usize = 16;
/// The widest step from one cell to the next.
const MOST_PITCH: usize = 4;
/// So many symbols never stand in step by chance.
const MOST_BY_CHANCE: usize = 12;

/// Tokens, and all that it takes to suppose that they are the grid.
pub(super) type Shape<'a> = (Tokens<'a>, Bill<'a>);

impl<'a> Table<'a> {
    /// Its shapes, the whole one first. There is none if it cannot have the width that is stated.
    pub(super) fn shapes(&self) -> Result<Vec<Shape<'a>>, Fault<'a>> {
        let rows = if self.form.cut == Cut::Columns { &self.rows[..] } else { &[] };
        let symbols =
            |row: &Rc<Row<'a>>| within_walls(row.cells).chars().enumerate().filter(|place| place.1 != ' ');
        let places = || rows.iter().flat_map(symbols).map(|place| place.0);
        let (first, count) = (places().min().unwrap_or(0), places().take(MOST_BY_CHANCE).count());
        let is_in_step =
            |&pitch: &usize| pitch == 1 || count > 0 && places().all(|place| (place - first) % pitch == 0);
        let pitches = Vec::from_iter((1..=MOST_PITCH).filter(is_in_step));
        // It is chance if symbols stand in a wider step than this, or nearly all with one space between them.
        let groups = || rows.iter().take(64).flat_map(|row| within_walls(row.cells).trim().split(' '));
        let is_sparse =
            groups().count() > 8 + 8 * groups().filter(|group| group.chars().count() != 1).count();

        let lengths =
            |row: &Rc<Row<'a>>| Vec::from_iter(within_walls(row.cells).trim().split(' ').map(str::len));
        let is_grouped = rows.len() > 2
            && rows.iter().all(|row| lengths(row).len() > 1 && lengths(row) == lengths(&rows[0]));
        let mut shapes = Vec::new();
        for &pitch in &pitches {
            let is_chance = Some(&pitch) != pitches.last() || pitch == 1 && is_sparse;
            if is_chance && count == MOST_BY_CHANCE {
                continue;
            }
            let (tokens, mut bill) = (self.tokens(first % pitch, pitch)?, self.bill.clone());
            let is_padded = self.header.cols > Some(tokens.grid.cols()) && pitch > 1;
            bill.cost += GapsInLine.when(pitch == 1 && is_grouped)
                + InStepByChance.when(is_chance) * (count / 4) as Cost
                + WideStep.when(pitch > 2 || is_padded);
            // With no gaps, another cut gives the same tokens.
            if self.form.cut != Cut::Columns || tokens.spellings.contains(&"") {
                shapes.extend(self.with_sides(tokens, bill));
            }
        }
        Ok(shapes)
    }

    /// The tokens of every `pitch`th place, with gaps where a row ends early.
    fn tokens(&self, origin: usize, pitch: usize) -> Result<Tokens<'a>, Fault<'a>> {
        let (mut spellings, mut by_byte) = (Vec::<&str>::new(), [None; 128]);
        let mut number = |token: &'a str| {
            let mut find = || {
                let known = spellings.iter().position(|known| *known == token);
                // So many different tokens are no grid, which the first of them will show.
                u8::try_from(known.unwrap_or(spellings.len()))
                    .inspect(|_| spellings.extend(known.is_none().then_some(token)))
                    .unwrap_or(u8::MAX)
            };
            match *token.as_bytes() {
                [byte] => *by_byte[usize::from(byte)].get_or_insert_with(find),
                _ => find(),
            }
        };
        let (mut cells, mut rows, mut cols) = (Vec::new(), Vec::new(), 1);
        for row in self.rows.iter().map(|row| row.cells) {
            let (start, mut place) = (cells.len(), 0);
            self.form.cut.each_token(row, |token| {
                cells.extend((pitch == 1 || place % pitch == origin).then(|| number(token)));
                place += 1;
            });
            rows.push(start..cells.len());
            cols = cols.max(cells.len() - start);
            Fault::bad_size(row, rows.len(), cols, self.text.frame()).map_or(Ok(()), Err)?;
        }
        if rows.len() * cols > MOST_CELLS_A_BYTE * (cells.len() + rows.len()) + 4096 {
            return Err(Fault::new(self.first().cells, "the rows differ too much in length"));
        }
        let missing = if cells.len() < rows.len() * cols { number(&self.first().cells[..0]) } else { 0 };
        let cell = |pos: Pos| cells[rows[pos.row].clone()].get(pos.col).copied().unwrap_or(missing);
        let gap = match self.form.cut {
            Cut::Columns => Gap::Space,
            Cut::Sheet(',') | Cut::Spaced => Gap::Own,
            _ => Gap::Field,
        };
        Ok(Tokens { grid: Grid::from_fn(rows.len(), cols, cell), spellings, gap })
    }
}
