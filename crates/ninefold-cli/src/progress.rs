//! The progress bar, which appears on a terminal once a run turns out to be long.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::pool::lock;

const DELAY: Duration = Duration::from_millis(250);
const TICK: Duration = Duration::from_millis(100);
const WHOLE: u32 = 1000;
const UNKNOWN: u32 = u32::MAX;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
static DONE: AtomicU32 = AtomicU32::new(UNKNOWN);

/// Records the share of the work that is done. Until then the bar is a spinner.
pub(crate) fn set(share: f64) {
    DONE.store((share.clamp(0.0, 1.0) * f64::from(WHOLE)) as u32, Ordering::Relaxed);
}

/// Takes the bar off the screen while `write` writes to the terminal.
pub(crate) fn aside<T>(write: impl FnOnce() -> T) -> T {
    match &*lock(&BAR) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Shows progress until it is dropped.
pub(crate) struct Progress(Option<(Sender<()>, JoinHandle<()>)>);

impl Progress {
    pub(crate) fn start(doing: &'static str, wanted: bool) -> Self {
        if !wanted || !io::stderr().is_terminal() {
            return Self(None);
        }
        let ((stop, stopped), started) = (mpsc::channel(), Instant::now());
        let draw = move || {
            let mut wait = DELAY;
            while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                wait = TICK;
                let mut slot = lock(&BAR);
                let bar = slot
                    .get_or_insert_with(|| ProgressBar::new(WHOLE.into()).with_elapsed(started.elapsed()));
                let done = DONE.load(Ordering::Relaxed);
                // A search goes on after its input is read, for a time that nobody knows.
                let middle = if done >= WHOLE { "" } else { " [{bar:30}] {percent}%" };
                if let Ok(style) =
                    ProgressStyle::with_template(&format!("{{spinner}} {doing}{middle} {{elapsed}}"))
                {
                    bar.set_style(style.progress_chars("=> "));
                }
                bar.set_position(done.min(WHOLE).into());
                bar.tick();
            }
            lock(&BAR).take().inspect(|bar| bar.finish_and_clear());
        };
        Self(thread::Builder::new().spawn(draw).ok().map(|drawer| (stop, drawer)))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, drawer)) = self.0.take() {
            drop(stop);
            let _ = drawer.join();
        }
    }
}
