//! `ninefold book`

mod sources;

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use ninefold::Size;
use ninefold_picture::{BookRequest, Difficulties, Entry, Font, PuzzleOrder, Wording};

use self::sources::{Material, Source};
use super::generate::Seed;
use crate::files;
use crate::flags::{self, Bounds};
use crate::input::{Input, PuzzleFlags};
use crate::output::Output;
use crate::pool::in_order;
use crate::progress::{self, Progress};
use crate::reply::{Item, Reply};
use crate::sample::{self, SampleFlags};
use crate::sink::Sink;
use crate::status::{Failure, Result, Status, advised, note, notes_on};
use crate::target::{self, JSON, OutputFlags, Picture, Target};

const PDF: Target = Target::Picture(Picture::Pdf);
/// The most MiB in a font, and in a wording.
const LARGEST_FONT: u64 = 256;
const LARGEST_WORDING: u64 = 1;

#[derive(Args)]
#[command(mut_arg("to", |to| target::offering(|to| to == PDF || to == JSON)(to).help(
    "The book, or its puzzles in order as records to keep [default: by the extension of -o, else pdf]"
)))]
#[command(mut_arg("input", |input| input.index(1).help("Puzzles, a picture, or a folder of either [default: standard input]")))]
#[command(mut_arg("whole", |whole| whole.hide(true)))]
#[command(mut_arg("title", |title| title.help("The book's title [default: the kind of puzzle]")))]
#[command(mut_arg("rules", |rules| rules.help(
    "What the clues count, for a grid that does not reveal it [default for pictures: mosaic]"
)))]
#[command(after_help = "\
Examples:
  ninefold book examples/cat.png --order given --notice 'Free to copy' --proof proof.pdf -o book.pdf
  ninefold book examples/drawings --size 15 --difficulty 1-4 --title Things --paper a5 -o book.pdf
  ninefold generate puzzle --size 10x10 --count 4 --seed 1 | ninefold book --sheet -o sheet.pdf")]
pub(super) struct Book {
    #[command(flatten)]
    input: PuzzleFlags,
    /// Further files or folders
    #[arg(value_name = "MORE", index = 2)]
    more: Vec<PathBuf>,
    #[command(flatten)]
    pictures: PictureFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    book: BookFlags,
    #[command(flatten)]
    bounds: Bounds,
}

#[derive(Args)]
#[command(next_help_heading = "Book")]
struct BookFlags {
    /// A line under the title
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
    /// The words of a copyright page, a paragraph a line
    #[arg(long, value_name = "TEXT")]
    notice: Option<String>,
    /// The order of the puzzles: the easiest first, or that of the sources
    #[arg(long, default_value_t, value_parser = flags::one_of::<PuzzleOrder>(PuzzleOrder::NAMES))]
    order: PuzzleOrder,
    /// A TrueType or OpenType font to embed for the letters that ours lacks, such as Chinese ones
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    /// Your own rules and headings, in any language, as lines of `key: words`
    #[arg(long, value_name = "FILE")]
    wording: Option<PathBuf>,
    /// Make no book, but write the English rules and headings as a file to edit for --wording
    #[arg(long)]
    show_wording: bool,
    /// A sheet to hand out instead: the rules and the puzzles, and an answer key on the back
    #[arg(long)]
    sheet: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
struct PictureFlags {
    /// Spread the pictures over this range, in the order of their names [default: 1.5-7]
    #[arg(long, value_name = "FROM-TO")]
    difficulty: Option<Difficulties>,
    /// The grid's size; a width alone keeps the shape [default: pixel art's own, else 25 on the longer side]
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    size: Option<Size>,
    #[command(flatten)]
    sampling: SampleFlags,
    /// Change no pixel: a picture gets the nearest difficulty that it allows, or is refused with status 1
    #[arg(long)]
    exact: bool,
    /// Also write a proof sheet: each picture beside its solution, those that lost most, and the size to keep them
    #[arg(long, value_name = "FILE.pdf")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
}

impl Book {
    pub(super) fn run(self) -> Result<Status> {
        if self.book.show_wording {
            return Output::save(self.output.output.as_deref(), Wording::english().as_bytes());
        }
        let target = self.output.target()?.unwrap_or(PDF);
        if target != PDF && target != JSON {
            return Err(target.cannot_hold("a book", "pdf or json"));
        }
        let (request, sources) = (self.request()?, self.gather()?);
        if target == PDF || request.proof {
            request.check_letters(sources.iter().map(|source| &*source.name))?;
        }
        self.check_proof(&sources)?;
        let _progress = Progress::start("making the book", true);
        let output = self.output.open()?;
        let mut sink = Sink::new(&output, &self.output, target)?;
        let Some(entries) = self.entries(sources, &request, &mut sink)? else { return sink.finish() };

        let count = entries.len().try_into().unwrap_or(u32::MAX);
        let book = ninefold_picture::Book::new(entries, &request);
        let losses = book.losses();
        losses.iter().for_each(note);
        if !losses.is_empty() && !request.proof {
            note("--proof FILE.pdf shows what is lost, and finds the size that would keep it");
        }
        let proof =
            request.proof.then(|| self.bounds.resume(count, |budget| book.proof(budget))).transpose()?;
        let status = if target == JSON {
            let items =
                book.entries().iter().map(|entry| Item::Record(Box::new(entry.clone().into()))).collect();
            sink.take(None, None, Ok(Reply { items, ..Reply::default() }))?;
            sink.finish()?
        } else {
            let printed = self.bounds.resume(count, |budget| book.print(budget))?;
            printed.notes.iter().map(advised).for_each(note);
            output.fill(&printed.pdf)?
        };
        proof.map_or(Ok(status), |proof| Output::save(self.pictures.proof.as_deref(), &proof))
    }

