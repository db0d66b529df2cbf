//! Plays rival guesses out: for `bench/run fit` to fit the weights of `terms` to, and to compare two efforts.
//!
//! Rivals are played out on the same board, so that most luck cancels. Nor does any play-out end on a mine: it is
//! credited with each guess's exact safety, and where the cell was a mine it goes on with a fresh layout in which it is
//! not. That layout keeps the unexplored part of the board as nearly as it can.

use std::collections::HashMap;

use strum::VariantArray;

use super::choice::Choice;
use super::effort::Effort;
use super::player::Player;
use super::region::regions;
use super::terms::{Term, phases};
use super::view::{View, cells_of, risks};
use crate::base::random::Random;
use crate::base::{Board, Budget, Error, Grid, Layout, Pos, Result};
use crate::engine::logic::Source;

/// The most rivals of a position that are played out, and how far behind the best they may score.
const RIVALS: usize = 7;
const MARGIN: f64 = 0.05;
/// On how many fresh layouts two efforts' clicks are compared.
const SAMPLES: u64 = 12;

/// The columns of [`label_guesses`].
pub fn label_columns() -> Vec<&'static str> {
    let terms = Term::VARIANTS.iter().map(<&str>::from);
    ["rank", "reach", "opening", "middle", "ending", "safety", "won"].into_iter().chain(terms).collect()
}

/// Plays a game from a corner, and gives a row for each rival of each guess that is too large to search: its rank, the
/// chance of getting so far, the phases, its safety, the chance of winning if it is safe, and its terms.
///
/// # Errors
/// [`Error::Invalid`] if the mines do not fit.
pub fn label_guesses(rows: usize, cols: usize, mines: usize, seed: u64) -> Result<Vec<f64>> {
    let (mut dealer, mut player) = Dealer::new(rows, cols, mines, seed)?;
    let (mut labels, mut reach, budget) = (Vec::new(), 1.0, Budget::default());
    while !player.play_safe(&budget)? {
        let (view, mut meter) = player.view(&budget)?;
        let regions = regions(&view);
        let choice = Choice::new(&view, &regions[0], &Effort::Quick.allowance(), &mut meter)?;
        if let Choice::Weighed(ahead, _) = &choice {
            let ahead = ahead.with_effort(Effort::Normal);
            let rivals = ahead.rank(ahead.shortlist(), 0.0, MARGIN, &mut meter)?;
            let mut closures = Vec::new();
            for (rank, rival) in rivals.iter().take(RIVALS).enumerate().filter(|_| rivals.len() > 1) {
                let won = dealer.won_after(&player, view.pos(rival.site), &mut closures)?;
                labels.extend([rank as f64, reach].into_iter().chain(phases(&view)));
                labels.extend([view.safety(rival.site), won]);
                labels.extend(ahead.terms(rival.site, ahead.look.search_weight, &mut meter)?.0.0);
            }
        } else if regions.len() == 1 {
            break;
        }
        reach *= view.safety(choice.site());
        player = dealer.survive(player, view.pos(choice.site()))?;
    }
    Ok(labels)
}

/// Plays a game at [`Effort::Normal`], and adds up how much likelier [`Effort::Deep`] is to win wherever it would click
/// otherwise. That is exact where it searches all that is left, and elsewhere estimated by play-outs.
///
/// # Errors
/// As [`label_guesses`].
pub fn gain_of_deep(rows: usize, cols: usize, mines: usize, seed: u64) -> Result<f64> {
    let (dealer, mut player) = Dealer::new(rows, cols, mines, seed)?;
    let (mut gain, mut reach, mut random, budget) = (0.0, 1.0, Random::new(!seed), Budget::default());
    while !player.play_safe(&budget)? {
        let (view, mut meter) = player.view(&budget)?;
        let regions = regions(&view);
        let mut choose = |effort: Effort| Choice::new(&view, &regions[0], &effort.allowance(), &mut meter);
        let normal = match choose(Effort::Normal)? {
            Choice::Searched(_) if regions.len() == 1 => break,
            choice => choice.site(),
        };
        match choose(Effort::Deep)? {
            deep if deep.site() == normal => {}
            Choice::Searched(mut solved) if regions.len() == 1 => {
                let wins = solved.wins_after(normal, &mut meter)?.unwrap_or(solved.wins);
                gain += reach * (solved.wins - wins) as f64 / solved.layouts() as f64;
            }
            deep => {
                for _ in 0..SAMPLES {
                    let (mut fresh, _) = Dealer::new(rows, cols, mines, random.below(usize::MAX) as u64)?;
                    let (moved, mut closures) = (player.moved_to(&fresh.layout(&player, None)?)?, Vec::new());
                    for (site, sign) in [(deep.site(), 1.0), (normal, -1.0)] {
                        let won = fresh.won_after(&moved, view.pos(site), &mut closures)?;
                        gain += sign * reach * view.safety(site) * won / SAMPLES as f64;
                    }
                }
            }
        }
        reach *= view.safety(normal);
        player = dealer.survive(player, view.pos(normal))?;
    }
    Ok(gain)
}

