//! Tokens as clues, blanks and marks. Every way to combine their meanings is weighed, with the clues that it leaves
//! no way to be met.

use super::Cell::{self, Blank, Clue};
use super::conventions::{Sense, UNKNOWN};
use super::{Context, FLAG, Gap, HOLE, Meaning, Role, Token, Tokens, ZERO};
use crate::base::sort::Sort;
use crate::base::{Grid, Note, NoteKind, Pos, Rules};
use crate::io::format::costs::Habit::*;
use crate::io::format::costs::{Cost, SOLVABLE_MARGIN};

/// Meanings are tried on a corner of this many rows and columns.
const CORNER: usize = 128;
/// More tokens, or more ways to combine their meanings, are no notation at all.
const MOST_TOKENS: usize = 32;
const MOST_WAYS: usize = 1000;

struct Trial<'t, 'a> {
    tokens: &'t [Token<'a>],
    /// What each token can mean here.
    senses: Vec<Vec<Sense>>,
    /// For each token, a bit for each that stands beside it somewhere.
    touches: Vec<u32>,
    corner: Grid<u8>,
    /// Clues from this row or column on count cells outside the corner.
    edge: Pos,
    gap: Gap,
    context: Context<'t>,
}

pub(super) fn read(tokens: &[Token<'_>], table: &Tokens<'_>, context: Context<'_>) -> Vec<Meaning> {
    if tokens.len() > MOST_TOKENS {
        return Vec::new();
    }
    let trial = Trial::new(tokens, table, context);
    let own = trial.as_we_write();
    let mut ways = match &own {
        Some(cells) if trial.is_beyond_doubt(cells) => vec![(0, cells.clone())],
        _ => trial.ways(),
    };
    ways.order_by_key(|way| way.0);
    let (mut meanings, mut least) = (Vec::new(), Slip.cost());
    for (cost, cells) in ways {
        if cost < Slip.cost().min(least + SOLVABLE_MARGIN) {
            meanings.extend(trial.meaning(cost, own.as_ref() == Some(&cells), cells));
            least = meanings.iter().map(|meaning| meaning.cost).fold(least, Cost::min);
        }
    }
    meanings
}

impl<'t, 'a> Trial<'t, 'a> {
    fn new(tokens: &'t [Token<'a>], table: &Tokens<'_>, context: Context<'t>) -> Self {
        let cells = table.grid.cells().len();
        let has_other_clues = tokens.iter().any(|token| token.digit() > Some(1));
        let senses = |token: &Token<'_>| {
            let is_sign = token.text.contains(|symbol| " ,;:|&\\\"'`[](){}".contains(symbol));
            let all = match (token.given, token.convention) {
                (Some(cell), _) => return vec![(cell, 0, 0)],
                (_, Some(known)) => known.among_clues,
                _ if token.is_frequent && !(is_sign && token.text.len() > 1) => UNKNOWN,
                _ => &[],
            };
            // Only a sea of zeros can be blank. Only a Minesweeper has open zeros, codes for flags, and no clue of 9.
            let is_possible = |&(cell, ..): &Sense| match (token.digit(), cell) {
                (Some(digit), Clue(clue)) => digit == clue,
                (Some(0), _) => {
                    context.rules != Some(Rules::Framed)
                        && (cells / 3..cells.saturating_sub(2)).contains(&token.count)
                        && has_other_clues
                }
                (Some(_), _) | (_, ZERO) => context.may_be_mines(),
                _ => cell == Blank || token.is_known() || context.may_be_mines() && !is_sign,
            };
            all.iter().copied().filter(is_possible).collect()
        };
        let grid = &table.grid;
        let corner = Grid::from_fn(grid.rows().min(CORNER), grid.cols().min(CORNER), |pos| grid[pos]);
        let mut touches = vec![0; tokens.len()];
        for (pos, &token) in corner.iter() {
            touches[usize::from(token)] |= corner.block(pos).fold(0, |near, pos| near | 1 << corner[pos]);
        }
        let edge = |side: usize| if side > CORNER { CORNER - 1 } else { side };
        let edge = Pos::new(edge(grid.rows()), edge(grid.cols()));
        Self {
            tokens,
            senses: tokens.iter().map(senses).collect(),
            touches,
            corner,
            edge,
            gap: table.gap,
            context,
        }
    }

    /// The meanings of the tokens in our own formats, if they are all those of one.
    fn as_we_write(&self) -> Option<Vec<Cell>> {
        let has = |text: &str| self.tokens.iter().any(|token| token.text == text && token.given.is_none());
        let blank = if has("") && self.gap == Gap::Own {
            ""
        } else if has(".") {
            "."
        } else {
            "-"
        };
        let cell = |token: &Token<'_>| match token.text {
            _ if token.given.is_some() => token.given,
            "F" => Some(FLAG),
            "S" => Some(HOLE),
            text if text == blank => Some(Blank),
            text if has(blank) && text == if blank.is_empty() { "?" } else { "#" } => Some(HOLE),
            _ => token.digit().map(Clue),
        };
        self.tokens.iter().map(cell).collect()
    }

    /// We write a hole as `S` where the blank could be an open zero, so only then are our symbols in doubt. So are
    /// digits with no blank, unless they are zeros and ones, which a hint is enough for.
    fn is_beyond_doubt(&self, own: &[Cell]) -> bool {
        let has_hole = self.tokens.iter().any(|token| token.is(Role::Hole) || token.given == Some(Blank));
        let spelt = (0..own.len()).find(|&index| own[index] == Blank && self.tokens[index].given.is_none());
        spelt.map_or(self.is_binary(), |blank| !(has_hole && self.could_be_zero(blank)))
    }

    fn is_binary(&self) -> bool {
        self.tokens.iter().all(|token| token.given.is_none() && token.digit().is_some_and(|digit| digit < 2))
    }

    fn can_mean(&self, index: usize, cell: Cell) -> bool {
        self.senses[index].iter().any(|sense| sense.0 == cell)
    }

    fn has_other_cover(&self, index: usize) -> bool {
        (0..self.tokens.len()).any(|other| {
            other != index && self.tokens[other].digit() != Some(0) && self.can_mean(other, Blank)
        })
    }

    /// Whether a token stands only beside clues, where no zero is written and something else can be covered.
    fn could_be_zero(&self, index: usize) -> bool {
        let is_in_the_way = |(other, token): (usize, &Token<'_>)| match token.digit() {
            Some(digit) => digit == 0,
            None => other != index && self.touches[index] >> other & 1 == 1,
        };
        self.can_mean(index, ZERO)
            && self.has_other_cover(index)
            && !self.tokens.iter().enumerate().any(is_in_the_way)
    }

    /// Each way to combine the meanings, with its cost before any clue is looked at.
    fn ways(&self) -> Vec<(Cost, Vec<Cell>)> {
        let count = self.senses.iter().fold(1usize, |count, senses| count.saturating_mul(senses.len()));
        let way = |mut number: usize| {
            let mut choose = |senses: &Vec<Sense>| {
                let sense = senses[number % senses.len()];
                number /= senses.len();
                sense
            };
            let chosen: Vec<Sense> = self.senses.iter().map(&mut choose).collect();
            let cells: Vec<Cell> = chosen.iter().map(|sense| sense.0).collect();
            let each = (0..cells.len()).map(|index| self.cost_of(index, chosen[index], &cells)).sum::<Cost>();
            (each + self.cost_together(&cells), cells)
        };
        (0..count.min(MOST_WAYS)).map(way).collect()
    }

    /// The cost of one token's meaning, beside those of the others.
    fn cost_of(&self, index: usize, (cell, alone, displaced): Sense, cells: &[Cell]) -> Cost {
        let token = &self.tokens[index];
        if token.given.is_some() || token.digit().map(Clue) == Some(cell) {
            return WrongClue
                .when(cell == Clue(9) && token.count > 1 && self.context.rules == Some(Rules::Mines));
        }
        let others = || (0..cells.len()).filter(move |&other| other != index);
        let another_is = |cell: Cell| others().any(|other| cells[other] == cell);
        let is_beside_plain_blank =
            others().any(|other| self.tokens[other].is(Role::Plain) && cells[other] == Blank);
        let is_covered_beside =
            |other: usize| self.touches[index] >> other & 1 == 1 && [Blank, FLAG].contains(&cells[other]);
        let fit = match cell {
            HOLE => Slip.when(token.is(Role::Hole) && !is_beside_plain_blank),
            ZERO => {
                Slip.when(cells.contains(&Clue(9)) && self.context.rules.is_none())
                    + ZeroBesideCovered.when(others().any(is_covered_beside))
                    + SecondZero.when(another_is(ZERO))
                    + ZeroWithNothingCovered.when(self.can_mean(index, Blank) && !self.has_other_cover(index))
            }
            Blank => {
                let is_space = token.text.is_empty() && self.gap == Gap::Space;
                let has_spelt_zero =
                    others().any(|other| cells[other] == ZERO && self.tokens[other].digit().is_none());
                BlankNeverBesideCovered.when(self.could_be_zero(index) && !another_is(ZERO))
                    + Slip.when(token.digit() == Some(0) && another_is(Blank))
                    + SpaceAsBlank.when(is_space)
                    + SpaceBesideSpeltZero.when(is_space && has_spelt_zero)
            }
            _ => 0,
        };
        fit + RulesGuessed.when(token.digit() == Some(9) && self.context.rules.is_none())
            + if another_is(self.senses[index][0].0) { displaced } else { alone }
    }

    /// The cost of tokens that mean the same, and of having no blank.
    fn cost_together(&self, cells: &[Cell]) -> Cost {
        let meaning = |cell: Cell| {
            self.tokens
                .iter()
                .zip(cells)
                .filter(move |read| *read.1 == cell && read.0.given.is_none())
                .map(|read| read.0)
        };
        let as_second = |token: &Token<'_>| match token.text {
            "?" => QuestionAsSecondBlank.cost(),
            _ if token.is(Role::Plain) && meaning(Blank).all(|token| token.is(Role::Plain)) => {
                SecondPlainBlank.cost()
            }
            _ => SecondBlank.cost(),
        };
        let blanks =
            meaning(Blank).map(as_second).sum::<Cost>() - meaning(Blank).map(as_second).max().unwrap_or(0);
        let gap = if self.gap == Gap::Space { Slip } else { GapAsSecondBlank };
        let may_lack_blanks = self.context.may_be_mines() && !cells.contains(&Clue(9));
        let could_have_blank = self
            .tokens
            .iter()
            .enumerate()
            .any(|(index, token)| token.digit().is_none() && self.can_mean(index, Blank));
        blanks
            + gap.when(blanks > 0 && meaning(Blank).any(|token| token.text.is_empty()))
            + SecondFlag.when(meaning(FLAG).count() > 1)
            + NothingBlank.when(!may_lack_blanks && could_have_blank && !cells.contains(&Blank))
    }

    /// These meanings with the cost of their wrong clues.
    fn meaning(&self, cost: Cost, is_own: bool, cells: Vec<Cell>) -> Option<Meaning> {
        let read = || self.tokens.iter().zip(cells.iter().copied());
        let may_be_mines =
            self.context.rules.map_or(!cells.contains(&Clue(9)), |rules| rules == Rules::Mines);
        let wrong_clues =
            unmet(&self.corner.map(|&token| cells[usize::from(token)]), self.edge, may_be_mines);
        // What is not known at all is a flag or a zero only if that meets every clue.
        if wrong_clues > 0 && read().any(|(token, cell)| !token.is_known() && cell != Blank) {
            return None;
        }
        let most = match self.gap {
            Gap::Space | Gap::Field if self.tokens.iter().any(|token| token.text.is_empty()) => {
                MostWithGaps.cost()
            }
            _ if is_own => MostInOwnSymbols.cost(),
            _ => MostForWrongClues.cost(),
        };
        let further = FurtherWrongClue.cost() * wrong_clues.saturating_sub(1) as Cost;
        let has_no_place = !cells.contains(&Blank) && wrong_clues > usize::from(cells.contains(&FLAG));
        let cost = cost
            + most.min(WrongClue.when(wrong_clues > 0) + further)
            + NoPlaceForMines
                .when(has_no_place && self.context.rules == Some(Rules::Mines) && !self.is_binary());

        let is_plain = |token: &Token<'_>, cell: Cell| {
            token.given.is_some()
                || token.digit().map(Clue) == Some(cell)
                || token.is(Role::Plain) && cell == Blank
        };
        let mut unusual: Vec<_> = read().filter(|&(token, cell)| !is_plain(token, cell)).collect();
        unusual.order_by_key(|(token, _)| !token.is(Role::Hole));
        let is_mines = unusual.iter().any(|&(token, cell)| cell == ZERO || token.digit() == Some(9));
        let note = super::note(&unusual, |token, cell| match cell {
            Blank | FLAG if token.is(Role::Hole) => HOLE,
            Blank => token.digit().map_or(FLAG, Clue),
            _ => Blank,
        });
        let hint = (self.is_binary() && wrong_clues > 0).then(|| {
            let text = "no cell is blank, and the clues cannot all be met: this may be a layout";
            Note::new(NoteKind::Symbols, text.into()).or_else("1=filled")
        });
        let is_guessed = !is_own && note.is_some();
        Some(Meaning {
            cells,
            cost,
            wrong_clues,
            is_layout: false,
            is_mines,
            is_guessed,
            note: note.or(hint),
        })
    }
}

/// How many clues before the `edge` have too many flags around them, or too few places for a filled cell.
fn unmet(grid: &Grid<Cell>, edge: Pos, clues_are_empty: bool) -> usize {
    let may_be_filled = Grid::from_fn(grid.rows(), grid.cols(), |pos| match grid[pos] {
        Cell::Marked(filled) => filled,
        Clue(_) if clues_are_empty => false,
        _ => grid.block(pos).all(|near| grid[near] != ZERO),
    });
    // Where nothing is covered, a flag that no clue counts is more likely a covered cell.
    let has_blank = grid.cells().contains(&Blank);
    let is_unmet = |&(pos, &cell): &(Pos, &Cell)| match cell {
        FLAG => !has_blank && grid.block(pos).all(|near| grid[near].clue().is_none()),
        Clue(clue) => {
            let least = grid.block(pos).filter(|&near| grid[near] == FLAG).count();
            !(least..=grid.block(pos).filter(|&near| may_be_filled[near]).count()).contains(&clue.into())
        }
        _ => false,
    };
    grid.iter().filter(|(pos, _)| pos.row < edge.row && pos.col < edge.col).filter(is_unmet).count()
}
