//! Whole readings of a text, and their ranking.

use std::rc::Rc;

use super::Text;
use super::fault::{self, Fault};
use super::found::{Choice, Found, Stated};
use super::keys::{self, Total};
use super::piece::{self, Kind, Origin};
use super::roles::{self, Parse, Role};
use crate::base::sort::Sort;
use crate::io::format::Content;
use crate::io::format::costs::{self, Cost, MARGIN, SOLVABLE_MARGIN};

/// A reading that costs this much more than the best cannot matter, whatever solving shows.
const REACH: Cost = SOLVABLE_MARGIN + costs::WRONG_CLUE.cost;
const MOST_CHOICES: usize = 8;

pub(super) struct Candidate<'a> {
    cost: Cost,
    pub(super) parse: Rc<Parse>,
    /// The tables that are grids, and how each is read.
    pub(super) tables: Rc<[Found<'a>]>,
    pub(super) choices: Vec<Rc<Choice<'a>>>,
    /// The first line that has no role.
    slip: Option<Fault<'a>>,
}

/// The best reading, and then those that are not clearly worse. No two give the same records.
pub(super) fn closest<'a>(text: &Text<'a>) -> Vec<Candidate<'a>> {
    let (mut all, mut least) = (Vec::new(), Cost::MAX - REACH);
    for parse in roles::parses(text) {
        if parse.cost >= least + REACH {
            break;
        }
        all.extend(candidates(text, parse));
        least = all.iter().map(|candidate| candidate.cost).fold(least, Cost::min);
    }
    all.order_by_key(|candidate| candidate.cost);
    let reach =
        if all.first().is_some_and(Candidate::is_guessed) { REACH } else { MARGIN + costs::WRONG_CLUE.cost };
    let mut distinct: Vec<Candidate<'_>> = Vec::new();
    for candidate in all.into_iter().take_while(|candidate| candidate.cost < least + reach) {
        if !distinct.iter().any(|other| other.is_same(&candidate)) {
            distinct.push(candidate);
        }
    }
    if distinct.len() > 1 {
        distinct.iter_mut().for_each(|candidate| {
            candidate.cost += candidate.choices.iter().map(|choice| choice.hidden_cost()).sum::<Cost>()
        });
        distinct.order_by_key(|candidate| candidate.cost);
        let (least, is_suspect) = (distinct[0].cost, distinct[0].is_guessed() && distinct[0].is_impossible());
        let is_plain = !distinct[0].is_guessed() && distinct[0].fault().is_none();
        distinct.retain(|candidate| {
            if is_plain && candidate.is_guessed() && candidate.fault().is_none() && candidate.is_impossible()
            {
                return false;
            }
            let is_way_out = || is_suspect && candidate.fault().is_none() && !candidate.is_impossible();
            candidate.cost < least + MARGIN || candidate.cost < least + SOLVABLE_MARGIN && is_way_out()
        });
    }
    distinct
}

impl<'a> Candidate<'a> {
    /// Its first fault in the text.
    pub(super) fn fault(&self) -> Option<&Fault<'a>> {
        let in_table = self.choices.iter().find_map(|choice| choice.record().err());
        // A table that has lost a row to a slip is not to blame for that.
        let before = |fault: &&Fault<'_>| {
            self.slip.as_ref().is_none_or(|slip| {
                self.choices.iter().any(|choice| {
                    choice.place.as_ptr() > fault.place.as_ptr()
                        && choice.place.as_ptr() < slip.place.as_ptr()
                })
            })
        };
        in_table.filter(before).or(self.slip.as_ref())
    }

    fn is_same(&self, other: &Self) -> bool {
        let grids = |choice: &'_ Rc<Choice<'a>>| {
            choice.record().ok().map(|record| (record.puzzle.clone(), record.layout.clone()))
        };
        match (self.fault(), other.fault()) {
            (None, None) => self.choices.iter().map(grids).eq(other.choices.iter().map(grids)),
            (one, other) => one.map(|fault| fault.kind) == other.map(|fault| fault.kind),
        }
    }

    fn is_guessed(&self) -> bool {
        let is_guessed = |choice: &Rc<Choice<'_>>| {
            choice.way.as_ref().is_ok_and(|(shape, meaning, total)| {
                meaning.is_guessed
                    || shape.cost > 0
                    || shape.is_cropped
                    || total.guess.is_some_and(|guess| guess.1.cost > 0)
            })
        };
        self.parse.guesses.iter().any(|guess| guess.1.cost > 0) || self.choices.iter().any(is_guessed)
    }

    pub(super) fn is_impossible(&self) -> bool {
        self.choices.iter().any(|choice| choice.solutions() == Some(0))
    }
}

