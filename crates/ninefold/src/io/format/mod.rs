//! Reading and writing every format.
//!
//! A [`Reader`] recognises its input and yields [`Record`]s; a [`Writer`] writes them in any format that
//! can hold them. Both gather notes on what they overlooked or dropped.
//!
//! ```
//! use ninefold::format::{Format, Reader, Writer};
//!
//! let mut json = Vec::new();
//! let mut writer = Writer::new(&mut json, Format::JSON);
//! for record in Reader::new("3x3:4c9d".as_bytes()) {
//!     writer.write(&record?)?;
//! }
//! writer.close()?;
//! assert_eq!(json, b"{\"rules\":\"mosaic\",\"clues\":[\"4..\",\".9.\",\"...\"]}\n");
//! # Ok::<(), ninefold::Error>(())
//! ```

mod clue_text;
mod contest;
mod costs;
mod csv;
pub(crate) mod dialect;
mod dialects;
mod discord;
pub(crate) mod field;
mod game_id;
pub(crate) mod gcpc;
mod grid;
mod jsm;
mod json;
mod layout_text;
mod link;
mod mbf;
mod mine;
mod options;
mod page;
mod penpa;
mod ptt;
mod puzzlink;
mod pzprv3;
mod reader;
mod reading;
mod recognise;
mod record;
mod replay;
pub(crate) mod size;
mod symbols;
mod table;
mod tatham;
mod tatham_save;
mod writer;

use std::fmt;
use std::str::FromStr;

pub use options::ReadOptions;
pub use reader::Reader;
pub use record::rewrite::loses_nothing;
pub use record::{Content, Id, Record};
pub use symbols::SymbolMeaning;
pub use writer::Writer;

use crate::base::note::Notes;
use crate::base::{Error, Result, Rules};
use dialect::Dialect;
use page::{Page, Part};

