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

/// Has `deliver` take the result of `work` on each job, in order, until it fails or returns false. A thread
/// whose result `is_bulky` takes no other job until that is delivered, so a slow reader costs no memory.
pub(crate) fn in_order<Job, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Done + Sync,
    is_bulky: impl Fn(&Done) -> bool + Sync,
    mut deliver: impl FnMut(Done) -> Result<bool>,
) -> Result<()> {
    let jobs = Mutex::new(jobs.fuse());
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        let (queue, queued) = mpsc::sync_channel(AHEAD * threads);
        for _ in 0..if threads > 1 { threads } else { 0 } {
            let (queue, work, is_bulky) = (queue.clone(), &work, &is_bulky);
            // A job's place in the queue is taken under the same lock as the job.
            let claim = move || {
                let (mut jobs, (done, place)) = (next_job(), mpsc::sync_channel(1));
                jobs.next().filter(|_| queue.send(place).is_ok()).map(|job| (job, done))
            };
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while !is_abandoned()
                    && let Some((job, place)) = claim()
                {
                    let done = work(job);
                    // The receipt is dropped with the result.
                    let (receipt, delivered) = is_bulky(&done).then(mpsc::channel::<()>).unzip();
                    if place.send((done, receipt)).is_err() {
                        break;
                    }
                    let _ = delivered.map(|delivered| delivered.recv());
                }
            });
        }
        drop(queue);
        let mut ending = |done| Some(deliver(done)).filter(|outcome| !matches!(outcome, Ok(true)));
        let ended =
            queued.into_iter().flat_map(|place| place.recv()).find_map(|(done, _receipt)| ending(done));
        ABANDONED.store(ended.is_some(), Ordering::Relaxed);
        // With one thread, or none that the system would start, every job is still to do.
        ended.or_else(|| next_job().by_ref().map(&work).find_map(ending)).transpose().map(drop)
    })
}
