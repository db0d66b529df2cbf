//! Where a command reads from: a file, standard input, or a game ID given as the argument.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use ninefold::format::{Content, Format, ReadOptions, Reader, Record, SymbolMeaning};
use ninefold::{Error, ErrorKind, ReadAt, Rules};
use ninefold_picture::is_picture;

use crate::files::{self, STANDARD};
use crate::screenshot::Shot;
use crate::status::{Failure, Result, note, notes_on};
use crate::streams::duplicate;
use crate::{flags, progress};

/// A file this large is worth more than one thread.
const LARGE: u64 = 2 << 20;
/// The bytes by which a picture is known.
const SIGNATURE: usize = 1024;
const UNKNOWN_LINK: &str =
    "not a ninefold, Tatham, puzz.link, Penpa+, JSMinesweeper or PTT link; ninefold fetches nothing";

#[derive(Args)]
pub(crate) struct InputFlags {
    /// A file, a game ID or a URL [default: standard input]
    #[arg(value_name = "INPUT")]
    input: Option<PathBuf>,
    /// The input's format [default: recognised from the content]
    #[arg(long, value_name = "FORMAT", value_parser = flags::format(|_| true))]
    from: Option<Format>,
    /// What a symbol in a grid means: blank (no clue), filled, empty or a digit; may be repeated
    #[arg(long, value_name = "S=MEANING", allow_hyphen_values = true)]
    symbol: Vec<SymbolMeaning>,
    /// Which reading to take, of those listed for an input that has several; or which grid of a picture
    #[arg(long, value_name = "N")]
    reading: Option<NonZeroUsize>,
}

impl InputFlags {
    pub(crate) fn path(&self) -> &Path {
        self.input.as_deref().unwrap_or(Path::new(STANDARD))
    }

    pub(crate) fn options(&self) -> ReadOptions {
        let (symbols, reading) = (self.symbol.clone(), self.reading.map(usize::from));
        ReadOptions { format: self.from, symbols, reading, ..ReadOptions::default() }
    }

    pub(crate) fn open(&self) -> Result<Input> {
        Input::open_any(self.path(), self.options())
    }
}

// The input of a command that reads clues. A doc comment here would become its help.
#[derive(Args)]
#[command(mut_arg("input", |input| input.help("A file, a screenshot or photograph, a game ID or a URL [default: standard input]")))]
pub(crate) struct PuzzleFlags {
    #[command(flatten)]
    pub(crate) input: InputFlags,
    /// What the clues count, for a grid that does not reveal it
    #[arg(long, value_parser = flags::rules())]
    pub(crate) rules: Option<Rules>,
    /// The total number of filled cells, marks included
    #[arg(long, value_name = "N")]
    pub(crate) mines: Option<usize>,
    /// The screenshot shows the whole board, even where it ends with the grid
    #[arg(long)]
    whole: bool,
}

impl PuzzleFlags {
    pub(crate) fn options(&self) -> ReadOptions {
        ReadOptions { rules: self.rules, mines: self.mines, whole: self.whole, ..self.input.options() }
    }

    /// Opens the input, and reads it at once if it is a screenshot.
    pub(crate) fn open(&self) -> Result<Input> {
        Input::open_any(self.input.path(), self.options())?.read_picture(self.rules)
    }
}

pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    source: Source,
    options: ReadOptions,
    /// Whether it is known to start as a picture does. So may an MBF, so it is refused only if it cannot be read.
    is_picture: bool,
}

enum Source {
    File(Regular),
    /// With the bytes that have been looked at already.
    Stream(File, Vec<u8>),
    Argument(String),
    Screenshot(Box<Shot>),
}

/// The rest of a regular file, as long as it was when it was opened.
struct Regular {
    file: File,
    start: u64,
    len: u64,
}

impl ReadAt for Regular {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let read = ReadAt::read_at(&self.file, buffer, self.start + offset)?;
        // A grid with no header, cut at the end of a row, would pass for a whole one.
        if read == 0 && self.file.metadata()?.len() < self.start + self.len {
            return Err(io::Error::other("the file shrank while it was being read"));
        } else if buffer.len() > 1 && self.len >= LARGE {
            progress::set((offset + read as u64) as f64 / self.len as f64);
        }
        Ok(read)
    }
}

