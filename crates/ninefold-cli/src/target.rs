//! What form the answer takes, from `--to`, the extension of `-o`, or the question.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args};
use ninefold::format::Format;
use ninefold_picture::Paper;

use crate::files;
use crate::output::Output;
use crate::status::{Failure, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Format(Format),
    /// Written for people.
    Text,
    Picture(Picture),
    /// A puzzle to play in a browser.
    Html,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Picture {
    Svg,
    Png,
    Pdf,
}

pub(crate) const JSON: Target = Target::Format(Format::JSON);
pub(crate) const CSV: Target = Target::Format(Format::CSV);

/// Extensions that promise a format which is not written. Any other that is unknown, such as `.out`, promises none.
const UNDRAWN: &str = "jpg jpeg gif bmp webp avif heic tif tiff ico pbm pgm ppm eps ps ai psd svgz";
const UNWRITTEN: &str = "doc docx odt rtf pages xls xlsx ods numbers tsv ppt pptx odp epub mobi tex xhtml xml yaml yml \
    toml npy npz parquet sqlite zip gz tgz tar bz2 xz zst 7z rar mp4 webm";

const OWN: [(&str, Target); 5] = [
    ("html", Target::Html),
    ("text", Target::Text),
    ("svg", Target::Picture(Picture::Svg)),
    ("png", Target::Picture(Picture::Png)),
    ("pdf", Target::Picture(Picture::Pdf)),
];

impl Target {
    fn own(name: &str) -> Option<Self> {
        OWN.iter().find(|own| own.0.eq_ignore_ascii_case(name)).map(|own| own.1)
    }

    /// What a file's extension asks for, if anything.
    pub(crate) fn of_file(path: &Path) -> Result<Option<Self>> {
        let extension = files::extension(path);
        let is_in = |list: &str| list.split(' ').any(|listed| listed == extension);
        if is_in(UNDRAWN) {
            return Err(Failure::new("ninefold draws .svg, .png and .pdf files; name one of those with -o"));
        } else if is_in(UNWRITTEN) {
            return Err(Failure::new(format_args!(
                "ninefold does not write .{extension} files; name another with -o, such as .txt, .json, .csv or .pdf, \
                 or choose the content with --to"
            )));
        }
        let own = Self::own(if extension == "htm" { "html" } else { &extension });
        Ok(own.or(Format::from_extension(&extension).map(Self::Format)))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Format(format) => format.name(),
            _ => OWN.iter().find(|own| own.1 == self).map_or("", |own| own.0),
        }
    }

    pub(crate) fn format(self) -> Option<Format> {
        if let Self::Format(format) = self { Some(format) } else { None }
    }

    pub(crate) fn is_binary(self) -> bool {
        [Self::Picture(Picture::Png), Self::Picture(Picture::Pdf), Self::Format(Format::MBF)].contains(&self)
    }

    /// Whether it holds any report whole, as text or as JSON.
    pub(crate) fn is_worded(self) -> bool {
        self == JSON || self == Self::Text
    }

    /// Whether a line of words can stand in place of an answer.
    pub(crate) fn takes_words(self) -> bool {
        !self.is_binary() && self != Self::Picture(Picture::Svg) && self != Self::Html
    }

    /// Whether it gives a puzzle to players, with its title and its level.
    pub(crate) fn is_shared(self) -> bool {
        self == Self::Html || self == Self::Format(Format::LINK)
    }

    /// How a question in `from` is answered: records with records, and anything else with text.
    pub(crate) fn answering(from: Format) -> Self {
        if from == Format::JSON { JSON } else { Self::Text }
    }

    pub(crate) fn cannot_hold(self, what: &str, choices: &str) -> Failure {
        Failure::new(format_args!("{} cannot hold {what}; use --to {choices}", self.name()))
    }
}

/// Takes every target, so that a command can say why it refuses one, and lists those that are `offered`.
fn parser(offered: &dyn Fn(Target) -> bool) -> impl TypedValueParser<Value = Target> + use<> {
    let formats = Format::ALL.iter().copied().filter(|format| format.is_writable());
    let all = formats.map(Target::Format).chain(OWN.map(|own| own.1));
    PossibleValuesParser::new(all.map(|target| PossibleValue::new(target.name()).hide(!offered(target))))
        .try_map(|name| Target::own(&name).map_or_else(|| name.parse().map(Target::Format), Ok))
}

/// Has `--to` offer the records that a command can write, of which the usual is JSON.
pub(crate) fn offering_records(offered: fn(Target) -> bool) -> impl FnOnce(Arg) -> Arg {
    let help = "The output's format [default: by the extension of -o, else json]";
    move |arg| arg.value_parser(parser(&offered)).help(help)
}

/// Has `--to` offer only the answers that a command can write.
pub(crate) fn offering(offered: fn(Target) -> bool) -> impl FnOnce(Arg) -> Arg {
    move |arg| arg.value_parser(parser(&|target| offered(target) && target != Target::Html))
}

/// Has a command that draws nothing list only what it can write.
pub(crate) fn only_words(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "to" => offering(Target::is_worded)(arg),
        "title" | "paper" => arg.hide(true),
        _ => arg,
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputFlags {
    /// Write to this file, which is replaced only on success [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// The output's format [default: by the extension of -o, else that of the question]
    #[arg(long, value_name = "FORMAT", value_parser = parser(&|_| true))]
    to: Option<Target>,
    /// A title for what is drawn, printed or shared
    #[arg(long, value_name = "TEXT")]
    pub(crate) title: Option<String>,
    /// The paper of a PDF: a4, a5, letter, or a trim size such as 170x240mm or 6x9in
    #[arg(long, default_value = "a4")]
    pub(crate) paper: Paper,
    /// Answer a bad record on standard output too, as JSON with its `id` and an `error`
    #[arg(long)]
    pub(crate) error_records: bool,
}

impl OutputFlags {
    /// The target that was asked for an answer, if one was.
    pub(crate) fn target(&self) -> Result<Option<Target>> {
        match self.record_target()? {
            Some(Target::Html) => Err(Failure::new(
                "html holds a puzzle to play, and no answer; `ninefold convert` and `generate puzzle` write it",
            )),
            target => Ok(target),
        }
    }

    /// The same for records, which may be puzzles to play.
    pub(crate) fn record_target(&self) -> Result<Option<Target>> {
        match (self.to, &self.output) {
            (None, Some(path)) => Target::of_file(path),
            (to, _) => Ok(to),
        }
    }

    /// The title that was asked for, with the record's number if it is one of several.
    pub(crate) fn title_of(&self, number: u64, is_of_several: bool) -> Option<String> {
        self.title
            .as_ref()
            .map(|title| if is_of_several { format!("{title} {number}") } else { title.clone() })
    }

    pub(crate) fn open(&self) -> Result<Output> {
        Output::open(self.output.as_deref())
    }
}
