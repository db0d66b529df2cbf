//! The `ninefold` command.

mod advice;
mod batch;
mod booklet;
mod commands;
mod flags;
mod input;
mod output;
mod pool;
mod progress;
mod reply;
mod signals;
mod sink;
mod status;
mod streams;
mod target;
mod words;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let status = commands::Cli::parse().run().unwrap_or_else(|failure| failure.report());
    ExitCode::from(status.code())
}
