//! Putting the answers of a batch together in one output.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use ninefold::Budget;
use ninefold::format::{Format, Id, Writer};
use ninefold::report::Fault;

use crate::booklet::{Page, draw};
use crate::flags::Bounds;
use crate::output::Output;
use crate::reply::{Form, Item, Reply};
use crate::screenshot::Shot;
use crate::status::{Failure, Result, Status, advised, note, remark, write_failure};
use crate::streams;
use crate::target::{JSON, OutputFlags, Picture, Target};

/// Answers wait in the buffer no longer than this, unless the next one is slow to come.
const PATIENCE: Duration = Duration::from_millis(20);

pub(crate) struct Sink<'a> {
    output: &'a Output,
    flags: &'a OutputFlags,
    target: Target,
    writer: Writer<&'a Output>,
    pages: Vec<Page>,
    /// What drawing the pages keeps to, and how many records they come from.
    bounds: Option<&'a Bounds>,
    records: u32,
    has_text: bool,
    flushed: Instant,
    /// Whether each answer goes out at once, for someone who waits for it before asking again.
    pub(crate) is_eager: bool,
    /// What follows all the answers, such as their summary.
    pub(crate) last_reply: Option<&'a dyn Fn(Form) -> Reply>,
    /// What a PNG is drawn over.
    pub(crate) screenshot: Option<&'a Shot>,
    status: Status,
}

impl<'a> Sink<'a> {
    pub(crate) fn new(output: &'a Output, flags: &'a OutputFlags, target: Target) -> Result<Self> {
        if output.is_terminal && target.is_binary() {
            return Err(Failure::new(format_args!(
                "{} is binary; write it to a file with -o",
                target.name()
            )));
        } else if flags.error_records && !output.is_named && !target.takes_words() {
            return Err(target.cannot_hold("error records", "json, or give the file with -o"));
        }
        Ok(Self {
            output,
            flags,
            target,
            writer: Writer::new(output, target.format().unwrap_or(Format::GRID)),
            pages: Vec::new(),
            bounds: None,
            records: 0,
            has_text: false,
            flushed: Instant::now(),
            is_eager: false,
            screenshot: None,
            last_reply: None,
            status: Status::Answered,
        })
    }

    /// Has pictures drawn within these bounds.
    pub(crate) fn within(self, bounds: &'a Bounds) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Has links open the page at this address.
    pub(crate) fn linking_to(self, site: Option<String>) -> Self {
        Self { writer: self.writer.with_site(site), ..self }
    }

    pub(crate) fn form(&self) -> Form {
        let is_terminal = self.output.is_terminal;
        let screen = streams::screen(is_terminal, is_terminal && streams::has_colour(&io::stdout()));
        Form { target: self.target, screen }
    }

    /// Takes the outcome of the record that messages call `name`. False if it failed, which is reported;
    /// only a failure to write is an error.
    pub(crate) fn take(
        &mut self,
        id: Option<Id>,
        name: Option<&str>,
        outcome: Result<Reply>,
    ) -> Result<bool> {
        self.records = self.records.saturating_add(1);
        let failure = match outcome.and_then(|reply| self.put(id.as_ref(), name, reply)) {
            Ok(()) => return Ok(true),
            Err(failure) if failure.is_final => return Err(failure),
            Err(failure) => name.into_iter().fold(failure, Failure::about),
        };
        self.flush()?;
        if let Some(message) = failure.message.as_ref().filter(|_| self.flags.error_records) {
            let record = Fault::new(failure.kind, message).to_json(id.as_ref());
            writeln!(io::stdout(), "{record}").map_err(write_failure)?;
        }
        self.status = self.status.max(failure.report());
        Ok(false)
    }

    fn put(&mut self, id: Option<&Id>, name: Option<&str>, reply: Reply) -> Result<()> {
        let mut heading = id.filter(|_| self.target == Target::Text);
        let has_room = self.target == Target::Picture(Picture::Pdf)
            || self.target == Target::Picture(Picture::Png) && self.screenshot.is_some();
        for item in reply.items {
            match item {
                Item::Text(_) if self.target == Target::Html && self.has_text => {
                    let failure = self.target.cannot_hold("more than one puzzle", "link for a link to each");
                    return Err(Failure { is_final: true, ..failure });
                }
                Item::Text(text) => {
                    let apart = std::mem::replace(&mut self.has_text, true) && self.target != JSON;
                    let heading = heading.take().map_or(String::new(), |id| format!("# {id}\n"));
                    write!(self.output, "{}{heading}{text}", if apart { "\n" } else { "" })
                        .map_err(write_failure)?;
                }
                Item::Line(line) => write!(self.output, "{line}").map_err(write_failure)?,
                Item::Record(record) => self.writer.write(&record)?,
                Item::Counts(record, rules) => self.writer.write_counts(&record, rules)?,
                Item::Figure(_) if !has_room && !self.pages.is_empty() => {
                    let failure = self.target.cannot_hold("more than one grid", "pdf for a booklet");
                    return Err(Failure { is_final: true, ..failure });
                }
                Item::Figure(figures) => {
                    self.pages.push(Page { id: id.cloned(), figure: figures.0, solution: figures.1 })
                }
            }
        }
        if self.is_eager || !reply.remarks.is_empty() || self.flushed.elapsed() > PATIENCE {
            self.flush()?;
        }
        let name = name.map_or(String::new(), |name| format!("{name}: "));
        reply.remarks.iter().for_each(|text| remark(format_args!("{name}{text}\n")));
        self.status = self.status.max(reply.status);
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.flushed = Instant::now();
        self.output.flush().map_err(write_failure)
    }

    pub(crate) fn finish(mut self) -> Result<Status> {
        if let Some(reply) = self.last_reply {
            self.put(None, None, reply(self.form()))?;
        }
        if let Target::Picture(picture) = self.target
            && (!self.pages.is_empty() || self.status == Status::Answered)
        {
            let draw = |budget: &Budget| draw(picture, self.pages, self.flags, self.screenshot, budget);
            let drawn = match self.bounds {
                Some(bounds) => bounds.resume(self.records, draw),
                None => draw(&Budget::default()),
            };
            match drawn {
                // A record has reported that bound already.
                Err(failure) if failure.status == Status::OutOfBounds && self.status == failure.status => {}
                drawn => self.output.write_all(&drawn?).map_err(write_failure)?,
            }
        }
        self.writer.close()?.iter().map(advised).for_each(note);
        self.output.close(self.status)
    }
}
