//! Answering every record of an input.

use ninefold::format::{Reader, Record};

use crate::flags::Threads;
use crate::input::Input;
use crate::pool::in_order;
use crate::progress::Progress;
use crate::reply::Reply;
use crate::sink::Sink;
use crate::status::{Result, Status};
use crate::table::Table;

/// Answers every record of the input. A bad one is reported, and the worst status is returned.
pub(crate) fn answer_records<'a>(
    input: &'a Input,
    mut reader: Reader<'_>,
    mut sink: Sink<'a>,
    threads: &Threads,
    doing: &'static str,
    answer: impl Fn(Record) -> Result<Reply> + Sync,
) -> Result<Status> {
    let is_batch = input.format(&mut reader)?.has_independent_records();
    let progress = Progress::start(doing, !input.is_typed());
    sink.is_eager = input.is_stream();
    sink.screenshot = input.screenshot();
    let records = std::iter::from_fn(|| {
        let record = reader.next().transpose();
        let record = input.outcome(&mut reader, record).transpose()?;
        Some(record.map_err(|failure| (reader.refused_id().cloned(), failure)))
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
    in_order(
        (1..).zip(records),
        threads.count(is_batch),
        work,
        |(.., reply)| reply.as_ref().is_ok_and(Reply::is_bulky),
        deliver,
    )?;
    table.finish(&mut sink)?;
    let status = sink.finish();
    drop(progress);
    status
}
