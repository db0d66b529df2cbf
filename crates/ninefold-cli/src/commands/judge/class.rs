//! Judging many sources side by side, with a line for each as soon as those before it are done.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};

use ninefold::judge::{Roster, Submission};

use super::build::Builder;
use super::sources::Source;
use super::{Form, status_of};
use crate::files;
use crate::output::Output;
use crate::pool::in_order;
use crate::progress::{self, Progress};
use crate::reply::json;
use crate::status::{Failure, Result, Status, note, write_failure};

pub(super) fn judge(
    builder: &Builder<'_>,
    sources: &[Source],
    threads: usize,
    form: Form,
    mut output: &Output,
) -> Result<Status> {
    let files: Vec<String> = sources.iter().map(|source| source.path.to_string_lossy().into()).collect();
    let roster = match form {
        Form::Text => Some(Roster::table(files.iter().map(String::as_str))),
        Form::Csv => Some(Roster::CSV),
        Form::Json => None,
    };
    let mut write = |line: String| {
        let written = output.write_all(line.as_bytes()).and_then(|()| output.flush());
        // Even a reader that leaves early must not be told that all were accepted.
        written
            .map_err(write_failure)
            .map_err(|failure| Failure { status: failure.status.max(Status::Rejected), ..failure })
    };
    roster.map_or(Ok(()), |roster| write(roster.heading()))?;

    let (bar, done) = (Progress::start("judging", true), AtomicUsize::new(0));
    progress::set(0.0);
    let work = |(source, file): (&Source, String)| {
        let judged = builder.judge(source);
        progress::set((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / sources.len() as f64);
        match judged {
            Ok(report) => {
                let submission = Submission::new(file, report);
                let line = roster
                    .map_or_else(|| json(&submission) + "\n", |roster| roster.line(&submission.cells()));
                (line, Ok(status_of(&submission.report)))
            }
            Err(error) => {
                let failure = Failure::new(&error).about(files::name(&source.path));
                let record = serde_json::json!({"file": file, "error": {"kind": failure.kind, "message": error.to_string()}});
                let cells = Submission::unjudged(&file, &error.to_string());
                (roster.map_or_else(|| json(&record) + "\n", |roster| roster.line(&cells)), Err(failure))
            }
        }
    };
    let mut statuses = Vec::new();
    let deliver = |(line, outcome): (String, Result<Status>)| {
        statuses.push(outcome.unwrap_or_else(Failure::report));
        write(line).map(|()| true)
    };
    in_order(sources.iter().zip(files), threads.min(sources.len()), work, |_| false, deliver)?;
    drop(bar);
    output.close(Status::Answered)?;
    let accepted = statuses.iter().filter(|&&status| status == Status::Answered).count();
    note(format_args!("{accepted} of {} accepted", sources.len()));
    Ok(statuses.into_iter().max().unwrap_or_default())
}
