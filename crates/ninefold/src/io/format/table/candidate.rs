//! Whole readings of a text, and their ranking.

use std::rc::Rc;

use super::Text;
use super::choice::Choice;
use super::fault::Fault;
use super::found::Found;
use super::labels::Labels;
use super::piece::{self, Kind, Origin};
use super::roles::{self, Form, Parse, Role};
use super::slips::slips;
use super::totals::totals;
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
        text.pieces[table.lines.clone()].iter().all(|row| row.text.starts_with('#'))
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
        let Form { rows, total, labels, .. } = table.form;
        (rows.is_some(), rows.is_none() && total.is_some(), labels > Labels::Bullet)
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
