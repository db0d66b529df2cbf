//! The files of a run: how messages name them, and those that it reads, which its output must not replace.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use same_file::Handle;

use crate::pool::lock;
use crate::status::{Failure, Result};

/// The path that stands for standard input or output.
pub(crate) const STANDARD: &str = "-";

static READ: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) fn name(path: &Path) -> String {
    ninefold::report::escaped(&path.to_string_lossy())
}

pub(crate) fn cannot(verb: &str, path: &Path, error: io::Error) -> Failure {
    Failure::new(format_args!("cannot {verb} {}: {error}", name(path)))
}

/// What a folder holds, by name, but for what is hidden.
pub(crate) fn inside(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(|error| cannot("open", folder, error))?;
    paths.retain(|path| !is_hidden(path));
    paths.sort();
    Ok(paths)
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Keeps any output from replacing this file, or the one behind standard input.
pub(crate) fn protect(path: &Path) {
    lock(&READ).push(path.to_owned());
}

/// Whether a path leads to one of those files, by any name or link.
pub(crate) fn is_input(path: &Path) -> bool {
    // Opening a named pipe would wait for a writer.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(file) = open(path) else { return false };
    let handle =
        |input: &PathBuf| if input == Path::new(STANDARD) { Handle::stdin().ok() } else { open(input) };
    lock(&READ).iter().filter_map(handle).any(|input| input == file)
}
