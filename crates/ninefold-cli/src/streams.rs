//! The standard streams: as plain files, and as screens for a report's text.

use std::fs::File;
use std::io::{self, IsTerminal};

use anstream::ColorChoice;
use ninefold::report::Screen;

/// A standard stream as a plain file, without the standard library's buffer and lock.
#[cfg(unix)]
pub(crate) fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// A standard stream as a plain file, without the standard library's buffer and lock.
#[cfg(windows)]
pub(crate) fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

pub(crate) fn has_colour(stream: &impl anstream::stream::RawStream) -> bool {
    anstream::AutoStream::choice(stream) != ColorChoice::Never
}

pub(crate) fn screen(is_terminal: bool, colour: bool) -> Screen {
    let width = is_terminal.then(terminal_size::terminal_size).flatten().map(|(width, _)| width.0.into());
    Screen::default().with_width(width).with_colour(colour).with_steps_drawn(is_terminal)
}

pub(crate) fn error_screen() -> Screen {
    screen(io::stderr().is_terminal(), has_colour(&io::stderr()))
}
