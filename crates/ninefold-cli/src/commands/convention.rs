//! The ways in which contest systems call a checker or a validator, and what they expect back.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use super::Cli;
use crate::advice;
use crate::output::Output;
use crate::status::{Result, Status, remark};

pub(super) const KATTIS_ACCEPTS: Status = Status::Judge(42);
pub(super) const KATTIS_REJECTS: Status = Status::Judge(43);
pub(super) const TESTLIB_MALFORMED: Status = Status::Judge(2);
pub(super) const TESTLIB_FAILED: Status = Status::Judge(3);

/// Parses the command line, which from a contest system is not always one that clap would take.
pub(crate) fn parse() -> Cli {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let is_called = |convention: &str| {
        words.get(1).is_some_and(|name| name == "check" || name == "validate")
            && words.iter().any(|word| word == convention)
    };
    let (is_kattis, is_testlib) = (is_called("--kattis"), is_called("--testlib"));
    if is_kattis {
        words = with_foreign_flags_last(words);
    } else if is_testlib {
        words
            .iter_mut()
            .filter(|word| word.eq_ignore_ascii_case("-appes"))
            .for_each(|word| *word = "--appes".into());
    }
    Cli::try_parse_from(&words).unwrap_or_else(|mut error| {
        advise(&mut error, &words);
        let _ = error.print();
        // To testlib, clap's status for bad usage would blame the contestant.
        std::process::exit(if is_testlib && error.use_stderr() {
            TESTLIB_FAILED.code().into()
        } else {
            error.exit_code()
        })
    })
}

/// Puts our advice on a word that is no command or argument in place of clap's, which goes by spelling.
fn advise(error: &mut clap::Error, words: &[OsString]) {
    let words: Vec<&str> = words.iter().skip(1).filter_map(|word| word.to_str()).collect();
    let refused = error.get(ContextKind::InvalidSubcommand).or(error.get(ContextKind::InvalidArg));
    if let Some(tip) = refused.and_then(|word| advice::on_usage(&word.to_string(), &words)) {
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}

/// Kattis adds a problem's own flags, of any form. Every word but our flags is moved behind a `--`, in order.
fn with_foreign_flags_last(words: Vec<OsString>) -> Vec<OsString> {
    let mut cli = Cli::command();
    let Some(command) = cli.find_subcommand_mut(&words[1]) else { return words };
    command.build();
    let mut words = words.into_iter();
    let (mut ours, mut others): (Vec<_>, _) = (words.by_ref().take(2).collect(), Vec::new());
    while let Some(word) = words.next().filter(|word| word != "--") {
        let text = word.to_string_lossy().into_owned();
        let (name, value) = text.split_once('=').map_or((&*text, None), |(name, value)| (name, Some(value)));
        let own = command
            .get_arguments()
            .find(|flag| flag.get_long().is_some_and(|long| name.strip_prefix("--") == Some(long)));
        match own {
            _ if name == "-h" || name == "--help" => {
                if others.is_empty() { &mut ours } else { &mut others }.push(word)
            }
            Some(flag) => {
                ours.push(word);
                ours.extend(
                    words.by_ref().take(usize::from(value.is_none() && flag.get_action().takes_values())),
                );
            }
            None => others.push(word),
        }
    }
    ours.into_iter().chain(["--".into()]).chain(others).chain(words).collect()
}

/// The report that testlib writes under `-appes`.
pub(super) fn appes_report(status: Status, message: &str) -> String {
    let outcome = match status {
        Status::Answered => "accepted",
        Status::Rejected => "wrong-answer",
        TESTLIB_MALFORMED => "presentation-error",
        _ => "fail",
    };
    let mut xml = format!(r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">"#);
    for character in message.trim_end().chars() {
        // Only ASCII is written, so the encoding that testlib declares is true.
        let _ = match character {
            '&' => xml.write_str("&amp;"),
            '<' => xml.write_str("&lt;"),
            '>' => xml.write_str("&gt;"),
            '"' => xml.write_str("&quot;"),
            '\n' | ' '..='~' => xml.write_char(character),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => xml.write_char('?'),
            _ => write!(xml, "&#{};", u32::from(character)),
        };
    }
    xml + "</result>\n"
}

// What Polygon tells a checker or a validator about a test. A doc comment here would become their help.
#[derive(clap::Args)]
pub(super) struct TestlibGroup {
    /// Ignored: every test set has the same rules
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help_heading = "Contest systems")]
    testset: Option<OsString>,
    /// Ignored, likewise
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help_heading = "Contest systems")]
    group: Option<OsString>,
}

// What Polygon asks a validator to write about a valid test. A doc comment here would become its help.
#[derive(clap::Args)]
pub(super) struct TestlibFiles {
    /// Make this file, where testlib lists the bounds that a test reaches; none are listed
    #[arg(long = "testOverviewLogFileName", value_name = "FILE", help_heading = "Contest systems")]
    overview: Option<PathBuf>,
    /// Write the input here, with testlib's mark before each grid
    #[arg(long = "testMarkupFileName", value_name = "FILE", help_heading = "Contest systems")]
    markup: Option<PathBuf>,
    /// Copy out this grid of the input, counted from 1
    #[arg(long = "testCase", value_name = "N", help_heading = "Contest systems")]
    case: Option<std::num::NonZeroUsize>,
    /// Copy it to this file [default: standard output]
    #[arg(long = "testCaseFileName", value_name = "FILE", help_heading = "Contest systems")]
    case_file: Option<PathBuf>,
}

impl TestlibFiles {
    pub(super) fn need_input(&self) -> bool {
        self.markup.is_some() || self.case.is_some()
    }

    /// Writes them, and says whether one of them was standard output.
    pub(super) fn write(&self, input: &[u8]) -> Result<bool> {
        // A grid starts at a line of two numbers. As in testlib, the last one runs on to the end of the input.
        let mut cases: Vec<Vec<u8>> = Vec::new();
        for line in input.split_inclusive(|&byte| byte == b'\n') {
            let is_size = line[0] != b'0' && line.iter().filter(|&&byte| byte == b' ').count() == 1;
            match cases.last_mut() {
                Some(case) if !is_size => case.extend(line),
                _ => cases.push(line.into()),
            }
        }
        let marked =
            (1..).zip(&cases).map(|(number, case)| [format!("!c{number};").as_bytes(), case].concat());
        let markup: Vec<u8> = b"MU\xF3\x01".iter().copied().chain(marked.flatten()).collect();
        let case = self.case.and_then(|number| cases.get(number.get() - 1));
        let files = [
            self.overview.as_deref().map(|path| (path, &[][..])),
            self.markup.as_deref().map(|path| (path, &markup[..])),
            case.map(|case| (self.case_file.as_deref().unwrap_or(Path::new("stdout")), &case[..])),
        ];
        let mut has_printed = false;
        for (path, bytes) in files.into_iter().flatten() {
            match path.to_str() {
                Some("stderr") => remark(String::from_utf8_lossy(bytes)),
                Some("stdout") => has_printed = Output::save(None, bytes).map(|_| true)?,
                _ => _ = Output::save(Some(path), bytes)?,
            }
        }
        Ok(has_printed)
    }
}