impl Input {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::open_as(path, ReadOptions::default())
    }

    pub(crate) fn open_as(path: &Path, mut options: ReadOptions) -> Result<Self> {
        files::protect(path);
        let name = files::name(path);
        let (name, source) = if path == STANDARD {
            let file = duplicate(io::stdin()).map_err(|error| Failure::new(error).about("standard input"))?;
            if file.is_terminal() {
                note("reading from the terminal; end the input with Ctrl-D");
            }
            ("standard input".into(), Source::of(file))
        } else {
            match (File::open(path), path.to_str().filter(|text| Format::is_game_id(text))) {
                (Ok(file), _) => {
                    options.format = options.format.or(Format::vouched_for_by(&path.to_string_lossy()));
                    (name, Source::of(file))
                }
                (Err(_), Some(id)) => ("the argument".into(), Source::Argument(id.into())),
                (Err(_), None) if name.contains("://") => return Err(Failure::new(UNKNOWN_LINK).about(name)),
                (Err(error), None) => return Err(files::cannot("open", path, error)),
            }
        };
        Ok(Self { name, source, options, is_picture: false })
    }

    /// Opens an input that may be a picture.
    pub(crate) fn open_any(path: &Path, options: ReadOptions) -> Result<Self> {
        let mut input = Self::open_as(path, options)?;
        input.is_picture = input.starts_as_picture().map_err(|error| input.blame(Error::Read(error)))?;
        Ok(input)
    }

    /// The same input, or if it is a picture, the records of its grids under these rules.
    pub(crate) fn read_picture(mut self, rules: Option<Rules>) -> Result<Self> {
        if std::mem::take(&mut self.is_picture) {
            let options = ReadOptions { rules, ..self.options.clone() };
            let shot =
                Shot::read(self.bytes(), &self.name, &options).map_err(|failure| self.blame(failure))?;
            self.source = Source::Screenshot(Box::new(shot));
            (self.options.format, self.options.reading) = (Some(Format::JSON), None);
        }
        Ok(self)
    }

    pub(crate) fn reader(&self, wanted: Content) -> Reader<'_> {
        let reader = match &self.source {
            Source::File(file) => Reader::positioned(file),
            _ => Reader::new(self.bytes()),
        };
        reader.with_options(&self.options).with_content(wanted)
    }

    pub(crate) fn bytes(&self) -> Box<dyn Read + Send + '_> {
        match &self.source {
            Source::File(Regular { file, .. }) => Box::new(file),
            Source::Stream(file, start) => Box::new(start.chain(file)),
            Source::Argument(text) => Box::new(text.as_bytes()),
            Source::Screenshot(shot) => Box::new(&shot.records[..]),
        }
    }

    fn starts_as_picture(&mut self) -> io::Result<bool> {
        let mut prefix = [0; SIGNATURE];
        match &mut self.source {
            _ if self.options.format.is_some() => Ok(false),
            Source::File(Regular { file, start, .. }) => {
                let read = ReadAt::read_at(file, &mut prefix, *start)?;
                Ok(is_picture(&prefix[..read]))
            }
            Source::Stream(file, start) if !file.is_terminal() => {
                // Whoever writes a line of text may be waiting for its answer.
                while start.len() < SIGNATURE && !start.contains(&b'\n') {
                    match file.read(&mut prefix)? {
                        0 => break,
                        read => start.extend(&prefix[..read]),
                    }
                }
                Ok(is_picture(start))
            }
            _ => Ok(false),
        }
    }

    pub(crate) fn screenshot(&self) -> Option<&Shot> {
        if let Source::Screenshot(shot) = &self.source { Some(shot) } else { None }
    }

    pub(crate) fn is_large(&self) -> bool {
        matches!(&self.source, Source::File(file) if file.len >= LARGE)
    }

    /// Whether whoever writes the input may be waiting for each answer.
    pub(crate) fn is_stream(&self) -> bool {
        matches!(self.source, Source::Stream(..))
    }

    pub(crate) fn is_typed(&self) -> bool {
        matches!(&self.source, Source::Stream(file, _) if file.is_terminal())
    }

    /// Names this input in a failure.
    pub(crate) fn blame(&self, failure: impl Into<Failure>) -> Failure {
        failure.into().about(&self.name)
    }

    /// Passes on the reader's notes, and names this input in any failure.
    pub(crate) fn outcome<T>(&self, reader: &mut Reader<'_>, outcome: ninefold::Result<T>) -> Result<T> {
        notes_on(&self.name, &reader.notes());
        outcome.map_err(|error| match error {
            Error::Input(_) if self.is_picture => self
                .blame(Failure::of_kind(ErrorKind::Binary, "expected a layout or a game, found a picture")),
            error => self.blame(error),
        })
    }

    pub(crate) fn next(&self, reader: &mut Reader<'_>) -> Option<Result<Record>> {
        let record = reader.next().transpose();
        self.outcome(reader, record).transpose()
    }

    pub(crate) fn format(&self, reader: &mut Reader<'_>) -> Result<Format> {
        // A screenshot is answered as a grid is, and not as the record that carries it.
        let format = reader.format().map(|format| self.screenshot().map_or(format, |_| Format::GRID));
        self.outcome(reader, format)
    }
}

impl Source {
    fn of(mut file: File) -> Self {
        let len = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        match len.and_then(|len| Some((len, file.stream_position().ok()?))) {
            Some((len, start)) if len > start => Self::File(Regular { file, start, len: len - start }),
            _ => Self::Stream(file, Vec::new()),
        }
    }
}
