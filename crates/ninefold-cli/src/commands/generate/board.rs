//! `ninefold generate board`

use clap::Args;
use ninefold::format::{Content, Record};
use ninefold::generate::{BoardRequest, Deal, Preset};
use ninefold::{Difficulty, Level, Pattern, Pos, Size};

use super::Series;
use crate::flags;
use crate::status::{Result, Status};
use crate::target::{self, Target};

#[derive(Args)]
#[command(mut_arg("to", target::offering_records(holds_board)), mut_arg("site", |site| site.hide(true)))]
#[command(after_help = "\
Examples:
  ninefold generate board --preset expert --seed 1 --to tatham
  ninefold generate board --size 12x8 --mines 25 --start 1,1 --level basic
  ninefold generate board --preset expert --difficulty 8
  ninefold generate board --pattern 1-2-1 --to discord
  ninefold generate board --preset expert --deal safe --start 1,1 --count 100")]
pub(super) struct Boards {
    /// A usual board: 9x9 with 10 mines, 16x16 with 40, or 30x16 with 99 [default: beginner]
    #[arg(long, value_parser = flags::one_of::<Preset>(Preset::ALL.iter().map(|preset| preset.name())))]
    preset: Option<Preset>,
    /// The board's size, which needs --mines
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    size: Option<Size>,
    /// The number of mines [default: the preset's]
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// How mines are laid: `fair` needs no guess; `safe` is uniform and spares the start; `opening` its neighbours too
    #[arg(long, default_value_t, value_parser = flags::one_of::<Deal>(Deal::ALL.iter().map(|deal| deal.name())))]
    deal: Deal,
    /// The first click, counted from 1 [default: the centre]
    #[arg(long, value_name = "ROW,COL", value_parser = flags::place)]
    start: Option<Pos>,
    /// The simplest reasoning that clears the board: one number at a time, two, or more [default: any of the first two]
    #[arg(long, value_parser = flags::level())]
    level: Option<Level>,
    /// A board within 0.5 of this difficulty, from 1 to 10, as `explain --grade` gives it
    #[arg(long, value_name = "D")]
    difficulty: Option<Difficulty>,
    /// A board that cannot be cleared without this pattern
    #[arg(long, value_name = "NAME", value_parser = flags::one_of::<Pattern>(Pattern::ALL.iter().map(|pattern| pattern.name())))]
    pattern: Option<Pattern>,
    #[command(flatten)]
    series: Series,
}

impl Boards {
    pub(super) fn run(self) -> Result<Status> {
        let Self { preset, size, mines, deal, start, level, difficulty, pattern, .. } = self;
        let request = BoardRequest { preset, size, mines, start, deal, level, difficulty, pattern };
        size.map_or(Ok(()), |size| self.series.check_drawable(size.sides()))?;
        self.series.run(&|seed, budget| Ok((request.record(seed, budget)?, None)), describe)
    }
}

fn holds_board(target: Target) -> bool {
    target != Target::Html && target.format().is_none_or(|format| format.holds() != Content::Puzzles)
}

fn describe(record: &Record) -> String {
    let (Some(layout), Some(start), Some(seed)) = (&record.layout, record.start, record.seed) else {
        return String::new();
    };
    let (mines, row, col) = (layout.total(), start.row + 1, start.col + 1);
    format!("# mines {mines}, seed {seed}, played with --start {row},{col}\n{layout}")
}
