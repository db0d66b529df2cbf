//! Temporary folders, and the runs that use them. An interrupt ends the runs, and then removes the folders.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once, RwLock};
use std::{fs, io};

use ninefold::judge::Limits;

use crate::pool::lock;
use crate::signals;

static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// Each run under way holds this for reading.
static RUNS: RwLock<()> = RwLock::new(());
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A folder that only this user can open, and that goes when it is dropped.
pub(super) struct Scratch(PathBuf);

impl Scratch {
    pub(super) fn new() -> io::Result<Self> {
        static WATCHING: Once = Once::new();
        WATCHING.call_once(|| signals::before_dying(clean_up));
        let (mut folders, mut builder) = (lock(&FOLDERS), tempfile::Builder::new());
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("ninefold-").tempdir();
        let folder =
            folder.map_err(|error| io::Error::other(format!("no temporary folder: {error}")))?.keep();
        folders.push(folder.clone());
        Ok(Self(folder))
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
        lock(&FOLDERS).retain(|folder| *folder != self.0);
    }
}

/// The room that a folder's files take, counted as far as the limit. What cannot be measured is over it.
pub(super) fn size_of(folder: &Path) -> u64 {
    const LEAST_BLOCK: u64 = 4 << 10;
    let (mut size, mut unseen) = (0, vec![folder.to_owned()]);
    while let Some(folder) = unseen.pop().filter(|_| size < Limits::FILES) {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            Err(_) => return Limits::FILES,
            Ok(entries) => entries.flatten().take((Limits::FILES / LEAST_BLOCK) as usize),
        };
        for (entry, file) in entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?))) {
            size += file.len().max(LEAST_BLOCK);
            if file.is_dir() {
                open_up(&entry);
                unseen.push(entry);
            }
        }
    }
    size
}

/// A program may have made a folder that its owner cannot open or change.
fn open_up(_folder: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(_folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
}

fn remove(folder: &Path) {
    let mut unseen = vec![folder.to_owned()];
    while let Some(folder) = unseen.pop() {
        open_up(&folder);
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        unseen.extend(inner.map(|entry| entry.path()));
    }
    let _ = fs::remove_dir_all(folder);
}

/// Does a run, which must end soon after the function that it is given says that the command was interrupted.
pub(super) fn while_running<T>(run: impl FnOnce(fn() -> bool) -> T) -> T {
    let is_interrupted = || INTERRUPTED.load(Ordering::Relaxed);
    let running = RUNS.read();
    let outcome = run(is_interrupted);
    drop(running);
    // Nothing is reported while the command dies.
    while is_interrupted() {
        std::thread::park();
    }
    outcome
}

fn clean_up() {
    INTERRUPTED.store(true, Ordering::Relaxed);
    let locks = (RUNS.write(), lock(&FOLDERS));
    locks.1.iter().for_each(|folder| remove(folder));
    // They stay taken, so that no run starts and no folder is made.
    std::mem::forget(locks);
}
