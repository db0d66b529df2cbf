//! Whole readings of a text, and their ranking.

use std::ops::Range;
use std::rc::Rc;

use super::asides::asides;
use super::choice::{self, Choice};
use super::fault::Fault;
use super::kind::Kind;
use super::labels::Labels;
use super::piece::{Origin, Parting};
use super::rows::{self, Table};
use super::{Text, sections, totals};
use crate::base::sort::Sort;
use crate::io::format::costs::Habit::*;
use crate::io::format::costs::{Bill, Cost, MARGIN, REACH, SOLVABLE_MARGIN};

const MOST_CHOICES: usize = 8;

pub(super) struct Candidate<'a> {
    /// All that it costs, and the habits that are not those of one grid.
    pub(super) bill: Bill<'a>,
    /// How each grid is read.
    pub(super) choices: Vec<Rc<Choice<'a>>>,
}

/// The best reading, and then those that are not clearly worse. No two give the same records.
pub(super) fn closest<'a>(text: &'a Text<'a>) -> Vec<Candidate<'a>> {
    let with_tables = |sections: Vec<Range<usize>>| {
        let mut all = Vec::new();
        for section in sections {
            let tables = rows::tables(text, &section);
            // Only in a program may a section have no table at all.
            if tables.is_empty() && text.pieces[section].iter().all(|piece| piece.origin == Origin::Line) {
                return None;
            }
            all.extend(Some(tables).filter(|tables| !tables.is_empty()));
        }
        // Each later grid may get back what it shares with the first.
        Some((all.iter().map(|tables| tables[0].bill.cost - REACH).sum::<Cost>(), all))
    };
    let mut partitions = Vec::from_iter(sections::partitions(text).into_iter().filter_map(with_tables));
    partitions.order_by_key(|partition| partition.0);
    let mut all = Vec::<Candidate<'a>>::new();
    for (least, sections) in partitions {
        if all.iter().all(|candidate| least < candidate.bill.cost) {
            all.extend(candidates(text, sections));
        }
    }
    all.order_by_key(|candidate| (candidate.bill.cost, candidate.choices.len()));
    let Some(best) = all.first() else { return all };
    let most = best.bill.cost + if best.is_guessed() { REACH } else { MARGIN + WrongClue.cost() };
    let mut distinct: Vec<Candidate<'_>> = Vec::new();
    for candidate in all.into_iter().take_while(|candidate| candidate.bill.cost < most) {
        distinct.extend(
            Some(candidate).filter(|candidate| !distinct.iter().any(|other| other.is_same(candidate))),
        );
    }
    if distinct.len() > 1 {
        for candidate in &mut distinct {
            candidate.bill.cost += candidate.choices.iter().map(|choice| choice.hidden_cost()).sum::<Cost>();
        }
        distinct.order_by_key(|candidate| candidate.bill.cost);
        let (least, is_suspect) =
            (distinct[0].bill.cost, distinct[0].is_guessed() && distinct[0].is_impossible());
        let is_plain = !distinct[0].is_guessed() && distinct[0].fault().is_none();
        distinct.retain(|candidate| match candidate.fault() {
            None if candidate.is_impossible() => {
                candidate.bill.cost < least + MARGIN && !(is_plain && candidate.is_guessed())
            }
            None if is_suspect => candidate.bill.cost < least + SOLVABLE_MARGIN,
            _ => candidate.bill.cost < least + MARGIN,
        });
    }
    distinct
}

impl<'a> Candidate<'a> {
    /// Its first fault in the text.
    pub(super) fn fault(&self) -> Option<&Fault<'a>> {
        self.choices.iter().find_map(|choice| choice.record().err())
    }

    fn is_same(&self, other: &Self) -> bool {
        match (self.fault(), other.fault()) {
            (None, None) => {
                self.choices.len() == other.choices.len()
                    && self.choices.iter().zip(&other.choices).all(|(one, other)| one.is_same(other))
            }
            (one, other) => one.map(|fault| fault.kind) == other.map(|fault| fault.kind),
        }
    }

    fn is_guessed(&self) -> bool {
        let is_guessed = |bill: &Bill<'_>| {
            bill.habits.iter().any(|(habit, _)| habit.cost() != 0 && !habit.words().is_empty())
        };
        is_guessed(&self.bill)
            || self.choices.iter().any(|choice| {
                is_guessed(&choice.bill)
                    || choice.is_cropped()
                    || choice.meaning().is_some_and(|meaning| meaning.is_guessed)
            })
    }

    pub(super) fn is_impossible(&self) -> bool {
        self.choices.iter().any(|choice| choice.solutions() == Some(0))
    }
}

