//! Writing a set of files into a folder, where that destroys nothing and mixes with nothing.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::files;
use crate::output::Output;
use crate::status::{Failure, Result};

/// Writes `files`, each a path from `folder` and its bytes, and counts them. Nothing is written if one would replace a
/// file that differs, or if the folder has another entry that `would_mix` with them.
pub(super) fn write<Files: Iterator<Item = Result<(String, Vec<u8>)>>>(
    folder: &Path,
    files: impl Fn() -> Result<Files>,
    would_mix: impl Fn(&Path) -> bool,
) -> Result<usize> {
    let refuse = |path: &Path, harm: &str| {
        Failure::new(format_args!("{} {harm}\n  help: give -o a new or empty folder", files::name(path)))
    };
    let entries = |folder: &Path| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        entries.filter(|path| would_mix(path)).collect::<Vec<_>>()
    };
    let mut present = entries(folder);
    if !present.is_empty() {
        let mut ours = HashSet::new();
        for file in files()? {
            let (path, bytes) = file.map(|(name, bytes)| (folder.join(name), bytes))?;
            if path.symlink_metadata().is_ok()
                && !(path.is_file() && fs::read(&path).is_ok_and(|old| old == bytes))
            {
                return Err(refuse(&path, "would be replaced"));
            }
            ours.extend(path.ancestors().map(Path::to_owned));
        }
        while let Some(path) = present.pop() {
            if !ours.contains(&path) {
                return Err(refuse(&path, "would be mixed with the new files"));
            }
            present.extend(entries(&path));
        }
    }
    files()?.try_fold(0, |written, file| {
        let (path, bytes) = file.map(|(name, bytes)| (folder.join(name), bytes))?;
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|error| files::cannot("make", parent, error))?;
        Output::save(Some(&path), &bytes).map(|_| written + 1)
    })
}
