//! Building a source in a folder of its own, and putting it on trial.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ninefold::judge::{Ending, Language, Limits, Run, SourceFile, TrialReport, TrialVerdict};

use super::program::{Program, Quarters};
use super::scratch::Scratch;
use super::sources::Source;
use super::toolchain::{self, Toolchain};
use super::{Proceedings, sandbox};
use crate::files;
use crate::pool::is_abandoned;

/// What the sources in one language share.
#[derive(Default)]
struct Tools {
    toolchain: OnceLock<Result<Toolchain, String>>,
    /// Whether it builds a program that is known to be right. That is asked once a source has failed to build.
    works: OnceLock<Result<(), String>>,
}

pub(super) struct Builder<'a> {
    proceedings: &'a Proceedings,
    is_confined: bool,
    tools: HashMap<Language, Tools>,
}

/// A program, and the folder that it was built in.
struct Built {
    program: Program,
    _folder: Scratch,
}

impl<'a> Builder<'a> {
    pub(super) fn new(proceedings: &'a Proceedings, sources: &[Source], is_confined: bool) -> Self {
        let tools = sources.iter().map(|source| (source.language, Tools::default())).collect();
        Self { proceedings, is_confined, tools }
    }

    /// Fails if the machine cannot judge it. Whatever is wrong with the source is a verdict.
    pub(super) fn judge(&self, source: &Source) -> io::Result<TrialReport> {
        let (trial, toolchain) = (self.proceedings.trial, self.toolchain(source.language)?);
        let file = match read(source) {
            Ok(bytes) => SourceFile::new(source.language, &source.path, &bytes),
            Err(error) => return Ok(trial.unreadable(error)),
        };
        let (built, standard) = match self.build_in_any_standard(toolchain, &file)? {
            Ok(built) => built,
            Err(run) => {
                return self.check_tools(toolchain, source.language).map(|()| trial.not_compiled(&run));
            }
        };
        let mut report = self.proceedings.on(&built.program, |run| trial.run(run))?;
        if standard != file.standards()[0] {
            report.notes.push(format!("it compiles with {standard}, and not with {}", file.standards()[0]));
        }
        // A machine without sanitizers fails to build with them.
        if report.verdict == TrialVerdict::Accepted
            && file.has_sanitizers()
            && let Ok(built) = self.build(toolchain, &file, standard, true)?
        {
            self.proceedings.on(&built.program, |run| trial.sanitize(&mut report, &file, run))?;
        }
        Ok(report)
    }

    /// Refuses sources that would be open to each other.
    pub(super) fn check_privacy(&self, sources: &[Source]) -> io::Result<()> {
        let toolchains = self.tools.keys().filter_map(|&language| self.toolchain(language).ok());
        let open = sandbox::system().chain(toolchains.flat_map(|toolchain| toolchain.files.clone()));
        let open: Vec<_> = open.filter_map(|path| path.canonicalize().ok()).collect();
        let temporary = std::env::temp_dir();
        for path in sources.iter().filter_map(|source| source.path.parent()).chain([&*temporary]) {
            let path = Path::new(".").join(path).canonicalize()?;
            if let Some(folder) = open.iter().find(|folder| path.starts_with(folder)) {
                let (path, folder) = (files::name(&path), files::name(folder));
                return Err(io::Error::other(format!(
                    "{path} is inside {folder}, which confined programs may read"
                )));
            }
        }
        Ok(())
    }

    fn toolchain(&self, language: Language) -> io::Result<&Toolchain> {
        let found = self.tools[&language].toolchain.get_or_init(|| Toolchain::find(language));
        found.as_ref().map_err(|message| io::Error::other(&**message))
    }

    fn check_tools(&self, toolchain: &Toolchain, language: Language) -> io::Result<()> {
        let check = || match self.build_in_any_standard(toolchain, &SourceFile::empty(language)) {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(run)) => {
                let said = self.proceedings.trial.not_compiled(&run).compile_error.map(|error| error.reason);
                let (compiler, advice) = (files::name(&toolchain.compiler), toolchain::advice(language));
                let or = if self.is_confined { ", or try --no-sandbox" } else { "" };
                Err(format!(
                    "{compiler} cannot build even an empty program ({}); {advice}{or}",
                    said.unwrap_or_default()
                ))
            }
            Err(error) => Err(error.to_string()),
        };
        self.tools[&language].works.get_or_init(check).clone().map_err(io::Error::other)
    }

    /// The program and the standard that it was built in, or the compiler's first failure.
    fn build_in_any_standard(
        &self,
        toolchain: &Toolchain,
        file: &SourceFile,
    ) -> io::Result<Result<(Built, &'static str), Run>> {
        let mut first = None;
        for &standard in file.standards() {
            match self.build(toolchain, file, standard, false)? {
                Ok(built) => return Ok(Ok((built, standard))),
                // Another standard will not bring it within a limit.
                Err(run) if !matches!(run.ending, Ending::Status(_)) => return Ok(Err(run)),
                Err(run) => first = first.or(Some(run)),
            }
        }
        first.map(Err).ok_or_else(|| io::ErrorKind::Unsupported.into())
    }

    fn build(
        &self,
        toolchain: &Toolchain,
        file: &SourceFile,
        standard: &str,
        is_sanitized: bool,
    ) -> io::Result<Result<Built, Run>> {
        let folder = Scratch::new()?;
        fs::write(folder.path().join(&file.name), &file.text)?;
        let readable = sandbox::system().chain(toolchain.files.clone()).chain([folder.path().into()]);
        let readable = self.is_confined.then(|| readable.collect::<Vec<PathBuf>>());
        let quarters = Quarters { build: folder.path().into(), works_in_build: false, readable };
        let in_build = Quarters { works_in_build: true, ..quarters.clone() };
        let compiler =
            Program::new(&toolchain.compiler, file.build_arguments(standard, is_sanitized), Some(in_build));
        let run = compiler.run(b"", Limits::of_compiler(), &|| !is_abandoned())?;
        if run.ending != Ending::Finished {
            return Ok(Err(run));
        }
        let (name, arguments) =
            match file.interpreter_arguments(&folder.path().to_string_lossy(), &self.proceedings.limits) {
                Some(arguments) => (toolchain.interpreter.clone(), arguments),
                None => (folder.path().join(SourceFile::EXECUTABLE), Vec::new()),
            };
        Ok(Ok(Built { program: Program::new(name, arguments, Some(quarters)), _folder: folder }))
    }
}

fn read(source: &Source) -> io::Result<Vec<u8>> {
    let kind = if source.may_be_link { source.path.metadata() } else { source.path.symlink_metadata() }?;
    if !kind.is_file() {
        return Err(io::Error::other(if kind.is_symlink() {
            "it is a link"
        } else {
            "it is no ordinary file"
        }));
    }
    let mut bytes = Vec::new();
    if fs::File::open(&source.path)?.take(SourceFile::SIZE_LIMIT + 1).read_to_end(&mut bytes)? as u64
        > SourceFile::SIZE_LIMIT
    {
        return Err(io::Error::other(format!("it is larger than {} MiB", SourceFile::SIZE_LIMIT >> 20)));
    }
    Ok(bytes)
}