macro_rules! formats {
    ($($(#[$doc:meta])* $name:ident = $spec:path;)*) => {
        impl Format {
            $($(#[$doc])* pub const $name: Self = Self(&$spec);)*

            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

// The first format that recognises an input reads it, so the most particular come first.
formats! {
    /// JSON records, one a line.
    JSON = json::SPEC;
    /// A link that opens a puzzle in ninefold's page.
    LINK = link::SPEC;
    /// A Mosaic or Mines game ID of Simon Tatham's Puzzles.
    TATHAM = tatham::SPEC;
    /// A Tatham game ID whose mines are masked.
    TATHAM_MASKED = tatham::MASKED;
    /// A link that opens a game ID in Tatham's own page.
    TATHAM_URL = tatham::URL;
    /// A saved game of Tatham's Mosaic or Mines, with its moves. It is only read.
    TATHAM_SAVE = tatham_save::SPEC;
    /// A position in the link that JSMinesweeper shows in its address bar.
    JSM = jsm::SPEC;
    /// A Penpa+ link. It is only read.
    PENPA = penpa::SPEC;
    /// puzz.link's file of a paper Minesweeper, with marks.
    PZPRV3 = pzprv3::SPEC;
    /// A puzz.link URL of a paper Minesweeper.
    PUZZLINK = puzzlink::SPEC;
    /// A layout in a URL, as LlamaSweeper and ZiNi calculators share it.
    PTT = ptt::SPEC;
    /// A JSMinesweeper position.
    MINE = mine::SPEC;
    /// A binary Minesweeper layout.
    MBF = mbf::SPEC;
    /// A replay of Viennasweeper. It is only read.
    RMV = replay::rmv::SPEC;
    /// A replay of Minesweeper Clone. It is only read.
    MVF = replay::mvf::SPEC;
    /// A replay of Metasweeper. It is only read.
    EVF = replay::evf::SPEC;
    /// A replay of Minesweeper Arbiter. It is only read.
    AVF = replay::avf::SPEC;
    /// A replay in text, which other viewers play.
    RAWVF = replay::rawvf::SPEC;
    /// The framed clues of GCPC 2018 L.
    GCPC = gcpc::SPEC;
    /// A grid as a spreadsheet saves it.
    CSV = csv::SPEC;
    /// `H W`, then spaced 0 and 1.
    MATRIX = dialects::MATRIX;
    /// `H W`, then `#` and `.`.
    ATCODER = dialects::ATCODER;
    /// `H W`, then `*` and `?`.
    LUOGU = dialects::LUOGU;
    /// The fields of UVa 10189.
    UVA = dialects::UVA;
    /// As `UVA`, with an empty line after every field of the answer.
    LANQIAO = dialects::LANQIAO;
    /// `*` and spaces, with no header.
    EXERCISM = dialects::EXERCISM;
    /// A plain layout or clue grid, written packed.
    GRID = grid::SPEC;
    /// As `GRID`, written with spaces between cells.
    SPACED = grid::SPACED;
    /// As `GRID`, written with a header, spaces and `-` for a blank.
    PUZZLEKIT = grid::PUZZLEKIT;
    /// A board as one Discord message of spoilers, with its start open.
    DISCORD = discord::SPEC;
}

/// A way of writing grids down. It parses from, and displays as, its name.
#[derive(Clone, Copy)]
pub struct Format(pub(crate) &'static Spec);

/// Everything about one format.
pub(crate) struct Spec {
    name: &'static str,
    /// File extensions that mean this format.
    extensions: &'static [&'static str],
    holds: Content,
    /// What it can hold beside clues or a layout.
    keeps: &'static [Part],
    batch: Batch,
    recognise: Recognise,
    read: Read,
    /// `None` if the format is only read.
    write: Option<Write>,
    /// For layouts in rows of text, which can be counted as they stream by.
    pub(crate) dialect: Option<&'static Dialect>,
}

/// The next record, or `None` after the last.
type Read = fn(&mut Reader<'_>) -> Result<Option<Record>>;
type Write = fn(&Record, &mut Page<'_>) -> Result<()>;

impl Spec {
    /// A format that is only read, and has one bare grid a file.
    const fn new(name: &'static str, holds: Content, recognise: Recognise, read: Read) -> Self {
        let batch = Batch::Never;
        Self { name, extensions: &[], holds, keeps: &[], batch, recognise, read, write: None, dialect: None }
    }
}

/// The record that `read` makes of a whole file, and after that none.
fn only(
    reader: &mut Reader<'_>,
    read: impl FnOnce(&mut Reader<'_>) -> Result<Record>,
) -> Result<Option<Record>> {
    reader.begun += 1;
    (reader.begun == 1).then(|| read(reader)).transpose()
}

/// How several records share a file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Batch {
    Never,
    /// Each follows a header, so nothing can be read after a bad one.
    Headed,
    /// Each stands alone, so a bad one can be passed over.
    Independent,
}

#[derive(Clone, Copy)]
enum Recognise {
    /// From its rows, by `contest` or `table`, or else only when it is asked for by name.
    Otherwise,
    /// From the start of the first line, without waiting for more input.
    FirstLine(fn(&str) -> bool),
    /// From raw bytes, before any text is decoded.
    Binary(fn(&mut crate::io::text::Lines<'_>) -> Result<bool>),
}

impl Format {
    /// The name that it parses from and displays as.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The format that a file extension, without its dot, stands for.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let matches = |known: &&str| known.eq_ignore_ascii_case(extension);
        Self::ALL.iter().copied().find(|format| format.0.extensions.iter().any(matches))
    }

    /// The format that a file must be read in, by its name. Only that can vouch for a damaged MBF, or for a
    /// sheet with one column or a blank one; any other format is recognised from the content.
    pub fn vouched_for_by(file_name: &str) -> Option<Self> {
        let extension = file_name.rsplit_once('.')?.1;
        let format =
            Self::from_extension(if extension.eq_ignore_ascii_case("tsv") { "csv" } else { extension });
        format.filter(|&format| format == Self::MBF || format == Self::CSV)
    }

    /// Whether the format holds layouts, puzzles or either.
    pub fn holds(self) -> Content {
        self.0.holds
    }

    /// Whether a [`Writer`] can write it. A few formats are only read.
    pub fn is_writable(self) -> bool {
        self.0.write.is_some()
    }

    /// Whether the format has room for a puzzle's total.
    pub fn holds_total(self) -> bool {
        self.0.keeps.contains(&Part::Total)
    }

    /// Whether the format can hold a layout's numbers, under some rules. They come with no total.
    pub fn holds_counts(self) -> bool {
        self.0.dialect.is_some()
            || self.holds() == Content::Any && self != Self::RAWVF
            || self.holds() == Content::Puzzles && !self.holds_total()
    }

    /// The format in which a layout in this one is answered with its numbers.
    #[must_use]
    pub fn answer(self, rules: Rules) -> Self {
        match self {
            _ if self == Self::JSON || self == Self::CSV => self,
            _ if rules == Rules::Framed => Self::GCPC,
            _ if self.0.dialect.is_some() => self,
            _ => Self::GRID,
        }
    }

    /// Whether each record stands alone, so that a [`Reader`] goes on after a bad one.
    pub fn has_independent_records(self) -> bool {
        self.0.batch == Batch::Independent
    }

    /// Whether `text` is a game ID or URL, rather than, say, the name of a file.
    pub fn is_game_id(text: &str) -> bool {
        let known = Self::by_first_line(text.trim());
        known.is_some_and(|format| format != Self::JSON && format.0.batch == Batch::Independent)
    }

    /// Whether its reader takes a table in any notation.
    fn is_table(self) -> bool {
        [Self::GRID, Self::SPACED, Self::PUZZLEKIT, Self::CSV].contains(&self)
    }

    fn by_first_line(line: &str) -> Option<Self> {
        let recognises = |format: &Self| matches!(format.0.recognise, Recognise::FirstLine(is) if is(line));
        Self::ALL.iter().copied().find(recognises)
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Format {}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

crate::base::model::as_text!(Format, name);

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        crate::base::model::named("format", name, Self::ALL, Self::name)
    }
}
