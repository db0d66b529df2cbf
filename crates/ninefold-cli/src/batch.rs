//! Answering many records on several threads, in order.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use ninefold::format::{Reader, Record};

use crate::flags::Threads;
use crate::input::Input;
use crate::progress::Progress;
use crate::sink::{Reply, Sink};
use crate::status::{Result, Status};

/// How far each thread may run ahead of a slow record.
const AHEAD: usize = 16;

static ABANDONED: AtomicBool = AtomicBool::new(false);

/// Whether the batch has ended early, so that work still under way is wasted.
pub(crate) fn is_abandoned() -> bool {
    ABANDONED.load(Ordering::Relaxed)
}

/// Has `deliver` take the result of `work` on each job, in order, until it fails or returns false.
pub(crate) fn in_order<Job, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> Result<bool>,
) -> Result<()> {
    let jobs = Mutex::new(jobs.fuse());
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        let (queue, queued) = mpsc::sync_channel(AHEAD * threads);
        for _ in 0..if threads > 1 { threads } else { 0 } {
            let (queue, work) = (queue.clone(), &work);
            // A job's place in the queue is taken under the same lock as the job.
            let claim = move || {
                let (mut jobs, (done, place)) = (next_job(), mpsc::sync_channel(1));
                jobs.next().filter(|_| queue.send(place).is_ok()).map(|job| (job, done))
            };
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while !is_abandoned() && claim().is_some_and(|(job, done)| done.send(work(job)).is_ok()) {}
            });
        }
        drop(queue);
        let mut ending = |done| Some(deliver(done)).filter(|outcome| !matches!(outcome, Ok(true)));
        let ended = queued.into_iter().flat_map(|place| place.recv()).find_map(&mut ending);
        ABANDONED.store(ended.is_some(), Ordering::Relaxed);
        // With one thread, or none that the system would start, every job is still to do.
        ended.or_else(|| next_job().by_ref().map(&work).find_map(ending)).transpose().map(drop)
    })
}

/// Answers every record of the input. A bad one is reported, and the worst status is returned.
pub(crate) fn answer_records(
    input: &Input,
    mut reader: Reader<'_>,
    mut sink: Sink<'_>,
    threads: &Threads,
    doing: &'static str,
    answer: impl Fn(Record) -> Result<Reply> + Sync,
) -> Result<Status> {
    let is_batch = input.format(&mut reader)?.has_independent_records();
    let progress = Progress::start(doing, !input.is_typed());
    sink.is_eager = input.is_stream();
    let records = std::iter::from_fn(|| {
        let record = reader.next().transpose();
        input.outcome(&mut reader, record).transpose()
    });
    let work = |(number, record): (u64, Result<Record>)| match record {
        Ok(record) => {
            let id = record.id.clone();
            let name =
                id.as_ref().map(ToString::to_string).or((number > 1).then(|| format!("record {number}")));
            (id, name, answer(record))
        }
        Err(failure) => (None, None, Err(failure)),
    };
    let deliver =
        |(id, name, outcome): (_, Option<String>, _)| sink.take(id, name.as_deref(), outcome).map(|_| true);
    in_order((1..).zip(records), threads.count(is_batch), work, deliver)?;
    let status = sink.finish();
    drop(progress);
    status
}
