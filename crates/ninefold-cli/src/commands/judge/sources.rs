//! Telling sources from a program on the command line, and finding them in folders.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use ninefold::judge::Language;

use super::toolchain::{is_executable, on_search_path};
use crate::files;
use crate::status::{Failure, Result, note};

/// How many of the files that are passed over are named.
const NAMED: usize = 10;

pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) language: Language,
    /// A link that a student hands in could lead to anyone's file, so only those that were named are followed.
    pub(super) may_be_link: bool,
}

/// Whether these words name sources and folders, rather than a program and its arguments.
pub(super) fn are_named_by(words: &[PathBuf]) -> bool {
    let is_source = |word: &PathBuf| word.is_dir() || Language::of(word).is_some();
    let is_script = |file: &Path| {
        let mut start = [0; 2];
        is_executable(file)
            && File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"#!"
    };
    match words {
        [] => false,
        [first, rest @ ..] if is_source(first) => {
            let is_command = is_script(first) || first.is_dir() && on_search_path(first).is_some();
            !is_command || rest.iter().all(is_source)
        }
        // A pattern such as `class/*` may begin with any file.
        [first, rest @ ..] => first.is_file() && !is_executable(first) && rest.iter().any(is_source),
    }
}

/// Those that were named and those in the folders, in order.
pub(super) fn find(named: &[PathBuf]) -> Result<Vec<Source>> {
    let (mut sources, mut others) = (Vec::new(), Vec::new());
    let mut unseen: Vec<_> = named.iter().rev().map(|path| (path.clone(), true)).collect();
    while let Some((path, is_named)) = unseen.pop() {
        let kind = if is_named { path.metadata() } else { path.symlink_metadata() };
        let kind = kind.map_err(|error| files::cannot("open", &path, error));
        let inside = kind.and_then(|kind| kind.is_dir().then(|| files::inside(&path)).transpose());
        match (inside, Language::of(&path)) {
            (Err(failure), _) if is_named => return Err(failure),
            (Ok(Some(inside)), _) => {
                unseen.extend(
                    inside.into_iter().rev().filter(|path| !is_litter(path)).map(|path| (path, false)),
                );
            }
            (_, Some(language)) => sources.push(Source { path, language, may_be_link: is_named }),
            (_, None) => others.push(files::name(&path)),
        }
    }
    if !others.is_empty() {
        let more = others.len().checked_sub(NAMED + 1).map(|more| format!(" and {} more", more + 1));
        others.truncate(NAMED);
        note(format_args!("passed over, as no source: {}{}", others.join(", "), more.unwrap_or_default()));
    }
    if sources.is_empty() {
        return Err(Failure::new(
            "found no source in C, C++, Java, Python or Rust; archives must be unpacked first",
        ));
    }
    Ok(sources)
}

/// What interpreters and archivers leave beside a source.
fn is_litter(path: &Path) -> bool {
    path.ends_with("__MACOSX") || path.ends_with("__pycache__")
}