/// The readings of one partition. Grids of a batch are written alike, so they take their second meanings together.
fn candidates<'a>(text: &Text<'a>, sections: Vec<Vec<Table<'a>>>) -> Vec<Candidate<'a>> {
    let (mut bill, mut all) = (Bill::default(), Vec::<Vec<Choice<'a>>>::new());
    let is_titled = text
        .pieces
        .iter()
        .find(|piece| piece.parting() == Parting::Text)
        .is_some_and(|piece| !piece.has_cells());
    for mut choices in sections.into_iter().map(choice::choices) {
        for Choice { bill, .. } in &mut choices {
            let is_paid = |habit| all.first().is_some_and(|first| first[0].bill.has(habit));
            bill.cost -= bill.habits.iter().map(|known| known.0.when(is_paid(known.0)).max(0)).sum::<Cost>();
        }
        choices.order_by_key(|choice| choice.bill.cost);
        let (table, first) = (&choices[0].table, choices[0].table.first());
        let is_sized = table.header.rows.is_some();
        // Nothing but a header parts rows that touch, and only where the first grid has one too.
        let is_touching = text.pieces[table.section.start].kind == Kind::Cells;
        let are_sized = is_sized && all.first().is_none_or(|first| first[0].table.header.rows.is_some());
        match text.parting(table.section.start..first.at) {
            _ if table.section.start == 0 => {}
            _ if is_touching && !are_sized => bill.cost += Slip.cost(),
            parting if is_sized || parting == Parting::Break => {}
            Parting::Text => bill.suppose(PartedByRemark, first.cells, !is_titled),
            _ => bill.suppose(Parted, first.cells, true),
        }
        all.push(choices);
    }
    let mut grids = Vec::new();
    for (aside, choices) in asides(text, &all).into_iter().zip(all) {
        match aside {
            Some(habit) => bill.cost += habit.cost() + choices[0].table.bill.cost,
            None => grids.push(choices),
        }
    }
    let Some(last) = grids.last().map(|choices| &choices[0]) else { return Vec::new() };
    let statements = |Table { header, form, .. }: &Table<'_>| {
        (header.rows.is_some(), header.rows.is_none() && header.total.is_some(), form.labels > Labels::Bullet)
    };
    let (side, count, stated) = (last.size().0, grids.len(), statements(&last.table));
    bill.cost += EqualSquares
        .when(count > 1 && side >= 4 && grids.iter().all(|choices| choices[0].size() == (side, side)));
    for choice in grids[..count - 1].iter_mut().flatten() {
        choice.bill.cost += UnlikeGrids.when(statements(&choice.table) != stated);
    }
    let distinct = |mut choices: Vec<Choice<'a>>| {
        choices.retain(|choice| choice.table.header.grids.is_none_or(|grids| grids == count));
        choice::weigh_edges(&mut choices);
        choices.order_by_key(|choice| choice.bill.cost);
        let (most, mut distinct) = (choices.first()?.bill.cost + REACH, Vec::<Rc<Choice<'a>>>::new());
        for choice in choices.into_iter().take_while(|choice| choice.bill.cost < most) {
            if distinct.len() < MOST_CHOICES && !distinct.iter().any(|other| other.is_same(&choice)) {
                distinct.push(Rc::new(choice));
            }
        }
        if count > 1
            && distinct.get(1).is_some_and(|second| second.bill.cost < distinct[0].bill.cost + MARGIN)
        {
            distinct.order_by_key(|choice| choice.bill.cost + choice.hidden_cost());
        }
        Some(distinct)
    };
    let Some(grids) = totals::with_totals(text, grids).into_iter().map(distinct).collect::<Option<Vec<_>>>()
    else {
        return Vec::new();
    };
    bill.cost += grids.iter().map(|choices| choices[0].bill.cost).sum::<Cost>();
    let candidate = |rank: usize| {
        let extra = |choices: &Vec<Rc<Choice<'_>>>| Some(choices.get(rank)?.bill.cost - choices[0].bill.cost);
        let least = grids.iter().filter_map(extra).min()?;
        let chosen = |choices: &Vec<Rc<Choice<'a>>>| {
            choices[if extra(choices).is_some_and(|extra| extra < least + MARGIN) { rank } else { 0 }].clone()
        };
        Some(Candidate {
            bill: Bill { cost: bill.cost + least, ..bill.clone() },
            choices: grids.iter().map(chosen).collect(),
        })
    };
    (0..).map_while(candidate).collect()
}
