//! Answering every record of an input.

use ninefold::Budget;
use ninefold::format::{Content, Reader, Record};

use crate::flags::{Bounds, Threads};
use crate::input::Input;
use crate::output::Output;
use crate::pool::in_order;
use crate::progress::Progress;
use crate::reply::{Form, Reply, is_bulky};
use crate::sink::Sink;
use crate::status::{Result, Status};
use crate::table::Table;
use crate::target::{OutputFlags, Target};

/// What a command does to each record, and where its answers fit.
pub(crate) struct Task {
    pub(crate) doing: &'static str,
    pub(crate) fits: fn(Target) -> bool,
    /// For the refusal of any other target: what an answer is, and what to ask for instead.
    pub(crate) answer: &'static str,
    pub(crate) choices: &'static str,
}

/// A task whose input has been recognised, and whose output is open.
pub(crate) struct Batch<'a> {
    task: &'a Task,
    input: &'a Input,
    reader: Reader<'a>,
    flags: &'a OutputFlags,
    target: Target,
    pub(crate) output: Output,
    /// What follows all the answers, such as their summary.
    pub(crate) last_reply: Option<&'a dyn Fn(Form) -> Reply>,
}

impl Task {
    pub(crate) fn check(&self, target: Target) -> Result<Target> {
        if (self.fits)(target) { Ok(target) } else { Err(target.cannot_hold(self.answer, self.choices)) }
    }

    pub(crate) fn open<'a>(
        &'a self,
        input: &'a Input,
        wanted: Content,
        flags: &'a OutputFlags,
    ) -> Result<Batch<'a>> {
        let mut reader = input.reader(wanted);
        let target = self.check(flags.target()?.unwrap_or(Target::answering(input.format(&mut reader)?)))?;
        Ok(Batch { task: self, input, reader, flags, target, output: flags.open()?, last_reply: None })
    }
}

impl Batch<'_> {
    /// Answers each record within its own budget.
    pub(crate) fn answer(
        self,
        bounds: &Bounds,
        answer: impl Fn(Record, Form, &Budget) -> Result<Reply> + Sync,
    ) -> Result<Status> {
        let mut sink = Sink::new(&self.output, self.flags, self.target)?.within(bounds);
        sink.last_reply = self.last_reply;
        let form = sink.form();
        answer_records(self.input, self.reader, sink, &bounds.threads, self.task.doing, &|record| {
            bounds.start(|budget| answer(record, form, budget))
        })
    }
}

/// Answers every record of the input. A bad one is reported, and the worst status is returned.
pub(crate) fn answer_records<'a>(
    input: &'a Input,
    mut reader: Reader<'_>,
    mut sink: Sink<'a>,
    threads: &Threads,
    doing: &'static str,
    answer: &(dyn Fn(Record) -> Result<Reply> + Sync),
) -> Result<Status> {
    let is_batch = input.format(&mut reader)?.has_independent_records();
    let _progress = Progress::start(doing, !input.is_typed());
    sink.is_eager = input.is_stream();
    sink.screenshot = input.screenshot();
    let records = std::iter::from_fn(|| {
        Some(input.next(&mut reader)?.map_err(|failure| (reader.refused_id().cloned(), failure)))
    });
    let work = |(number, record): (u64, Result<Record, _>)| match record {
        Ok(record) => {
            let id = record.id.clone();
            let name =
                id.as_ref().map(ToString::to_string).or((number > 1).then(|| format!("record {number}")));
            (id, name, answer(record))
        }
        Err((id, failure)) => (id, None, Err(failure)),
    };
    let mut table = Table::default();
    let deliver = |answered| table.take(&mut sink, answered).map(|()| true);
    in_order((1..).zip(records), threads.count(is_batch), work, |done| is_bulky(&done.2), deliver)?;
    table.finish(&mut sink)?;
    sink.finish()
}
