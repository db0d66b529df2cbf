//! Doing jobs on several threads, and delivering their results in order.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use crate::status::Result;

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
