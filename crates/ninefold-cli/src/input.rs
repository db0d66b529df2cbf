//! Where a command reads from: a file, standard input, or a game ID given as the argument.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use ninefold::format::{Content, Format, ReadOptions, Reader, SymbolMeaning};
use ninefold::{Error, ErrorKind, ReadAt, Rules};
use ninefold_picture::is_picture;

use crate::screenshot::Shot;
use crate::status::{Failure, Result, advised, note};
use crate::streams::duplicate;
use crate::{flags, inputs, progress, words};

/// A file this large is worth more than one thread.
const LARGE: u64 = 2 << 20;
/// The bytes by which a picture is known.
const SIGNATURE: usize = 1024;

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
    pub(crate) fn open(&self) -> Result<Input> {
        self.open_any(self.path())
    }

    /// An input that may be a picture.
    pub(crate) fn open_any(&self, path: &Path) -> Result<Input> {
        let mut input = self.open_at(path)?;
        input.is_picture = input
            .starts_as_picture()
            .map_err(|error| Failure::from(Error::Read(error)).about(&input.name))?;
        Ok(input)
    }

    pub(crate) fn path(&self) -> &Path {
        self.input.as_deref().unwrap_or(Path::new("-"))
    }

    /// Another input, to be read in the same way.
    pub(crate) fn open_at(&self, path: &Path) -> Result<Input> {
        let reading = self.reading.map(usize::from);
        Ok(Input { symbols: self.symbol.clone(), reading, ..Input::open(Some(path), self.from)? })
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
    /// Opens the input, and reads it at once if it is a screenshot.
    pub(crate) fn open(&self) -> Result<Input> {
        self.input.open()?.seen(ReadOptions {
            rules: self.rules,
            mines: self.mines,
            whole: self.whole,
            ..ReadOptions::default()
        })
    }

    pub(crate) fn reader<'a>(&self, input: &'a Input, wanted: Content) -> Reader<'a> {
        input.reader(wanted).with_rules(self.rules).with_total(self.mines)
    }
}

pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    source: Source,
    format: Option<Format>,
    symbols: Vec<SymbolMeaning>,
    reading: Option<usize>,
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
    fn new(name: String, source: Source, format: Option<Format>) -> Self {
        Self { name, source, format, symbols: Vec::new(), reading: None, is_picture: false }
    }

    pub(crate) fn open(path: Option<&Path>, format: Option<Format>) -> Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        inputs::protect(path);
        let Some(path) = path else {
            let file = duplicate(io::stdin()).map_err(|error| Failure::new(error).about("standard input"))?;
            if file.is_terminal() {
                note("reading from the terminal; end the input with Ctrl-D");
            }
            return Ok(Self::new("standard input".into(), Source::of(file), format));
        };
        let name = words::path(path);
        match (File::open(path), path.to_str().filter(|text| Format::is_game_id(text))) {
            (Ok(file), _) => {
                let format = format.or(Format::vouched_for_by(&path.to_string_lossy()));
                Ok(Self::new(name, Source::of(file), format))
            }
            (Err(_), Some(id)) => Ok(Self::new("the argument".into(), Source::Argument(id.into()), format)),
            (Err(_), None) if name.contains("://") => Err(Failure::new(
                "not a ninefold, Tatham, puzz.link, Penpa+, JSMinesweeper or PTT link; ninefold fetches nothing",
            )
            .about(name)),
            (Err(error), None) => Err(Failure::new(format_args!("cannot open {name}: {error}"))),
        }
    }

    /// The same input, or if it is a picture, the records of its grids.
    pub(crate) fn seen(mut self, options: ReadOptions) -> Result<Self> {
        if std::mem::take(&mut self.is_picture) {
            let options = ReadOptions { reading: self.reading.take(), ..options };
            let shot = Shot::read(self.bytes(), &self.name, &options)
                .map_err(|failure| failure.about(&self.name))?;
            (self.source, self.format) = (Source::Screenshot(Box::new(shot)), Some(Format::JSON));
        }
        Ok(self)
    }

    pub(crate) fn reader(&self, wanted: Content) -> Reader<'_> {
        let reader = match &self.source {
            Source::File(file) => Reader::positioned(file),
            _ => Reader::new(self.bytes()),
        };
        reader
            .with_format(self.format)
            .with_symbols(self.symbols.clone())
            .with_reading(self.reading)
            .with_content(wanted)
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
            _ if self.format.is_some() => Ok(false),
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

    /// Passes on the reader's notes, and names this input in any failure.
    pub(crate) fn outcome<T>(&self, reader: &mut Reader<'_>, outcome: ninefold::Result<T>) -> Result<T> {
        reader.notes().iter().for_each(|text| note(format_args!("{}: {}", self.name, advised(text))));
        let failure = |error| match error {
            Error::Input(_) if self.is_picture => {
                Failure::of_kind(ErrorKind::Binary, "expected a layout or a game, found a picture")
            }
            error => error.into(),
        };
        outcome.map_err(|error| failure(error).about(&self.name))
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
