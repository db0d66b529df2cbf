//! `ninefold completions` and `ninefold man`

use std::path::PathBuf;

use clap::{Args, CommandFactory};

use super::Cli;
use crate::output::Output;
use crate::status::{Result, Status, write_failure};

#[derive(Args)]
#[command(after_help = "Examples:\n  ninefold completions bash > ninefold.bash")]
pub(super) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ninefold", &mut script);
        Output::save(None, &script)
    }
}

#[derive(Args)]
#[command(after_help = "Examples:\n  ninefold man > ninefold.1\n  ninefold man -o man1")]
pub(super) struct Man {
    /// Write a page for every command into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl Man {
    pub(super) fn run(self) -> Result<Status> {
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        if let Some(folder) = &self.output {
            let written =
                std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(command, folder));
            return written.map(|()| Status::Answered).map_err(write_failure);
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(command).render(&mut page).map_err(write_failure)?;
        Output::save(None, &page)
    }
}
