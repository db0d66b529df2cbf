//! Cells as a game of Minesweeper.

use std::collections::BTreeSet;

use ninefold::{Grid, Pos, Rules, Side};

use super::cell::Cell;
use super::cover::{self, Looks, State};
use super::draft::{Draft, POSSIBLE, is_on};
use super::glyph::Glyph;
use super::lost;

/// A face further than this from all others says nothing of its cell.
const ALIKE: f32 = 3.0 * cover::SAME;

/// The reading, and whether covered cells look different from opened ones, as in a game they do.
pub(super) fn read(cells: &Grid<Cell>, cut: &[Side]) -> (Draft, bool) {
    let mut doubtful = BTreeSet::new();
    let is_number = |glyph| matches!(glyph, Glyph::Digit(_));
    let is_lost = lost::is_shown(cells);
    let mut states = cells.map(|cell| {
        let number: f32 =
            cell.odds.ranked().iter().filter(|(glyph, _)| is_number(*glyph)).map(|one| one.1).sum();
        match cell.glyph() {
            _ if cell.is_hidden => State::Unclear,
            _ if is_lost && (cell.may_be_mine() || number < 0.25 && cell.odds.crossed() > 0.5) => {
                State::Shown
            }
            Glyph::Plain => State::Plain,
            Glyph::Digit(digit) if number > 0.75 => State::Number(digit),
            Glyph::Flag if number < 0.25 => State::Flag,
            Glyph::Query if cell.is_sure() => State::Covered,
            _ => State::Unclear,
        }
    });
    let looks = Looks::of(cells);
    doubtful.extend(cover::settle(&mut states, cells, &looks, cut));

    let plain_covered = |pos: Pos| states[pos] == State::Covered && cells[pos].glyph() == Glyph::Plain;
    let covered = looks.nearest(&plain_covered);
    let numbers = looks.nearest(&|pos| matches!(states[pos], State::Number(_)) && cells[pos].is_sure());
    // A number must not vouch for its own kind, which may all be flags of an odd shape.
    let opened: Vec<_> = (0..=9)
        .map(|own| looks.nearest(&|pos| states[pos].is_open() && states[pos] != State::Number(own)))
        .collect();
    let distinct =
        cells.iter().filter(|&(pos, _)| plain_covered(pos) && numbers.from(pos) > cover::SAME).count();
    let is_game = is_lost || 2 * distinct > cells.iter().filter(|&(pos, _)| plain_covered(pos)).count();

    for (pos, cell) in cells.iter() {
        if states[pos] == State::Shown {
            // A sign that only may be a mine is in doubt until the numbers bear it out.
            let is_known = cell.odds.chance(Glyph::Mine) > 0.9 || cell.odds.crossed() > 0.9;
            doubtful.extend((!is_known).then_some(pos));
            states[pos] = if cell.odds.crossed() > 0.5 { State::Flag } else { State::Shown };
            continue;
        }
        let own = cell.glyph().digit().unwrap_or(9);
        let (open, covered) = (opened[usize::from(own)].from(pos), covered.from(pos));
        let looks_open = match is_game && open.min(covered) < ALIKE {
            true if cover::is_clearly(open, covered) => Some(true),
            true if cover::is_clearly(covered, open) => Some(false),
            _ => None,
        };
        // The face says what may stand on it.
        let can_be = |glyph| match glyph {
            Glyph::Digit(9) => false,
            Glyph::Digit(_) => looks_open != Some(false),
            Glyph::Flag | Glyph::Query => looks_open != Some(true),
            Glyph::Plain | Glyph::Other | Glyph::Mine => true,
        };
        let likeliest = cell.odds.ranked().into_iter().map(|(glyph, _)| glyph).find(|&glyph| can_be(glyph));
        let room = cells.block(pos).filter(|&near| near != pos && !states[near].is_open()).count();
        let is_rival = |glyph| match glyph {
            Glyph::Digit(digit) if Some(glyph) != likeliest && !is_on(cells, cut, pos) => {
                usize::from(digit) <= room
            }
            _ => true,
        };
        // What hides one cell may reach into the next, and pass for a sign there.
        let is_spilt = is_number(cell.glyph())
            && !cell.has_twins
            && looks_open != Some(true)
            && cells.block(pos).any(|near| near != pos && !cells[near].has_twins && !cells[near].is_sure());
        let is_strange = |glyph| matches!(glyph, Glyph::Other | Glyph::Mine);
        if is_strange(cell.glyph())
            || is_spilt
            || !cell.is_sure_among(|glyph| can_be(glyph) && is_rival(glyph))
        {
            doubtful.insert(pos);
        }
        let is_fit =
            |&(glyph, chance): &(Glyph, f32)| can_be(glyph) && !is_strange(glyph) && chance > POSSIBLE;
        states[pos] = match cell.odds.ranked().into_iter().find(is_fit) {
            _ if cell.is_hidden || is_strange(cell.glyph()) && cell.is_sure() => State::Covered,
            Some((Glyph::Digit(digit), _)) => State::Number(digit),
            Some((Glyph::Flag, _)) => State::Flag,
            _ if states[pos] == State::Unclear => State::Covered,
            _ => states[pos],
        };
    }
    // A game opens everything around a blank.
    for (pos, _) in states.iter().filter(|(_, state)| **state == State::Blank) {
        for near in states.block(pos).filter(|&near| matches!(states[near], State::Covered | State::Shown)) {
            doubtful.extend([pos, near]);
        }
    }
    let clues = states.map(|state| match *state {
        State::Number(digit) => Some(digit),
        State::Blank => Some(0),
        _ => None,
    });
    let mut marks = states.map(|&state| (state == State::Flag).then_some(true));
    for (pos, cell) in cells.iter() {
        if !is_game && states[pos] == State::Covered && cell.odds.crossed() > 0.5 {
            marks[pos] = Some(false);
        }
    }
    let (odd_marks, cut) = (BTreeSet::new(), cut.to_vec());
    (Draft { rules: Rules::Mines, clues, marks, doubtful, odd_marks, cut }, is_game)
}
