//! The process that runs a program, once for each request: this executable, started with [`FLAG`].
//!
//! Being a process apart, it can set limits for the program to inherit, and knows that every descendant is the
//! program's. While a run lasts it writes an empty line at each sample. When that write fails, nobody wants
//! the run any more, even if `judge` was killed outright, and it stops the program.
//!
//! Standard input has a [`Setup`] and then the [`Limits`] of each run, as lines of JSON. Standard output has
//! a [`Reply`] to each, followed by the bytes of the program's two outputs.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use ninefold::judge::{Ending, Job, Limits, Run};
use serde::{Deserialize, Serialize};

use super::family::{self, Family};
use super::sandbox;
use crate::pool::lock;
use crate::streams::duplicate;

pub(super) const FLAG: &str = "--supervise";

/// How much is kept of the start of standard error, and again of its end.
const ERROR_BYTES: usize = 128 << 10;
const SAMPLE_EVERY: Duration = Duration::from_millis(20);
/// The first wait after a pipe closes, which is just before the program ends. Each next one is twice as long.
const SHORTEST_WAIT: Duration = Duration::from_micros(50);
/// How long a pipe may stay open after the program, if it is held by a process that could not be stopped.
const PIPE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub(super) struct Setup {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    /// A file, as on most judges: it can be measured or mapped, and blocks nobody if it is ignored.
    pub(super) input: OsString,
    /// Whether the current folder is the program's alone. Then its files and threads are limited.
    pub(super) has_own_folder: bool,
    /// What it may read outside that folder, if it is confined.
    pub(super) readable: Option<Vec<OsString>>,
}

/// A run with the lengths of its two outputs, or why there was none.
pub(super) type Reply = Result<(Run, usize, usize), String>;

/// Does a supervisor's work and exits, if this process was started as one.
pub(crate) fn supervise_if_asked() {
    if std::env::args_os().nth(1).is_some_and(|word| word == FLAG) {
        std::process::exit(serve().is_err().into());
    }
}

fn serve() -> io::Result<()> {
    let setup: Setup =
        serde_json::from_str(&io::stdin().lines().next().ok_or(io::ErrorKind::UnexpectedEof)??)?;
    family::adopt_orphans();
    family::set_inherited_limits(setup.has_own_folder)?;
    // The main thread stays outside the sandbox, so a program that cannot signal out of it cannot stop this process.
    let worker = thread::Builder::new().spawn(move || {
        if let Some(readable) = &setup.readable {
            sandbox::confine_thread(&readable.iter().map(PathBuf::from).collect::<Vec<_>>(), Path::new("."))?;
        }
        answer_requests(&setup)
    })?;
    worker.join().unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))
}

fn answer_requests(setup: &Setup) -> io::Result<()> {
    let mut replies = BufWriter::new(duplicate(io::stdout())?);
    for request in io::stdin().lines() {
        let is_wanted = || replies.write_all(b"\n").and_then(|()| replies.flush()).is_ok();
        let mut run = run(setup, &serde_json::from_str(&request?)?, is_wanted);
        let [output, errors] = run
            .as_mut()
            .map(|run| [&mut run.output, &mut run.errors].map(std::mem::take))
            .unwrap_or_default();
        let reply: Reply =
            run.map(|run| (run, output.len(), errors.len())).map_err(|error| error.to_string());
        serde_json::to_writer(&mut replies, &reply)?;
        [b"\n", &output[..], &errors[..]].into_iter().try_for_each(|bytes| replies.write_all(bytes))?;
        replies.flush()?;
    }
    Ok(())
}

fn run(setup: &Setup, limits: &Limits, mut is_wanted: impl FnMut() -> bool) -> io::Result<Run> {
    let mut input = File::open(&setup.input)?;
    // The readers come first, so that nothing can fail while the program runs.
    let (closed, closings) = mpsc::channel();
    let (output, stdout) = Drain::start(closed.clone(), |kept| kept.len() <= Job::OUTPUT_LIMIT)?;
    let (errors, stderr) = Drain::start(closed.clone(), |kept| {
        if kept.len() > 3 * ERROR_BYTES {
            kept.drain(ERROR_BYTES..kept.len() - ERROR_BYTES);
        }
        true
    })?;
    let mut family = Family::start(
        Command::new(&setup.program)
            .args(&setup.arguments)
            .stdin(input.try_clone()?)
            .stdout(stdout)
            .stderr(stderr),
        setup.has_own_folder,
    )?;

    let floods = || output.with(|kept| kept.len() > Job::OUTPUT_LIMIT);
    let (mut wait, mut open_pipes, mut sampled) = (SAMPLE_EVERY, 2, Instant::now());
    let status = loop {
        match closings.recv_timeout(wait) {
            Ok(()) => (wait, open_pipes) = (SHORTEST_WAIT, open_pipes - 1),
            Err(_) => wait = SAMPLE_EVERY.min(2 * wait),
        }
        if let Ok(Some(status)) = family.head.try_wait() {
            break Some(status);
        } else if sampled.elapsed() >= SAMPLE_EVERY {
            if floods() || limits.exceeded_by(&family.sample()).is_some() || !is_wanted() {
                break None;
            }
            sampled = Instant::now();
        }
    };
    let (usage, had_others) = family.end();
    let _ = (0..open_pipes).try_for_each(|_| closings.recv_timeout(PIPE_PATIENCE));

    // A limit comes before the status: a program that floods may die of the pipe that was then closed.
    let limit = floods().then_some(Ending::OutputLimit).or(limits.exceeded_by(&usage));
    let left_children = had_others && limit.is_none();
    let ending = limit.or(status.map(ending_of)).ok_or(io::ErrorKind::Interrupted)?;
    let mut run = Run::new(ending, output.with(std::mem::take));
    (run.errors, run.usage, run.left_children) = (errors.with(std::mem::take), usage, left_children);
    run.read_input = input.stream_position()? > 0;
    Ok(run)
}

/// What a thread of its own has read from a pipe.
struct Drain(Arc<Mutex<Vec<u8>>>);

impl Drain {
    /// Makes a pipe, and reads it until it closes or `goes_on`, which may trim what is kept, says no. Then tells
    /// `closed`.
    fn start(closed: Sender<()>, goes_on: fn(&mut Vec<u8>) -> bool) -> io::Result<(Self, Stdio)> {
        let ((mut pipe, far_end), kept) = (io::pipe()?, Arc::default());
        let drain = Self(Arc::clone(&kept));
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 16 << 10];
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
        Ok((Self(kept), far_end.into()))
    }

    fn with<T>(&self, look: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        look(&mut lock(&self.0))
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
