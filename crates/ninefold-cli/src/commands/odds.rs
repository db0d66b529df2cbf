//! `ninefold odds`

use clap::Args;
use ninefold::format::{Content, Format, Id};
use ninefold::{Error, Grid, Pos, Puzzle};
use ninefold_picture::Figure;
use serde::{Serialize, Serializer};

use super::impossible::Impossible;
use crate::batch::answer_records;
use crate::flags::{Allowance, Bounds};
use crate::input::PuzzleFlags;
use crate::json::{Object, places};
use crate::sink::{Item, Reply, Sink};
use crate::status::{Result, Status};
use crate::target::{JSON, OutputFlags, Target};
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
        if matches!(target, Target::Format(format) if format != Format::JSON && format != Format::CSV) {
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
            flags = cells_where(puzzle.marks(), |_, &mark| mark == Some(true));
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
            let (mut findings, guess) = advice(&puzzle, grid);
            findings.extend(
                [("Wrong flags", wrong), ("Unproven flags", unproven)].iter().filter_map(named_cells),
            );
            findings.extend(layouts.map(|layouts| format!("Layouts that fit: {layouts}")));
            reply = match target {
                Target::Text => {
                    Item::Text(heat_map(&puzzle, grid, guess, screen) + &findings.join("\n") + "\n").into()
                }
                Target::Picture(_) => {
                    Reply { remarks: findings, ..Item::from(Figure::odds(&puzzle, grid)).into() }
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

fn cells_where<T>(grid: &Grid<T>, wanted: impl Fn(Pos, &T) -> bool) -> Vec<Pos> {
    grid.iter().filter(|&(pos, value)| wanted(pos, value)).map(|(pos, _)| pos).collect()
}

fn named_cells((name, cells): &(&str, Vec<Pos>)) -> Option<String> {
    (!cells.is_empty())
        .then(|| format!("{name}: {}", cells.iter().map(Pos::to_string).collect::<Vec<_>>().join(", ")))
}

fn is_covered(puzzle: &Puzzle, cell: Pos) -> bool {
    puzzle.marks()[cell].is_none()
        && (puzzle.rules() != ninefold::Rules::Mines || puzzle.clues()[cell].is_none())
}

/// The safe cells and certain mines; and where no cell is safe, the first of the safest.
fn advice(puzzle: &Puzzle, odds: &Grid<f64>) -> (Vec<String>, Option<Pos>) {
    let having =
        |wanted: f64| cells_where(odds, |cell, &chance| chance == wanted && is_covered(puzzle, cell));
    let (safe, mines) = (having(0.0), having(1.0));
    let open =
        odds.iter().filter(|&(cell, &chance)| safe.is_empty() && chance < 1.0 && is_covered(puzzle, cell));
    let guess = open.min_by(|a, b| a.1.total_cmp(b.1));
    let names = if puzzle.rules() == ninefold::Rules::Mines {
        ["Safe", "Certain mines"]
    } else {
        ["Empty", "Filled"]
    };
    let mut lines: Vec<String> =
        [(names[0], safe), (names[1], mines)].iter().filter_map(named_cells).collect();
    lines.extend(guess.map(|(cell, chance)| {
        format!("No cell is safe. The safest guess is {cell}, at {:.1}%.", chance * 100.0)
    }));
    if lines.is_empty() {
        lines.push("No cell is left to decide.".into());
    }
    (lines, guess.map(|(cell, _)| cell))
}

fn heat_map(puzzle: &Puzzle, odds: &Grid<f64>, guess: Option<Pos>, screen: Screen) -> String {
    let map = screen.draw(0..odds.rows(), 0..odds.cols(), |cell| {
        let chance = odds[cell];
        let (text, style) = match (puzzle.marks()[cell], puzzle.clues()[on_clue_grid(puzzle, cell)]) {
            (Some(true), _) => ("  F ".into(), "1".into()),
            (_, Some(clue)) if !is_covered(puzzle, cell) => (format!("  {clue} "), DIM.into()),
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
    map + "(ok safe, X certain mine, F flag, [ ] safest guess)\n"
}