/// Lays the mines of one game and of its play-outs.
struct Dealer {
    seed: u64,
    /// The cells but the start, shuffled. Mines that no number speaks of lie on the first that are free.
    order: Vec<Pos>,
    /// The chance of winning from a layout, with these cells open and none safe.
    known: HashMap<(Vec<bool>, Vec<Option<u8>>), f64>,
}

/// A rival that was safe, the player once no safe click was left after it, and the chance of winning then.
type Closure = (Pos, Player, f64);

impl Dealer {
    fn new(rows: usize, cols: usize, mines: usize, seed: u64) -> Result<(Self, Player)> {
        let mut layout = Grid::filled(rows, cols, false);
        let mut order: Vec<Pos> = layout.iter().map(|(cell, _)| cell).skip(1).collect();
        Random::new(seed).shuffle(&mut order);
        let laid = order.get(..mines).ok_or_else(|| Error::Invalid("the mines do not fit".into()))?;
        laid.iter().for_each(|&cell| layout[cell] = true);
        let player = Player::new(&Board::new(layout, Pos::new(0, 0))?, &Budget::default())?;
        Ok((Self { seed, order, known: HashMap::new() }, player))
    }

    /// The chance of winning if this click is safe. Two clicks that each prove the other safe end alike, so the second
    /// is not played out.
    fn won_after(&mut self, player: &Player, click: Pos, closures: &mut Vec<Closure>) -> Result<f64> {
        let was_safe = !player.game.layout()[click];
        let mut player = self.survive(player.clone(), click)?;
        let leads_here = |(_, after, _): &&Closure| was_safe && after.game.clues()[click].is_some();
        let twins: Vec<&Closure> = closures.iter().filter(leads_here).collect();
        while player.advance(&Budget::default())? {
            if let Some(&&(.., won)) = twins.iter().find(|&&&(other, ..)| player.knows_safe(other)) {
                return Ok(won);
            }
        }
        let won = self.won(player.clone())?;
        closures.extend(was_safe.then_some((click, player, won)));
        Ok(won)
    }

    fn won(&mut self, mut player: Player) -> Result<f64> {
        if player.play_safe(&Budget::default())? {
            return Ok(1.0);
        }
        let key = (player.game.layout().cells().to_vec(), player.game.clues().cells().to_vec());
        if let Some(&won) = self.known.get(&key) {
            return Ok(won);
        }
        let guess = player.guess(Effort::Quick, &Budget::default())?;
        let won = match guess.win {
            Some(won) => won,
            None => {
                let player = self.survive(player, guess.click)?;
                guess.safety * self.won(player)?
            }
        };
        self.known.insert(key, won);
        Ok(won)
    }

    /// The player after a click, on a layout in which it is safe.
    fn survive(&self, mut player: Player, click: Pos) -> Result<Player> {
        if player.game.layout()[click] {
            player = player.moved_to(&self.layout(&player, Some(click))?)?;
        }
        player.open(click)?;
        Ok(player)
    }

    /// A layout drawn uniformly from those that fit what the player has seen, and have no mine on `spared`.
    fn layout(&self, player: &Player, spared: Option<Pos>) -> Result<Layout> {
        const STEPS: usize = 1 << 30;
        let budget = Budget::default();
        let (View { mut tally, .. }, mut meter) = player.view(&budget)?;
        let mut next = spared.map(|cell| (tally.logic().cell_site(cell), false));
        let mut random = Random::new(self.seed ^ (1 + next.map_or(0, |(site, _)| site as u64)) << 48);
        loop {
            tally = tally
                .suppose(next.as_slice(), None, &mut meter, None)?
                .ok_or(Error::Internal("a drawn cell fits no layout"))?;
            let Some(site) = tally.parts().flat_map(cells_of).next() else { break };
            next =
                Some((site, (random.below(STEPS) as f64) < risks(&tally, &mut meter)?[site] * STEPS as f64));
        }
        let marks = tally.logic().marks();
        let mut layout = marks.map(|&mark| mark == Some(true));
        let free = self.order.iter().filter(|&&cell| marks[cell].is_none());
        free.take(tally.logic().need(Source::Total) as usize).for_each(|&cell| layout[cell] = true);
        Ok(layout)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn play_outs_that_never_die_win_as_often_as_real_games() {
        const GAMES: u64 = 1500;
        let (mut credited, mut won) = (0.0, 0.0);
        for seed in 0..GAMES {
            let (mut dealer, player) = Dealer::new(5, 6, 7, seed).unwrap();
            let board = Board::new(player.game.layout(), Pos::new(0, 0)).unwrap();
            won += f64::from(super::super::autoplay(&board, Effort::Quick, &Budget::default()).unwrap().won);
            credited += dealer.won(player).unwrap();
        }
        assert!((credited - won).abs() / (GAMES as f64) < 0.03, "{credited} against {won}");
    }
}
