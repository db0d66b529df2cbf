//! `ninefold review`

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use ninefold::format::{Content, Id, ReadOptions, Record};
use ninefold::report::{self, GameRow, OddsOptions, Outcome, Summary};
use ninefold::{Budget, Pos, Rules};
use ninefold_picture::Figure;

use crate::batch::Task;
use crate::files;
use crate::flags::{self, Bounds, EffortFlag};
use crate::input::{Input, InputFlags};
use crate::pool::in_order;
use crate::progress::Progress;
use crate::reply::{Form, Item, Reply};
use crate::sink::Sink;
use crate::status::{Failure, Result, Status, note};
use crate::target::{self, CSV, JSON, OutputFlags, Picture, Target};

const SVG: Target = Target::Picture(Picture::Svg);
const PNG: Target = Target::Picture(Picture::Png);
const REPLAYS: [&str; 5] = ["avf", "evf", "mvf", "rawvf", "rmv"];
const TASK: Task = Task {
    doing: "reviewing",
    fits: |to| to.is_worded() || [CSV, SVG, PNG].contains(&to),
    answer: "a review",
    choices: "text, json, csv or svg, or png over a picture of the game",
};

#[derive(Args)]
#[command(mut_arg("from", flags::reading(Content::Layouts)), mut_arg("to", target::offering(TASK.fits)))]
#[command(mut_arg("input", |input| input.index(1).help("A replay, a file of games or a folder of them, or a picture of a lost game [default: standard input]")))]
#[command(mut_arg("paper", |paper| paper.hide(true)), after_help = "\
Examples:
  ninefold review --to text examples/lost.json
  ninefold generate board --deal safe --count 20 | ninefold autoplay | ninefold review --summary")]
pub(super) struct Review {
    #[command(flatten)]
    input: InputFlags,
    /// More files or folders
    #[arg(index = 2)]
    more: Vec<PathBuf>,
    /// Give one answer for all the games; --to csv has a row for each, and -o FILE.svg draws a chart
    #[arg(long)]
    summary: bool,
    /// In text, also comment on every click
    #[arg(long, conflicts_with = "summary")]
    all: bool,
    /// The click that lost a pictured game, counted from 1, where the picture does not show it
    #[arg(long, value_name = "ROW,COL", value_parser = flags::place, conflicts_with_all = ["more", "summary"])]
    fatal: Option<Pos>,
    /// The number of mines of a pictured game that does not show them all
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// The picture shows the whole board, even where it ends with the grid
    #[arg(long)]
    whole: bool,
    #[command(flatten)]
    effort: EffortFlag,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    bounds: Bounds,
}

impl Review {
    pub(super) fn run(self) -> Result<Status> {
        let (first, target) =
            (self.input.path(), self.output.target()?.map(|to| TASK.check(to)).transpose()?);
        let is_summary = self.summary || target.is_some_and(|target| target == CSV || target == SVG);
        let is_many = is_summary || first.is_dir() || !self.more.is_empty();
        let input = (!is_many).then(|| self.open(first)).transpose()?;
        if target == Some(PNG) && input.as_ref().is_none_or(|input| input.screenshot().is_none()) {
            return Err(PNG.cannot_hold(TASK.answer, TASK.choices));
        }
        let Some(input) = input else { return self.of_files(target.unwrap_or(Target::Text), is_summary) };
        let batch = TASK.open(&input, self.content(&input), &self.output)?;
        batch.answer(&self.bounds, |record, form, budget| self.reply(record, form, budget))
    }

    fn options(&self) -> ReadOptions {
        ReadOptions { mines: self.mines, whole: self.whole, ..self.input.options() }
    }

    fn open(&self, path: &Path) -> Result<Input> {
        Input::open_any(path, self.options())?.read_picture(Some(Rules::Mines))
    }

    fn content(&self, input: &Input) -> Content {
        if self.fatal.is_some() || input.screenshot().is_some() { Content::Any } else { Content::Layouts }
    }

    fn reply(&self, record: Record, form: Form, budget: &Budget) -> Result<Reply> {
        let record = record.with_fatal(self.fatal)?;
        let report = report::review(&record, self.effort.effort, budget)?;
        // Over the picture go the odds that its player faced, with a frame round the click.
        let odds = (form.target == PNG)
            .then(|| report::odds(record.clone(), &OddsOptions::default(), budget))
            .transpose()?;
        let figure = |odds: &report::Chances| {
            Figure::odds(&odds.puzzle, &odds.odds).with_highlights(record.fatal.as_slice()).into()
        };
        let mut reply = form.show(record.id.as_ref(), &report, |_| {
            odds.iter().filter_map(|odds| odds.answer()).map(figure).collect()
        });
        let commentary = report.answer().filter(|_| self.all && form.target != JSON);
        reply.items.extend(commentary.map(|review| Item::Text(review.commentary(form.screen))));
        Ok(reply)
    }

