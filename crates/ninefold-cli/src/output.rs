//! Where a command writes to: standard output, or a file that is replaced only on success.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};

use ninefold::Rules;
use ninefold::format::loses_nothing;
use tempfile::TempPath;

use crate::pool::lock;
use crate::status::{Failure, Result, Status, note, write_failure};
use crate::{files, progress, signals, streams};

/// More links in a row than any system follows.
const MOST_LINKS: usize = 256;

/// The unfinished file, where a signal handler can reach it. Dropping it deletes the file.
static DRAFT: Mutex<Option<TempPath>> = Mutex::new(None);

/// The file that the draft will replace.
struct Destination {
    path: PathBuf,
    /// Whether the finished draft is copied into it, because renaming would lose its owner or its other names.
    overwrites: bool,
}

/// What an output may do to a file that the command reads.
#[derive(Clone, Copy)]
pub(crate) enum OverInput {
    Refuse,
    /// Replace it if nothing is lost, when read under these rules.
    Rewrite(Option<Rules>),
}

impl Destination {
    fn spares_inputs(&self, over_input: OverInput, draft: Option<&Path>) -> Result<()> {
        let why = match (over_input, draft) {
            _ if !files::is_input(&self.path) => return Ok(()),
            (OverInput::Refuse, _) => "",
            (OverInput::Rewrite(_), None) => return Ok(()),
            (OverInput::Rewrite(rules), Some(draft)) => match (fs::read(&self.path), fs::read(draft)) {
                (Ok(old), Ok(new)) if loses_nothing(&old, &new, rules) => return Ok(()),
                _ => ", and the output does not hold all that it does",
            },
        };
        let name = files::name(&self.path);
        Err(Failure::new(format_args!(
            "{name} is an input of this command{why}, so it is not replaced; write to another file"
        )))
    }
}

pub(crate) struct Output {
    file: Mutex<BufWriter<File>>,
    destination: Option<Destination>,
    over_input: OverInput,
    /// Whether it is somewhere other than standard output.
    pub(crate) is_named: bool,
    pub(crate) is_terminal: bool,
}

impl Output {
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        Self::open_over(path, OverInput::Refuse)
    }

    pub(crate) fn open_over(path: Option<&Path>, over_input: OverInput) -> Result<Self> {
        let path = path.filter(|path| *path != files::STANDARD);
        let (file, destination) = match path {
            None => (streams::duplicate(io::stdout()).map_err(write_failure)?, None),
            Some(path) => open_draft(path).map_err(|error| files::cannot("write", path, error))?,
        };
        let output = Self {
            over_input,
            is_terminal: file.is_terminal(),
            file: Mutex::new(BufWriter::with_capacity(32 << 10, file)),
            destination,
            is_named: path.is_some(),
        };
        output.destination.iter().try_for_each(|destination| destination.spares_inputs(over_input, None))?;
        Ok(output)
    }

    /// Writes a whole output at once.
    pub(crate) fn save(path: Option<&Path>, bytes: &[u8]) -> Result<Status> {
        Self::open(path)?.fill(bytes)
    }

    /// Writes all that there is, and closes.
    pub(crate) fn fill(&self, bytes: &[u8]) -> Result<Status> {
        { self }.write_all(bytes).map_err(write_failure)?;
        self.close(Status::Answered)
    }

    /// Flushes, and puts a file in its place if `status` is success.
    pub(crate) fn close(&self, status: Status) -> Result<Status> {
        { self }.flush().map_err(write_failure)?;
        if let Some(destination) = &self.destination {
            // The lock is held until the file is in place, so a signal finds either a draft or none.
            let mut draft = lock(&DRAFT);
            if status != Status::Answered {
                note(format_args!(
                    "{} was not written, because the command did not succeed",
                    files::name(&destination.path)
                ));
            } else if let Some(draft) = draft.take() {
                // Inputs may have been opened since the draft was.
                destination.spares_inputs(self.over_input, Some(&draft))?;
                let placed = if destination.overwrites {
                    File::open(&draft)
                        .and_then(|mut new| io::copy(&mut new, &mut File::create(&destination.path)?))
                        .map(drop)
                } else {
                    draft.persist(&destination.path).map_err(|error| error.error)
                };
                placed.map_err(write_failure)?;
            }
        }
        Ok(status)
    }

    fn with_file<T>(&self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<T>) -> io::Result<T> {
        let mut file = lock(&self.file);
        if self.is_terminal {
            progress::aside(|| write(&mut file).and_then(|done| file.flush().map(|()| done)))
        } else {
            write(&mut file)
        }
    }
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_file(|file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with_file(BufWriter::flush)
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.destination.is_some() {
            lock(&DRAFT).take();
        }
    }
}

/// A file to write to and, if it is a draft, the path that it is meant for.
fn open_draft(path: &Path) -> io::Result<(File, Option<Destination>)> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        old => Some(old?),
    };
    // A link stays a link, even one whose file does not exist yet. The system has just shown that they end.
    let follow = |link: &PathBuf| Some(link.with_file_name("").join(fs::read_link(link).ok()?));
    let mut way: Vec<_> = std::iter::successors(Some(path.to_path_buf()), follow).take(MOST_LINKS).collect();
    if let Some(old) = &old {
        // Opening proves the right to write. A device or a pipe cannot be replaced, and nor can a file
        // that is reached through a descriptor.
        let file = File::options().append(true).open(path)?;
        if !old.is_file() || way.iter().any(|step| is_descriptor(step)) {
            return Ok((file, None));
        }
    }
    let destination = way.pop().unwrap_or_default();
    let folder = folder_of(&destination);
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| signals::before_dying(discard_draft));
    let mut slot = lock(&DRAFT);
    let create = |path: &Path| File::create_new(path);
    let (file, draft) = tempfile::Builder::new().prefix(".ninefold-").make_in(folder, create)?.into_parts();
    let overwrites = old.as_ref().is_some_and(|old| !can_stand_in(&file, old));
    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
    *slot = Some(draft);
    Ok((file, Some(Destination { path: destination, overwrites })))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn is_descriptor(path: &Path) -> bool {
    fs::canonicalize(folder_of(path))
        .is_ok_and(|folder| folder.starts_with("/dev/fd") || folder.starts_with("/proc"))
}

/// Gives a draft the owner of the file that it is to replace. False if that is not allowed, or if the file has
/// other names, which would keep the old content.
#[cfg(unix)]
fn can_stand_in(draft: &File, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(draft, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn can_stand_in(_: &File, _: &fs::Metadata) -> bool {
    true
}

/// The lock stays taken, so that no draft is made or put in place while the process dies.
fn discard_draft() {
    let mut draft = lock(&DRAFT);
    draft.take();
    std::mem::forget(draft);
}
