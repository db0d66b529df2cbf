//! How messages name a file.

use std::path::Path;

pub(crate) fn path(path: &Path) -> String {
    ninefold::report::escaped(&path.to_string_lossy())
}
