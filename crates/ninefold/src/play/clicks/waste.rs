//! Where a player spent more clicks than the shortest way.
//!
//! The player's chords are a plan too. First come the clicks that this plan did not need, and then the areas
//! where the best plan's chords are cheaper.

use std::fmt;

use serde::Serialize;

use super::Plan;
use crate::base::sort::Sort;
use crate::base::words::{listed, plural};
use crate::base::{Act, Clues, Grid, Pos, Result};
use crate::engine::Game;

/// Why clicks were not needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) enum WasteKind {
    /// The click changed nothing.
    Idle,
    /// It planted a flag that no chord used, or lifted one, or planted it again.
    SpareFlag,
    /// It opened what one of the game's chords or openings would have.
    Early,
    /// Other chords clear this area in fewer clicks.
    Detour,
}

/// Clicks that the shortest way does without. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Waste {
    /// Why they were not needed.
    pub(crate) kind: WasteKind,
    /// The click's cell, or the first of a detour's.
    pub(crate) at: Pos,
    /// How many.
    pub(crate) clicks: usize,
    /// Which of the game's actions it was, from 0. For a detour, the first to clear all round one of its numbers.
    pub(crate) action: usize,
    /// For a detour, the numbers to chord.
    pub(crate) chord: Vec<Pos>,
    /// For a detour, the player's chords to leave out.
    pub(crate) skip: Vec<Pos>,
}

impl fmt::Display for Waste {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_NAMED: usize = 4;
        let list =
            |cells: &[Pos]| listed(&mut cells.iter().map(Pos::to_string), cells.len(), MOST_NAMED, "more");
        let (at, chord, skip, saved) =
            (self.at, list(&self.chord), list(&self.skip), plural(self.clicks, "click"));
        match self.kind {
            WasteKind::Idle => write!(f, "The click at {at} changed nothing."),
            WasteKind::SpareFlag => write!(f, "No chord needed the right click at {at}."),
            WasteKind::Early => write!(f, "A chord or an opening would have done the click at {at}."),
            WasteKind::Detour if skip.is_empty() => write!(f, "Chording {chord} saves {saved}."),
            WasteKind::Detour if chord.is_empty() => write!(f, "Not chording {skip} saves {saved}."),
            WasteKind::Detour => write!(f, "Chording {chord} in place of {skip} saves {saved}."),
        }
    }
}

/// The waste in the part of the board that a game cleared, and the player's plan with its detours mended.
pub(super) fn find(game: &Game, numbers: &Clues, best: &Plan) -> Result<(Vec<Waste>, Plan)> {
    let is_open = |cell: Pos| game.clues()[cell].is_some();
    let mut plan = Plan::new(numbers, is_open);
    let (mut again, mut opened_by, mut is_idle) = (game.rewound(), numbers.map(|_| 0), Vec::new());
    for (index, &action) in game.actions().iter().enumerate() {
        let is_flag = action.act == Act::Flag && again.clues()[action.at].is_none();
        let opened = again.act(action)?;
        opened.iter().for_each(|&cell| opened_by[cell] = index);
        is_idle.push(opened.is_empty() && !is_flag);
        if action.act == Act::Chord
            && numbers[action.at] != Some(0)
            && opened.iter().any(|&cell| is_open(cell))
        {
            plan.flip(plan.index(action.at));
        }
    }

    let (mut waste, mut is_paid) = (Vec::new(), numbers.map(|_| false));
    for (index, (action, is_idle)) in game.actions().iter().zip(is_idle).enumerate() {
        let (at, cell) = (action.at, plan.index(action.at));
        let kind = match action.act {
            _ if is_idle => Some(WasteKind::Idle),
            Act::Flag => {
                let is_used = numbers[at].is_none() && plan.is_touched(cell);
                (!is_used || std::mem::replace(&mut is_paid[at], true)).then_some(WasteKind::SpareFlag)
            }
            Act::Open if plan.is_active(cell) => {
                (!start_group(&plan, at, &mut is_paid)).then_some(WasteKind::Early)
            }
            Act::Open => (is_open(at) && plan.is_touched(cell)).then_some(WasteKind::Early),
            Act::Chord => (numbers[at] == Some(0)).then_some(WasteKind::Early),
        };
        waste.extend(kind.map(|kind| Waste {
            kind,
            at,
            clicks: 1,
            action: index,
            chord: vec![],
            skip: vec![],
        }));
    }

    let is_cleared = |cell| numbers.block(cell).all(|near| game.clues()[near] == numbers[near]);
    let chordable = numbers.iter().filter(|&(cell, number)| *number > Some(0) && is_cleared(cell));
    let cells: Vec<usize> = chordable.map(|(cell, _)| plan.index(cell)).collect();
    // The smallest changes teach most, so they come first. Only together may the last ones save anything.
    for (gap, least) in [(Some(0), 1), (Some(1), 1), (Some(2), 0), (None, 1)] {
        let areas = plan.differences(best, &cells, gap.unwrap_or(0));
        for area in if gap.is_some() { areas } else { vec![areas.concat()] } {
            let Some(clicks @ 1..) = plan.flip_to_save(&area, least) else { continue };
            let places = || area.iter().map(|&cell| plan.pos(cell));
            let (chord, skip) = places().partition(|&cell| plan.is_active(plan.index(cell)));
            let cleared_by =
                |cell| numbers.block(cell).map(|near| opened_by[near]).max().map(|last| (last, cell));
            let (action, at) = places().filter_map(cleared_by).min().unwrap_or_default();
            waste.push(Waste { kind: WasteKind::Detour, at, clicks, action, chord, skip });
        }
    }
    waste.order_by_key(|waste| waste.action);
    Ok((waste, plan))
}

/// Marks the group of an active cell as started. False if it already was.
fn start_group(plan: &Plan, first: Pos, is_started: &mut Grid<bool>) -> bool {
    let (is_new, mut waiting) = (!is_started[first], vec![first]);
    while let Some(cell) = waiting.pop() {
        if plan.is_active(plan.index(cell)) && !std::mem::replace(&mut is_started[cell], true) {
            waiting.extend(is_started.block(cell));
        }
    }
    is_new
}