/// The readings of one parse. Grids of a batch are written alike, so they take their second meanings together.
fn candidates<'a>(text: &Text<'a>, parse: Parse) -> Vec<Candidate<'a>> {
    let found =
        parse.tables.iter().map(|(lines, form)| Found::new(text, &parse, lines.clone(), *form)).collect();
    let (tables, asides, mut cost) = grids(text, found);
    let Some(batch) = batch_cost(&parse, &tables) else { return Vec::new() };
    let (mut slip, slips) = slips(text, &parse, &tables, &asides);
    let totals = totals(text, &tables).unwrap_or_else(|fault| {
        slip.get_or_insert(fault);
        vec![Vec::new(); tables.len()]
    });
    let mut choices: Vec<_> =
        tables.iter().zip(&totals).map(|(table, totals)| table.choices(totals, text.context)).collect();
    for choices in choices.iter_mut().filter(|choices| {
        tables.len() > 1 && choices.get(1).is_some_and(|second| second.cost < choices[0].cost + MARGIN)
    }) {
        choices.order_by_key(|choice| choice.cost + choice.hidden_cost());
    }
    cost += parse.cost + batch + slips + choices.iter().map(|choices| choices[0].cost).sum::<Cost>();
    let (parse, tables) = (Rc::new(parse), Rc::from(tables));
    let candidate = |rank: usize| {
        let extra = |choices: &Vec<Rc<Choice<'_>>>| Some(choices.get(rank)?.cost - choices[0].cost);
        let least = choices.iter().filter_map(extra).min()?;
        let chosen = choices.iter().map(|choices| {
            &choices[if extra(choices).is_some_and(|extra| extra < least + MARGIN) { rank } else { 0 }]
        });
        Some(Candidate {
            cost: cost + least,
            parse: Rc::clone(&parse),
            tables: Rc::clone(&tables),
            choices: chosen.cloned().collect(),
            slip: slip.clone(),
        })
    };
    (0..MOST_CHOICES).map_while(candidate).collect()
}

/// The tables that are grids, those that are solutions beside them or other data, and the cost of supposing so.
fn grids<'a>(text: &Text<'a>, found: Vec<Found<'a>>) -> (Vec<Found<'a>>, Vec<Found<'a>>, Cost) {
    let wants_layouts = text.context.wanted == Content::Layouts;
    let is_wanted =
        |table: &&Found<'_>| if wants_layouts { !table.ways.is_empty() } else { table.is_puzzle() };
    let heaviest = |is_source: bool| {
        found
            .iter()
            .filter(is_wanted)
            .filter(|table| (table.origin != Origin::Line) == is_source)
            .map(Found::weight)
            .max()
    };
    let (in_source, in_lines, of_all) =
        (heaviest(true), heaviest(false), found.iter().map(Found::weight).max());
    let has_clues = |table: &&Found<'_>| table.is_puzzle() || !table.is_picture() && !table.ways.is_empty();
    let sizes: std::collections::HashSet<_> = found.iter().filter(has_clues).map(Found::size).collect();
    let is_commented = |table: &Found<'_>| {
        let above = text.pieces.get(table.lines.start.wrapping_sub(1));
        table.rows.iter().all(|row| row.starts_with('#'))
            && above.is_some_and(|piece| piece.kind == Kind::Words && piece.text.starts_with("# "))
    };
    let is_whole_list = |table: &Found<'_>| {
        let is_end = |piece: Option<&piece::Piece<'_>>| piece.is_none_or(|piece| piece.kind == Kind::Break);
        let is_shown = |piece: &&piece::Piece<'_>| piece.kind != Kind::Empty;
        is_end(text.pieces[..table.lines.start].iter().rfind(is_shown))
            && is_end(text.pieces[table.lines.end..].iter().find(is_shown))
    };
    let has_others = !found.iter().all(is_commented);
    let (has_source, wanted) =
        (found.iter().any(|table| table.origin != Origin::Line), in_source.max(in_lines));
    let cost_aside = |table: &Found<'_>| {
        let is_small = |beside: Option<usize>| Some(2 * table.weight()) < beside;
        let has_other_content = wants_layouts
            && wanted.is_some()
            && table.fault.as_ref().is_some_and(|fault| fault.1.kind == crate::base::ErrorKind::FoundClues);
        let is_solution =
            !wants_layouts && !table.is_puzzle() && table.is_picture() && sizes.contains(&table.size());
        let is_data = match table.origin {
            _ if !has_source || table.form.rows.is_some() => false,
            Origin::Line if Some(table.weight() / 2) <= in_source => true,
            _ if table.is_puzzle() || table.origin != Origin::Line && !is_whole_list(table) => false,
            _ => is_small(of_all) || !wants_layouts && wanted.is_some() && !table.ways.is_empty(),
        };
        if is_solution || has_other_content && table.form.rows.is_none() || has_others && is_commented(table)
        {
            Some(0)
        } else {
            is_data.then_some(costs::OTHER_DATA.cost)
        }
    };
    let costs: Vec<_> = found.iter().map(cost_aside).collect();
    let (mut grids, mut asides) = (Vec::new(), Vec::new());
    for (table, cost) in found.into_iter().zip(&costs) {
        if cost.is_some() { asides.push(table) } else { grids.push(table) }
    }
    (grids, asides, costs.into_iter().flatten().sum())
}

