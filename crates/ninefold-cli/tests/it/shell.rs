//! Running command lines as a user would, in a folder that has the examples.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A path under `NINEFOLD_CORPUS`.
pub(crate) fn corpus(name: &str) -> PathBuf {
    root().join(std::env::var_os("NINEFOLD_CORPUS").expect("NINEFOLD_CORPUS must name the corpus")).join(name)
}

pub(crate) struct Shell(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Shell {
    pub(crate) fn new() -> Self {
        let shell = Self(TempDir::new().unwrap());
        std::os::unix::fs::symlink(root().join("examples"), shell.path("examples")).unwrap();
        shell
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into()
    }

    /// The files here other than the examples, in order.
    pub(crate) fn files(&self) -> Vec<String> {
        let names =
            self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| name != "examples").collect();
        names.sort();
        names
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
        let mut command = Command::new("sh");
        command
            .args(["-c", line])
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .env_remove("CLICOLOR_FORCE");
        command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        let output = self.command(line).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into();
        Run {
            status: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    /// Runs a line that must end with `status` and say `reason` on standard error.
    #[track_caller]
    pub(crate) fn expect(&self, line: &str, status: i32, reason: &str) -> Run {
        let run = self.run(line);
        assert!(run.status == status && run.err.contains(reason), "{line}: {run:?}");
        run
    }

    #[track_caller]
    pub(crate) fn out(&self, line: &str) -> String {
        self.expect(line, 0, "").out
    }
}

impl Run {
    pub(crate) fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
