//! `ninefold odds`

use clap::Args;
use ninefold::format::{Content, Id};
use ninefold::{Error, Pos, Puzzle, Rules};
use ninefold_picture::Figure;
use serde::{Serialize, Serializer};

use super::impossible::Impossible;
use crate::batch::answer_records;
use crate::flags::{Allowance, Bounds};
use crate::input::PuzzleFlags;
use crate::json::{Object, places};
use crate::sink::{Item, Reply, Sink};
use crate::status::{Result, Status};
use crate::target::{CSV, JSON, OutputFlags, Target};
use crate::view::{DIM, Screen, on_clue_grid};

/// Backgrounds from safe to deadly, in the 256 colours of a terminal.
const HEAT: [u8; 8] = [194, 230, 229, 223, 222, 216, 210, 203];

#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold odds examples/game.mine
  ninefold odds --exact --to json examples/game.mine
  ninefold odds examples/game.mine -o odds.svg")]
pub(super) struct Odds {
    #[command(flatten)]
    input: PuzzleFlags,
    /// Also count the layouts that fit, exactly
    #[arg(long)]
    exact: bool,
    /// Work the flags out afresh, and name those that are wrong or unproven
    #[arg(long)]
    ignore_flags: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    bounds: Bounds,
}

/// A certain cell is written as 0 or 1, without a fraction.
struct Chance(f64);

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 == 0.0 || self.0 == 1.0 {
            serializer.serialize_u8(self.0 as u8)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl Odds {
    pub(super) fn run(self) -> Result<Status> {
        let asked = self.output.target()?;
        let input = self.input.input.open()?;
        let mut reader = self.input.reader(&input, Content::Puzzles);
        let target = asked.unwrap_or(Target::answering(input.format(&mut reader)?));
        if matches!(target, Target::Format(_)) && target != JSON && target != CSV {
            return Err(target.cannot_hold("odds", "text, json, csv, svg, png or pdf"));
        }
        let output = self.output.open()?;
        let (sink, screen) = (Sink::new(&output, &self.output, target)?, Screen::output(output.is_terminal));
        answer_records(&input, reader, sink, &self.bounds.threads, "counting layouts", |mut record| {
            let (id, puzzle) = (record.id.take(), record.into_puzzle()?);
            self.bounds.spend(|allowance| self.answer(id.as_ref(), puzzle, target, screen, allowance))
        })
    }

    fn answer(
        &self,
        id: Option<&Id>,
        mut puzzle: Puzzle,
        target: Target,
        screen: Screen,
        allowance: &Allowance<'_>,
    ) -> Result<Reply> {
        let mut flags = Vec::new();
        if self.ignore_flags {
            flags
                .extend(puzzle.marks().iter().filter(|&(_, &mark)| mark == Some(true)).map(|(cell, _)| cell));
            let unflagged = puzzle.marks().map(|mark| mark.filter(|&filled| !filled));
            puzzle = puzzle.with_marks(unflagged)?;
        }
        let odds = match ninefold::odds(&puzzle, &allowance.budget) {
            Err(Error::Impossible(conflict)) => {
                return Ok(Impossible::new(&puzzle, &conflict, allowance).reply(id, target));
            }
            Err(error) => return Reply::unknown(id, target, error),
            Ok(odds) => odds,
        };
        let grid = odds.grid();
        let counted = self.exact.then(|| ninefold::count_layouts(&puzzle, &allowance.budget)).transpose();
        let layouts = counted.as_ref().ok().and_then(Option::as_ref).map(ToString::to_string);
        let (wrong, unproven): (Vec<Pos>, Vec<Pos>) =
            flags.iter().filter(|&&flag| grid[flag] < 1.0).partition(|&&flag| grid[flag] == 0.0);
        let rows = || grid.iter_rows().map(|row| row.iter().copied().map(Chance).collect::<Vec<_>>());

        let mut reply: Reply;
        if target == JSON {
            let mut answer = Object::answering(id, if odds.is_unique() { "unique" } else { "multiple" });
            answer.add("odds", rows().collect::<Vec<_>>());
            layouts.inspect(|layouts| answer.add("layouts", layouts));
            if self.ignore_flags {
                answer.add("wrong_flags", places(&wrong));
                answer.add("unproven_flags", places(&unproven));
            }
            reply = answer.into();
        } else {
            let mut findings = advice(&puzzle, &odds);
            findings.extend(
                [("Wrong flags", wrong), ("Unproven flags", unproven)].iter().filter_map(named_cells),
            );
            findings.extend(layouts.map(|layouts| format!("Layouts that fit: {layouts}")));
            reply = match target {
                Target::Text => {
                    Item::Text(heat_map(&puzzle, &odds, screen) + &findings.join("\n") + "\n").into()
                }
                Target::Picture(_) => {
                    Reply { remarks: findings, ..Item::from(Figure::odds(&puzzle, &odds)).into() }
                }
                Target::Format(_) => {
                    let line =
                        |row: &[f64]| row.iter().map(f64::to_string).collect::<Vec<_>>().join(",") + "\n";
                    Reply { remarks: findings, ..Item::Text(grid.iter_rows().map(line).collect()).into() }
                }
            };
        }
        counted.err().into_iter().for_each(|error| reply.fall_short(error));
        Ok(reply)
    }
}

fn named_cells((name, cells): &(&str, Vec<Pos>)) -> Option<String> {
    (!cells.is_empty())
        .then(|| format!("{name}: {}", cells.iter().map(Pos::to_string).collect::<Vec<_>>().join(", ")))
}

/// The safe cells and certain mines; and where no cell is safe, the safest.
fn advice(puzzle: &Puzzle, odds: &ninefold::Odds) -> Vec<String> {
    let names = if puzzle.rules() == Rules::Mines { ["Safe", "Certain mines"] } else { ["Empty", "Filled"] };
    let certain = [(names[0], odds.certainly_empty()), (names[1], odds.certainly_filled())];
    let mut lines: Vec<String> = certain.iter().filter_map(named_cells).collect();
    lines.extend(odds.safest_guess().map(|cell| {
        let (kind, percent) = (names[0].to_lowercase(), odds.grid()[cell] * 100.0);
        format!("No cell is certainly {kind}. The safest guess is {cell}, at {percent:.1}%.")
    }));
    if lines.is_empty() {
        lines.push("No cell is left to decide.".into());
    }
    lines
}

fn heat_map(puzzle: &Puzzle, odds: &ninefold::Odds, screen: Screen) -> String {
    let (guess, odds) = (odds.safest_guess(), odds.grid());
    let map = screen.draw(0..odds.rows(), 0..odds.cols(), |cell| {
        let chance = odds[cell];
        let (text, style) = match (puzzle.marks()[cell], puzzle.clues()[on_clue_grid(puzzle, cell)]) {
            (Some(true), _) => ("  F ".into(), "1".into()),
            (_, Some(clue)) if puzzle.known(cell).is_some() => (format!("  {clue} "), DIM.into()),
            (Some(false), _) => ("  - ".into(), DIM.into()),
            _ if chance == 0.0 => (" ok ".into(), "1;30;42".into()),
            _ if chance == 1.0 => ("  X ".into(), "1;97;41".into()),
            _ => {
                // Only a certain cell may look certain.
                let percent = (chance * 100.0).round().clamp(1.0, 99.0);
                let colour = HEAT[((chance.sqrt() * HEAT.len() as f64) as usize).min(HEAT.len() - 1)];
                let text =
                    if guess == Some(cell) { format!("[{percent:2}]") } else { format!("{percent:3}%") };
                (text, if guess == Some(cell) { "1;97;44".into() } else { format!("30;48;5;{colour}") })
            }
        };
        (text, style)
    });
    map + match puzzle.rules() {
        Rules::Mines => "(ok safe, X certain mine, F flag, [ ] safest guess)\n",
        _ => "(ok certainly empty, X certainly filled, F marked filled, [ ] likeliest to be empty)\n",
    }
}