/// What it costs that these grids stand in one text, if they can.
fn batch_cost(parse: &Parse, tables: &[Found<'_>]) -> Option<Cost> {
    let first = tables.first()?;
    let mut counts = parse
        .roles
        .iter()
        .filter_map(|role| if let Role::NumberOfGrids(count) = role { Some(*count) } else { None });
    let is_impossible = |table: &Found<'_>| {
        table.form.rows.is_none() && table.form.total.is_some_and(|total| total >= table.weight())
    };
    if counts.any(|count| count != tables.len() || first.size().1 == 1) || tables.iter().any(is_impossible) {
        return None;
    }
    let statements = |table: &Found<'_>| {
        (table.form.rows.is_some(), table.form.rows.is_none() && table.form.total.is_some())
    };
    let (rows, cols) = first.size();
    let are_squares = tables.len() > 1
        && rows == cols
        && rows >= 4
        && tables.iter().all(|table| table.size() == (rows, cols));
    Some(
        costs::UNLIKE_GRIDS.when(tables.iter().any(|table| statements(table) != statements(first)))
            + costs::EQUAL_SQUARES.when(are_squares),
    )
}

/// The first line that is a slip, and what the lines that were skipped beside the grids cost on top.
fn slips<'a>(
    text: &Text<'a>,
    parse: &Parse,
    tables: &[Found<'a>],
    asides: &[Found<'a>],
) -> (Option<Fault<'a>>, Cost) {
    let (pieces, legend) = (&text.pieces, text.legend());
    let is_source = tables.iter().any(|table| table.origin != Origin::Line);
    let mut is_aside = vec![false; pieces.len()];
    asides.iter().for_each(|table| is_aside[table.lines.clone()].fill(true));
    let (mut faults, mut cost) = (Vec::new(), 0);
    for (index, table) in tables.iter().enumerate() {
        let (sample, lines) = (table.sample(), table.lines.clone());
        let from = index.checked_sub(1).map_or(0, |before| tables[before].lines.end);
        let to = tables.get(index + 1).map_or(pieces.len(), |next| next.lines.start);
        let sides: [&mut dyn Iterator<Item = usize>; 3] =
            [&mut (from..lines.start).rev(), &mut lines.clone(), &mut (lines.end..to)];
        for (side, range) in sides.into_iter().enumerate() {
            // Whether nothing but space and rules has come between the table and this line, and whether words have.
            let (mut is_next, mut is_past_words) = (true, false);
            for (distance, at) in range
                .enumerate()
                .take_while(|&(_, at)| side == 1 || !is_aside[at] || pieces[at].origin == Origin::Line)
                .filter(|&(_, at)| !is_aside[at])
            {
                let (piece, role) = (&pieces[at], parse.roles[at]);
                let is_number = || piece::numbers(piece.text).is_some_and(|numbers| numbers.len() == 1);
                let is_under_header = side == 0 && table.form.rows.is_some();
                let is_sealed = side != 1
                    && !is_under_header
                    && piece.kind == Kind::Blank
                    && (table.form.cols.is_some() || distance > 0);
                let fault = match role {
                    Role::Slip
                        if side != 1
                            && is_source
                            && piece.origin == Origin::Line
                            && (is_past_words || piece::numbers(piece.text).is_some()) =>
                    {
                        None
                    }
                    Role::Slip
                        if side != 1 && is_past_words && !is_number() && !sample.is_like(piece, legend) =>
                    {
                        None
                    }
                    Role::Slip => Some(sample.blame(piece.text, text.context)),
                    Role::Skipped
                        if !is_next
                            || is_sealed
                            || piece.origin == Origin::Code
                            || piece.kind == Kind::Rule =>
                    {
                        None
                    }
                    Role::Skipped if !table.form.cut.has_gaps() && sample.may_be_blank_row(piece) => {
                        cost += costs::BLANK_ROW_SKIPPED.when(side == 1 || distance == 0);
                        None
                    }
                    Role::Skipped
                        if side == 1 && piece.kind == Kind::Blank && piece.text.len() == sample.row.len() =>
                    {
                        None
                    }
                    Role::Skipped => {
                        let is_blank_edge = piece.kind == Kind::Blank
                            && table.rows.iter().any(|row| row.as_ptr() == piece.text.as_ptr());
                        let like_row = (!is_blank_edge && sample.is_like(piece, legend))
                            .then(|| sample.blame(piece.text, text.context));
                        let fault = like_row
                            .or_else(|| fault::in_header(piece.text).filter(|_| side == 0 && distance == 0));
                        cost += costs::LIKE_A_ROW.when(fault.is_some());
                        fault
                    }
                    _ => None,
                };
                faults.extend(fault.filter(|_| faults.len() < 64).map(|fault| (at, fault)));
                is_next &= side == 1
                    || !piece.is_filled() && piece.kind != Kind::Break
                    || piece.kind == Kind::Dashes;
                is_past_words |= piece.kind == Kind::Words;
            }
        }
    }
    (faults.into_iter().min_by_key(|fault| fault.0).map(|fault| fault.1), cost)
}

/// For each grid, the totals that words in the text may give it.
fn totals<'a>(text: &Text<'a>, tables: &[Found<'a>]) -> Result<Vec<Vec<Stated<'a>>>, Fault<'a>> {
    let is_read = |&at: &usize| {
        text.context.may_be_mines() && matches!(text.pieces[at].kind, Kind::Words | Kind::Signs)
    };
    let lines = (0..text.pieces.len()).filter(is_read);
    let mut all: Vec<(usize, Total<'a>)> =
        lines.flat_map(|at| keys::totals(text.pieces[at].text).map(move |total| (at, total))).collect();
    let largest = tables.iter().map(Found::weight).max().unwrap_or(0);
    all.retain(|(_, total)| total.mines < largest);
    // In a program, a number that is parted from the grid by other code may be about another.
    let is_far = |at: usize, table: &Found<'_>| {
        let between = text
            .pieces
            .get(at + 1..table.lines.start)
            .or(text.pieces.get(table.lines.end..at))
            .unwrap_or_default();
        let is_call =
            |piece: &piece::Piece<'_>| piece.text.split_once('(').is_some_and(|(_, rest)| rest.contains(')'));
        table.origin != Origin::Line
            && (between.len() > 200
                || between.iter().any(|piece| piece.kind == Kind::Empty) && between.iter().any(is_call))
    };
    let of = |table: &Found<'_>, statements: &[(usize, Total<'a>)], is_shared: bool| {
        let is_sure =
            |&&(at, total): &&(usize, Total<'_>)| !total.is_doubtful && !is_shared && !is_far(at, table);
        let sure: Vec<_> = statements.iter().filter(is_sure).take(MOST_CHOICES).collect();
        let stated = |total: &Total<'a>, habit| Stated {
            mines: Some(total.mines),
            is_left: total.is_left,
            guess: Some((total.place, habit)),
        };
        if let Some(header) = table.form.total {
            let other = sure.iter().find(|(_, total)| total.mines != header && !total.is_left);
            return other.map_or(Ok(Vec::new()), |(_, total)| {
                Err(Fault::new(total.place, format!("this total differs from the header's, {header}")))
            });
        }
        Ok(match statements.first() {
            Some((_, first)) if sure.is_empty() => {
                let none = Stated { mines: None, ..stated(first, costs::DOUBTFUL_TOTAL_SKIPPED) };
                statements
                    .iter()
                    .take(3)
                    .map(|(_, total)| stated(total, costs::DOUBTFUL_TOTAL))
                    .chain([none])
                    .collect()
            }
            _ => sure.iter().map(|(_, total)| stated(total, costs::STATED_TOTAL)).collect(),
        })
    };
    let is_one_each = tables.len() > 1 && all.len() == tables.len();
    let each = |(index, table)| {
        if is_one_each {
            of(table, &all[index..=index], false)
        } else {
            of(table, &all[..all.len().min(64)], tables.len() > 1)
        }
    };
    tables.iter().enumerate().map(each).collect()
}
