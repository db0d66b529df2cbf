//! The `ninefold` command.

mod advice;
mod batch;
mod commands;
mod flags;
mod input;
mod json;
mod output;
mod progress;
mod sink;
mod status;
mod target;
mod view;
mod words;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let status = commands::Cli::parse().run().unwrap_or_else(|failure| failure.report());
    ExitCode::from(status.code())
}