    fn request(&self) -> Result<BookRequest> {
        let Self { book, pictures, .. } = self;
        let wording = |bytes| match String::from_utf8(bytes) {
            Ok(text) => Ok(text.parse()?),
            Err(_) => Err(Failure::new("this is not UTF-8 text; save it in that encoding")),
        };
        Ok(BookRequest {
            title: self.output.title.clone().unwrap_or_default(),
            author: book.author.clone().unwrap_or_default(),
            notice: book.notice.clone().unwrap_or_default(),
            order: book.order,
            wording: parsed(book.wording.as_deref(), LARGEST_WORDING, wording)?,
            font: parsed(book.font.as_deref(), LARGEST_FONT, |bytes| Ok(Font::parse(bytes)?))?,
            paper: self.output.paper,
            sheet: book.sheet,
            rules: self.input.rules,
            difficulty: pictures.difficulty,
            sampling: pictures.sampling.request(pictures.size),
            exact: pictures.exact,
            proof: pictures.proof.is_some(),
        })
    }

    /// Refuses before the work a proof sheet that could not be written after it.
    fn check_proof(&self, sources: &[Source]) -> Result<()> {
        let Some(path) = &self.pictures.proof else { return Ok(()) };
        let is_book = |book: &PathBuf| {
            let folder = |path: &Path| path.with_file_name(".").canonicalize().ok();
            (book.file_name(), folder(book)) == (path.file_name(), folder(path))
                || same_file::is_same_file(book, path).unwrap_or(false)
        };
        Err(Failure::new(if files::extension(path) != "pdf" {
            "a proof sheet is a PDF; name a .pdf file with --proof"
        } else if self.output.output.as_ref().is_some_and(is_book) {
            "--proof and -o name the same file"
        } else if !sources.iter().any(Source::is_picture) {
            "a proof sheet shows pictures, and the book has none"
        } else {
            return Output::open(Some(path)).map(drop);
        }))
    }

    /// An entry for every source, or none if any is bad. `sink` is told of each.
    fn entries(
        &self,
        sources: Vec<Source>,
        request: &BookRequest,
        sink: &mut Sink,
    ) -> Result<Option<Vec<Entry>>> {
        let (count, pictures) = (sources.len(), sources.iter().filter(|source| source.is_picture()).count());
        let first_seed = if pictures > 0 { self.pictures.seed.resolve() } else { 0 };
        request.note_on_no_pictures().filter(|_| pictures == 0).into_iter().for_each(note);
        let jobs = sources.into_iter().scan(0, |next, source| {
            Some((std::mem::replace(next, *next + usize::from(source.is_picture())), source))
        });
        let work = |(index, Source { id, place, name, material }): (usize, Source)| {
            let seed = first_seed.wrapping_add(index as u64);
            let entry = material.and_then(|material| {
                let picture = match material {
                    Material::Puzzle(puzzle) => {
                        return Ok(self.bounds.start(|budget| Entry::graded(&name, puzzle, budget))?);
                    }
                    Material::Layout(layout) => ninefold_picture::Picture::from_layout(&layout),
                    Material::Picture(path) => sample::read(&Input::open(&path)?)?,
                };
                let sample = request.sample(&picture)?;
                drop(picture);
                Ok(self.bounds.start(|budget| {
                    Entry::generated(&name, sample, (index, pictures), request, seed, budget)
                })?)
            });
            (id, place, entry)
        };
        let (mut entries, mut done) = (Vec::new(), 0);
        let deliver = |(id, place, entry): (_, String, Result<Entry>)| {
            done += 1;
            progress::set(f64::from(done) / count as f64);
            let reply = entry.map(|entry| {
                notes_on(&place, entry.notes());
                entries.push(entry);
                Reply::default()
            });
            sink.take(id, Some(&place), reply).map(|_| true)
        };
        in_order(jobs, self.bounds.threads.count(count > 1), work, |_| false, deliver)?;
        Ok((entries.len() == count).then_some(entries))
    }
}

/// What `parse` makes of a whole file of at most so many MiB, or the default if none is named.
fn parsed<T: Default>(path: Option<&Path>, mib: u64, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
    let Some(path) = path else { return Ok(T::default()) };
    let (input, mut bytes) = (Input::open(path)?, Vec::new());
    match input.bytes().take((mib << 20) + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 > mib << 20 => {
            Err(Failure::new(format_args!("it is past the limit of {mib} MiB")))
        }
        Ok(_) => parse(bytes),
        Err(error) => Err(ninefold::Error::Read(error).into()),
    }
    .map_err(|failure| input.blame(failure))
}
