//! `ninefold count`

use clap::Args;
use ninefold::format::{Content, Format, Record};
use ninefold::{Puzzle, Rules, stream};
use ninefold_picture::Figure;

use crate::batch::answer_records;
use crate::flags::{self, Threads};
use crate::input::InputFlags;
use crate::output::{Output, OverInput};
use crate::progress::Progress;
use crate::reply::Item;
use crate::sink::Sink;
use crate::status::{Result, Status};
use crate::target::{self, OutputFlags, Target};

#[derive(Args)]
#[command(mut_arg("from", flags::reading(Content::Layouts)))]
#[command(mut_arg("to", target::offering(|to| to.format().is_none_or(Format::holds_counts))))]
#[command(after_help = "\
Examples:
  ninefold count examples/fields.txt
  ninefold count --to lanqiao examples/fields.txt
  ninefold count --rules framed examples/heart.txt | ninefold solve")]
pub(super) struct Count {
    #[command(flatten)]
    input: InputFlags,
    /// What the numbers count; `framed` writes what `solve` reads [default: a record's own, else mines]
    #[arg(long, value_parser = flags::rules())]
    rules: Option<Rules>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    threads: Threads,
}

impl Count {
    pub(super) fn run(self) -> Result<Status> {
        let asked = self.output.target()?;
        let input = self.input.open()?;
        let mut reader = input.reader(Content::Layouts).with_rules(self.rules);
        let from = input.format(&mut reader)?;
        let target = match asked {
            Some(Target::Text) => Target::Format(Format::GRID),
            Some(target) => target,
            None => Target::Format(from.answer(self.rules.unwrap_or(Rules::Mines))),
        };
        let output = Output::open_over(self.output.output.as_deref(), OverInput::Rewrite(None))?;
        let sink = Sink::new(&output, &self.output, target)?;
        if let Target::Format(to) = target
            && !from.has_independent_records()
        {
            let _progress = Progress::start("counting", !input.is_typed() && !output.is_terminal);
            let options =
                stream::Options::default().with_output(to).with_threads(self.threads.count(input.is_large()));
            let counted = stream::count(&mut reader, &output, &options);
            input.outcome(&mut reader, counted)?;
            return output.close(Status::Answered);
        }
        answer_records(&input, reader, sink, &self.threads, "counting", &|record| {
            Ok(match target {
                Target::Picture(_) => Item::from(self.figure(record)?).into(),
                _ => Item::Counts(record.into(), self.rules).into(),
            })
        })
    }

    fn figure(&self, record: Record) -> Result<Figure> {
        let (rules, layout) = (self.rules.or(record.rules).unwrap_or(Rules::Mines), record.into_layout()?);
        Ok(Figure::solution(&Puzzle::new(rules, ninefold::count(&layout, rules))?, &layout))
    }
}
