//! Running someone's program once: its input, its output, and its limits.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use ninefold::judge::{Ending, Job, Run};

use super::family::Family;

/// The end of standard error that is kept.
const ERROR_BYTES: usize = 2 << 10;
/// The waits between looks at a program. They start short, since a program ends just after its pipes close.
const SHORTEST_WAIT: Duration = Duration::from_micros(50);
const LONGEST_WAIT: Duration = Duration::from_millis(10);
/// How long a pipe may stay open after the program, if it is held by a process that could not be stopped.
const PIPE_PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Program<'a> {
    pub(super) name: &'a OsString,
    pub(super) arguments: &'a [OsString],
    pub(super) time_limit: Option<Duration>,
}

impl Program<'_> {
    pub(super) fn run(&self, job: &Job<'_>) -> io::Result<Run> {
        // Input is a file, as on most judges: it can be measured or mapped, and never blocks us if it is ignored.
        let mut input = tempfile::tempfile()
            .and_then(|mut file| file.write_all(job.input).and_then(|()| file.rewind()).map(|()| file))
            .map_err(|error| {
                io::Error::other(format!("its input cannot be put in a temporary file: {error}"))
            })?;
        let mut command = Command::new(self.name);
        command.args(self.arguments).stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut family, started) = (Family::start(&mut command)?, Instant::now());

        let (closed, closings) = mpsc::channel();
        let output =
            Drain::start(family.head.stdout.take(), closed.clone(), |kept| kept.len() <= Job::OUTPUT_LIMIT)?;
        let errors = Drain::start(family.head.stderr.take(), closed.clone(), |kept| {
            kept.drain(..kept.len().saturating_sub(ERROR_BYTES));
            true
        })?;
        let floods = || output.with(|kept| kept.len() > Job::OUTPUT_LIMIT);
        let (mut wait, mut open_pipes) = (LONGEST_WAIT, 2);
        let (ending, has_ended) = loop {
            if let Some(status) = family.head.try_wait()? {
                break (ending_of(status), true);
            } else if floods() || !job.is_wanted() {
                break (Ending::OutputLimit, false);
            } else if let Some(limit) = self.time_limit.filter(|&limit| started.elapsed() >= limit) {
                break (Ending::TimeLimit(limit), false);
            }
            match closings.recv_timeout(wait) {
                Ok(()) => (wait, open_pipes) = (SHORTEST_WAIT, open_pipes - 1),
                Err(_) => wait = LONGEST_WAIT.min(2 * wait),
            }
        };
        let left_children = family.end() && has_ended;
        let _ = (0..open_pipes).try_for_each(|_| closings.recv_timeout(PIPE_PATIENCE));

        // A program that floods may die of the pipe that we then close.
        let mut run =
            Run::new(if floods() { Ending::OutputLimit } else { ending }, output.with(std::mem::take));
        run.errors = errors.with(std::mem::take);
        run.read_input = input.stream_position()? > 0;
        run.left_children = left_children && run.ending != Ending::OutputLimit;
        Ok(run)
    }
}

/// What a thread of its own has read from a pipe.
struct Drain(Arc<Mutex<Vec<u8>>>);

impl Drain {
    /// Reads until the pipe closes or `goes_on`, which may trim what is kept, says no. Then tells `closed`.
    fn start(
        pipe: Option<impl Read + Send + 'static>,
        closed: Sender<()>,
        goes_on: fn(&mut Vec<u8>) -> bool,
    ) -> io::Result<Self> {
        let (mut pipe, kept) = (pipe.ok_or(io::ErrorKind::BrokenPipe)?, Arc::default());
        let drain = Self(Arc::clone(&kept));
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 64 << 10];
            loop {
                let read = match pipe.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => break,
                    Ok(read) => read,
                };
                let keep = |kept: &mut Vec<u8>| {
                    kept.extend(&chunk[..read]);
                    goes_on(kept)
                };
                if !drain.with(keep) {
                    break;
                }
            }
            let _ = closed.send(());
        })?;
        Ok(Self(kept))
    }

    fn with<T>(&self, look: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        look(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let name = signal_hook::low_level::signal_name(signal);
        return Ending::Signal(name.map_or_else(|| format!("signal {signal}"), Into::into));
    }
    status.code().filter(|&code| code != 0).map_or(Ending::Finished, Ending::Status)
}
