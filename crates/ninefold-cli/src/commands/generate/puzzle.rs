//! `ninefold generate puzzle`

use std::path::{Path, PathBuf};

use clap::Args;
use ninefold::format::{Format, Record, Writer};
use ninefold::generate::PuzzleRequest;
use ninefold::{Difficulty, Level, Rules, Size};
use ninefold_picture::Picture;

use super::Series;
use crate::flags;
use crate::input::Input;
use crate::sample::{self, SampleFlags};
use crate::status::{Result, Status, advised, note};
use crate::target;

#[derive(Args)]
#[command(mut_arg("to", target::offering_records(|to| ![Format::GCPC, Format::RAWVF, Format::DISCORD].map(Some).contains(&to.format()))))]
#[command(after_help = "\
Examples:
  ninefold generate puzzle --rules mines --size 10x10 --mines 20 --level advanced --seed 1
  ninefold generate puzzle --picture examples/cat.png --title Cat -o cat.svg
  ninefold generate puzzle --picture examples/drawings/umbrella.png --size 15
  ninefold generate puzzle --size 15x15 --difficulty 4.5
  ninefold generate puzzle --size 20x20 --level expert --count 4 -o booklet.pdf")]
pub(super) struct Puzzles {
    /// What the clues count [default: mines with --mines, else mosaic]
    #[arg(long, value_parser = flags::one_of::<Rules>([Rules::Mosaic.name(), Rules::Mines.name()]))]
    rules: Option<Rules>,
    /// The grid's size; a width alone keeps a picture's shape [default: a picture's own or its pixel art's, else 15x15]
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    size: Option<Size>,
    /// Exactly the reasoning that the puzzle needs [default: basic]
    #[arg(long, value_parser = flags::level())]
    level: Option<Level>,
    /// From 1 to 10, as `explain --grade` gives it, and met within 0.5; if out of reach, the nearest, with status 1
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    difficulty: Option<Difficulty>,
    /// The total number of filled cells, which the puzzle then states
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// Hide this picture: PNG, JPEG, WebP, GIF, BMP, PBM or a text layout
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    sampling: SampleFlags,
    /// Refuse, with status 1, rather than change a pixel
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    series: Series,
}

impl Puzzles {
    pub(super) fn run(self) -> Result<Status> {
        let Self { rules, size, level, difficulty, mines, exact, .. } = self;
        let picture = self.picture.as_deref().map(read).transpose()?;
        let (picture, notes) = self.sampling.request(size).apply(picture.as_ref())?;
        notes.iter().map(advised).for_each(note);
        let request = PuzzleRequest { rules, size, picture, level, difficulty, mines, exact };
        self.series.check_drawable(request.sides())?;
        self.series.run(&|seed, budget| request.record(seed, budget), describe)
    }
}

fn describe(record: &Record) -> String {
    let (Some(puzzle), Some(level), Some(seed)) = (&record.puzzle, record.level, record.seed) else {
        return String::new();
    };
    let difficulty = record.difficulty.map(|found| format!(", difficulty {found}")).unwrap_or_default();
    let mut text =
        format!("# rules {}, level {level}{difficulty}, seed {seed}\n", puzzle.rules()).into_bytes();
    let mut writer = Writer::new(&mut text, Format::SPACED);
    // A vector takes any bytes, and a spaced grid holds any puzzle.
    let _ = writer.write(record).and_then(|()| writer.close());
    String::from_utf8_lossy(&text).into()
}

fn read(path: &Path) -> Result<Picture> {
    let input = Input::open(path)?;
    sample::read(&input).map_err(|failure| input.blame(failure))
}
