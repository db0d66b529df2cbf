//! Running the library: without the GIL, within limits, until Ctrl-C, and with a panic as an exception.

use std::cell::{Cell, OnceCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use ninefold::{Budget, ErrorKind};
use pyo3::prelude::*;

use crate::fault::{Fault, Result};

/// Looking for a signal takes the GIL, for which a busy thread makes us wait some milliseconds.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// Seconds and bytes.
#[derive(Clone, Copy, Default, FromPyObject)]
pub(crate) struct Limits(Option<f64>, Option<usize>);

pub(crate) fn work<T: Send>(
    py: Python<'_>,
    Limits(seconds, bytes): Limits,
    task: impl FnOnce(&Budget) -> Result<T> + Send,
) -> Result<T> {
    py.detach(|| {
        let (start, next_look, raised) = (Instant::now(), Cell::new(BETWEEN_LOOKS), OnceCell::new());
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let stop = || {
            let spent = start.elapsed();
            if spent >= next_look.get() && raised.get().is_none() {
                if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                    raised.get_or_init(|| error);
                }
                next_look.set(start.elapsed() + BETWEEN_LOOKS);
            }
            raised.get().is_some() || time.is_some_and(|time| spent >= time)
        };
        let budget = bytes.into_iter().fold(Budget::default().with_stop(&stop), Budget::with_memory);
        let outcome = catch_unwind(AssertUnwindSafe(|| task(&budget))).unwrap_or_else(|panic| {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            let fault = ninefold::Error::Internal("a panic");
            Err(Fault::new(ErrorKind::Internal, format_args!("{fault}: {}", cause.unwrap_or_default())))
        });
        raised.into_inner().map_or(outcome, |error| Err(error.into()))
    })
}
