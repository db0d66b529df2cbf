//! The `ninefold` command.

mod advice;
mod batch;
mod booklet;
mod commands;
mod files;
mod flags;
mod html;
mod input;
mod output;
mod pool;
mod progress;
mod reply;
mod sample;
mod screenshot;
mod signals;
mod sink;
mod status;
mod streams;
mod table;
mod target;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::supervise_if_asked();
    let status = commands::parse().run().unwrap_or_else(|failure| failure.report());
    ExitCode::from(status.code())
}
