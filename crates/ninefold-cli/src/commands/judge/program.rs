//! Running a program through [supervisors](super::supervisor), of which there is one for each run under way.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Seek, Write};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::{Child, Command};
use std::sync::Mutex;

use ninefold::judge::{Ending, Limits, Run};
use serde::Serialize;

use super::family::spawn_apart;
use super::scratch::{Scratch, while_running};
use super::supervisor::{FLAG, Reply, Setup};
use crate::pool::lock;

pub(super) struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    /// Without any, it runs in the user's folder and environment.
    quarters: Option<Quarters>,
    idle: Mutex<Vec<Link>>,
}

/// Where a source is compiled or run.
#[derive(Clone)]
pub(super) struct Quarters {
    /// The folder that has the source.
    pub(super) build: PathBuf,
    /// If not, each run has an empty folder, and so can neither change the program nor leave anything for the next.
    pub(super) works_in_build: bool,
    /// What it may read outside its folder, if it is confined.
    pub(super) readable: Option<Vec<PathBuf>>,
}

impl Program {
    pub(super) fn new(
        name: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        quarters: Option<Quarters>,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { name: name.into(), arguments, quarters, idle: Mutex::default() }
    }

    /// Fails if the program cannot be started, or once the run is not wanted.
    pub(super) fn run(&self, input: &[u8], limits: Limits, is_wanted: &dyn Fn() -> bool) -> io::Result<Run> {
        while_running(|is_interrupted| {
            let spare = lock(&self.idle).pop();
            let mut link = spare.map_or_else(|| Link::start(self), Ok)?;
            let mut run = link.run(input, limits, || is_wanted() && !is_interrupted())?;
            // A supervisor's peak of memory and its folder are not reset, so one that has spoilt either is replaced.
            if run.usage.files == 0
                && !matches!(run.ending, Ending::MemoryLimit(_) | Ending::OutputLimit | Ending::ThreadLimit)
            {
                lock(&self.idle).push(link);
            }
            if let Some(quarters) = self.quarters.as_ref().filter(|_| !run.errors.is_empty()) {
                let folder = format!("{}{MAIN_SEPARATOR}", quarters.build.display());
                run.errors = String::from_utf8_lossy(&run.errors).replace(&folder, "").into();
            }
            Ok(run)
        })
    }
}

/// Our end of one supervisor. The fields are dropped in order: the pipes close, it ends, and its files go.
struct Link {
    requests: PipeWriter,
    replies: BufReader<PipeReader>,
    _supervisor: Awaited,
    input: File,
    _files: Scratch,
}

struct Awaited(Child);

impl Drop for Awaited {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

impl Link {
    fn start(program: &Program) -> io::Result<Self> {
        let files = Scratch::new()?;
        let path = files.path().join("input");
        let input = File::create(&path)?;
        let mut setup = Setup {
            program: program.name.clone(),
            arguments: program.arguments.clone(),
            input: path.clone().into(),
            has_own_folder: program.quarters.is_some(),
            readable: None,
        };
        // The program inherits its supervisor's folder and environment.
        let mut command = Command::new(std::env::current_exe()?);
        if let Some(Quarters { build, works_in_build, readable }) = &program.quarters {
            let folder = if *works_in_build { build.clone() } else { files.path().join("work") };
            std::fs::create_dir_all(&folder)?;
            if let Some(readable) = readable {
                setup.readable = Some(readable.iter().chain([&path]).map(Into::into).collect());
                let kept = ["PATH", "LD_LIBRARY_PATH"]
                    .into_iter()
                    .filter_map(|name| Some((name, std::env::var_os(name)?)));
                command.env_clear().envs(kept).env("HOME", &folder);
            }
            // A contest program has no reason to free its memory.
            command
                .env("ASAN_OPTIONS", "detect_leaks=0")
                .env("LC_ALL", "C.UTF-8")
                .env("TMPDIR", &folder)
                .current_dir(&folder);
        }
        let ((stdin, requests), (replies, stdout)) = (io::pipe()?, io::pipe()?);
        let _supervisor = Awaited(spawn_apart(command.arg(FLAG).stdin(stdin).stdout(stdout))?);
        // The far ends of the pipes must close with the supervisor.
        drop(command);
        let mut link = Self { requests, replies: BufReader::new(replies), _supervisor, input, _files: files };
        link.send(&setup)?;
        Ok(link)
    }

    fn send(&mut self, request: &impl Serialize) -> io::Result<()> {
        self.requests.write_all((serde_json::to_string(request)? + "\n").as_bytes())
    }

    fn run(&mut self, input: &[u8], limits: Limits, is_wanted: impl Fn() -> bool) -> io::Result<Run> {
        self.input.rewind()?;
        self.input.write_all(input)?;
        self.input.set_len(input.len() as u64)?;
        self.send(&limits)?;
        let mut line = String::new();
        while self.replies.read_line(&mut line)? == 1 {
            if !is_wanted() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            line.clear();
        }
        let reply: Reply =
            serde_json::from_str(&line).map_err(|_| io::Error::other("its supervisor was stopped"))?;
        let (mut run, output, errors) = reply.map_err(io::Error::other)?;
        for (bytes, len) in [(&mut run.output, output), (&mut run.errors, errors)] {
            bytes.resize(len, 0);
            self.replies.read_exact(bytes)?;
        }
        Ok(run)
    }
}
