//! Doing jobs on several threads, and delivering their results in order.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

/// How many jobs each thread may run ahead of a slow one.
const AHEAD: usize = 16;

/// Does `work` on each job, on up to this many threads, and has `deliver` take the results in order. Returns what
/// `deliver` breaks with, if it does.
///
/// A thread whose result `is_bulky` takes no other job until that is delivered, so a slow reader costs no memory.
pub fn in_order<Job, Done: Send, Ending>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Done + Sync,
    is_bulky: impl Fn(&Done) -> bool + Sync,
    mut deliver: impl FnMut(Done) -> ControlFlow<Ending>,
) -> Option<Ending> {
    // Threads and channels take long to compile, so they never see the caller's types.
    let (work, is_bulky, handed, mut ending) = (&work, &is_bulky, &Mutex::new(None), None);
    let mut tasks = jobs.fuse().map(move |job| {
        Box::new(move || {
            let done = work(job);
            Finished { is_bulky: is_bulky(&done), hand_over: Box::new(move || *lock(handed) = Some(done)) }
        }) as Task<'_>
    });
    run(&mut tasks, threads, &mut |finished| {
        (finished.hand_over)();
        ending = lock(handed).take().and_then(|done| deliver(done).break_value());
        ending.is_some()
    });
    ending
}

type Task<'a> = Box<dyn FnOnce() -> Finished<'a> + 'a>;

struct Finished<'a> {
    is_bulky: bool,
    /// Puts the result where its taker looks for it.
    hand_over: Box<dyn FnOnce() + Send + 'a>,
}

/// `deliver` says whether that result was the last one wanted.
fn run<'a>(
    tasks: &mut (dyn Iterator<Item = Task<'a>> + Send),
    threads: usize,
    deliver: &mut dyn FnMut(Finished<'a>) -> bool,
) {
    let tasks = &Mutex::new(tasks);
    thread::scope(|scope| {
        let (queue, queued) = mpsc::sync_channel(AHEAD * threads);
        for _ in 0..if threads > 1 { threads } else { 0 } {
            let queue = queue.clone();
            // A task's place in the queue is taken under the same lock as the task. Once the queue is gone, there is none.
            let claim = move || {
                let (mut tasks, (done, place)) = (lock(tasks), mpsc::sync_channel(1));
                tasks.next().filter(|_| queue.send(place).is_ok()).map(|task| (task, done))
            };
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while let Some((task, place)) = claim() {
                    let finished = task();
                    // The receipt is dropped with the result.
                    let (receipt, delivered) = finished.is_bulky.then(mpsc::channel::<()>).unzip();
                    if place.send((finished, receipt)).is_err() {
                        break;
                    }
                    let _ = delivered.map(|delivered| delivered.recv());
                }
            });
        }
        drop(queue);
        let mut results = queued.into_iter().flat_map(|place| place.recv());
        // The last receipt outlives the queue, so that its thread starts no task in vain.
        let last_receipt = results.find_map(|(finished, receipt)| deliver(finished).then_some(receipt));
        drop(results);
        if last_receipt.is_none() {
            // With one thread, or none that the system would start, every task is still to do.
            Iterator::any(&mut *lock(tasks), |task| deliver(task()));
        }
    });
}

/// Runs `worker` here, and on as many more threads as make `threads` and the system will start.
pub(super) fn side_by_side(threads: usize, worker: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