    fn of_files(&self, target: Target, is_summary: bool) -> Result<Status> {
        let mut files = Vec::new();
        for path in [self.input.path()].into_iter().chain(self.more.iter().map(PathBuf::as_path)) {
            if path.is_dir() { files_in(path, &mut files)? } else { files.push((path.to_owned(), false)) }
        }
        // An earlier run may have left its table or chart in the folder. That is no input, and may be replaced.
        let written = self.output.output.as_ref().and_then(|path| path.canonicalize().ok());
        if let Some(written) = written.filter(|path| is_summary_file(path)) {
            files.retain(|(file, is_found)| {
                !is_found || !file.canonicalize().is_ok_and(|file| file == written)
            });
        }
        let (output, progress) = (self.output.open()?, Progress::start(TASK.doing, true));
        let mut sink = Sink::new(&output, &self.output, if target == JSON { JSON } else { Target::Text })?;
        let (form, mut rows, mut status, mut has_game) = (sink.form(), Vec::new(), Status::Answered, false);
        let work = |game: Result<Record>| {
            let id = game.as_ref().ok().and_then(|record| record.id.clone());
            let answer = |record, budget: &Budget| match is_summary {
                true => Ok((Reply::default(), Some(GameRow::of(&record, self.effort.effort, budget)?))),
                false => Ok((self.reply(record, form, budget)?, None)),
            };
            (id, game.and_then(|record| self.bounds.start(|budget| answer(record, budget))))
        };
        let deliver = |(id, answered): (Option<Id>, Result<(Reply, Option<GameRow>)>)| {
            let name = id.as_ref().map(ToString::to_string);
            has_game |= answered.is_ok();
            match answered {
                Ok((_, Some(row))) => rows.push(row),
                // One damaged replay among a thousand must not cost the summary of the rest.
                Err(failure) if is_summary => {
                    status = status.max(name.into_iter().fold(failure, Failure::about).report())
                }
                answered => _ = sink.take(id, name.as_deref(), answered.map(|(reply, _)| reply))?,
            }
            Ok(true)
        };
        let games = files.iter().flat_map(|(file, is_found)| self.games_in(file, *is_found));
        in_order(games, self.bounds.threads.count(true), work, |_| false, deliver)?;
        drop(progress);
        if !has_game {
            return Err(Failure::new("found no game to review"));
        } else if is_summary {
            let summary = Summary::from_iter(rows);
            let reply = match target {
                _ if target == CSV => Item::Line(summary.to_csv()).into(),
                _ if target == SVG => {
                    Item::Line(ninefold_picture::summary_chart(&summary, self.output.title.as_deref())).into()
                }
                _ => form.show(None, &Outcome::Answered(summary).into(), |_| Vec::new()),
            };
            sink.take(None, None, Ok(reply))?;
        }
        Ok(sink.finish()?.max(status))
    }

    /// The records of a file, each with a name. A file that was only found in a folder, and holds no game or replay, is
    /// skipped with a note.
    fn games_in(&self, file: &Path, is_found: bool) -> Vec<Result<Record>> {
        // A folder of replays may hold any pictures.
        let opened = if is_found { Input::open_as(file, self.options()) } else { self.open(file) };
        let input = match opened {
            Ok(input) => input,
            Err(failure) => return vec![Err(failure)],
        };
        let mut reader = input.reader(self.content(&input));
        let is_replay = reader.format().is_ok_and(|format| REPLAYS.contains(&format.name()));
        let records = Vec::from_iter(reader.by_ref());
        if is_found && !is_replay && !records.iter().flatten().any(|record| record.actions.is_some()) {
            note(format_args!("skipped {}, which holds no game", input.name));
            return Vec::new();
        }
        let mut records =
            Vec::from_iter(records.into_iter().map(|record| input.outcome(&mut reader, record)));
        let is_only = records.len() == 1;
        for (number, record) in (1..).zip(&mut records) {
            let name = if is_only { input.name.clone() } else { format!("{} #{number}", input.name) };
            record.iter_mut().for_each(|record| _ = record.id.get_or_insert_with(|| name.as_str().into()));
        }
        records
    }
}

fn is_summary_file(path: &Path) -> bool {
    path.is_file()
        && fs::read(path)
            .is_ok_and(|bytes| bytes.starts_with(b"<svg ") || bytes.starts_with(b"name,date,board,"))
}

/// Adds the files in a folder and the folders within it, by name. Hidden ones and links to folders are left out.
fn files_in(folder: &Path, files: &mut Vec<(PathBuf, bool)>) -> Result<()> {
    for path in files::inside(folder)? {
        if path.is_file() {
            files.push((path, true));
        } else if path.is_dir() && !path.is_symlink() {
            files_in(&path, files)?;
        }
    }
    Ok(())
}
