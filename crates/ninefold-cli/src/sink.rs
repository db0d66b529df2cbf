//! Putting the answers of a batch together in one output.

use std::io::Write;
use std::time::{Duration, Instant};

use ninefold::format::{Format, Id, Record, Writer};
use ninefold::{Error, Rules};
use ninefold_picture::Figure;

use crate::json::Object;
use crate::output::Output;
use crate::status::{Failure, Result, Status, advised, note, remark, write_failure};
use crate::target::{JSON, OutputFlags, Paper, Picture, Target};

/// Answers wait in the buffer no longer than this, unless the next one is slow to come.
const PATIENCE: Duration = Duration::from_millis(20);

/// Part of an answer.
pub(crate) enum Item {
    Text(String),
    Record(Box<Record>),
    /// The numbers of a record's layout.
    Counts(Box<Record>, Option<Rules>),
    /// A page, and perhaps its solution for the back of a booklet.
    Figure(Box<(Figure, Option<Figure>)>),
}

impl From<Figure> for Item {
    fn from(figure: Figure) -> Self {
        Self::Figure(Box::new((figure, None)))
    }
}

/// What one record earns.
#[derive(Default)]
pub(crate) struct Reply {
    pub(crate) items: Vec<Item>,
    /// For standard error: lines that follow the record's name.
    pub(crate) remarks: Vec<String>,
    pub(crate) status: Status,
}

impl From<Item> for Reply {
    fn from(item: Item) -> Self {
        Self { items: vec![item], ..Self::default() }
    }
}

impl Reply {
    /// The answer of a search that ran into its bounds. Any other error stays one.
    pub(crate) fn unknown(id: Option<&Id>, target: Target, error: Error) -> Result<Self> {
        let mut reply = match target {
            _ if !matches!(error, Error::Stopped | Error::OutOfMemory) => return Err(error.into()),
            Target::Picture(_) => Self::default(),
            _ if target == JSON => Object::answering(id, "unknown").into(),
            _ => Item::Text("unknown\n".into()).into(),
        };
        reply.fall_short(error);
        Ok(reply)
    }

    /// Adds the reason why the answer is not whole.
    pub(crate) fn fall_short(&mut self, error: Error) {
        let failure = Failure::from(error);
        self.status = self.status.max(failure.status);
        self.remarks.extend(failure.message);
    }
}

struct Page {
    id: Option<Id>,
    figure: Figure,
    solution: Option<Figure>,
}

pub(crate) struct Sink<'a> {
    output: &'a Output,
    flags: &'a OutputFlags,
    target: Target,
    writer: Writer<&'a Output>,
    pages: Vec<Page>,
    has_text: bool,
    flushed: Instant,
    /// Whether each answer goes out at once, for someone who waits for it before asking again.
    pub(crate) is_eager: bool,
    status: Status,
}

impl<'a> Sink<'a> {
    pub(crate) fn new(output: &'a Output, flags: &'a OutputFlags, target: Target) -> Result<Self> {
        let is_binary =
            [Target::Picture(Picture::Png), Target::Picture(Picture::Pdf), Target::Format(Format::MBF)];
        if output.is_terminal && is_binary.contains(&target) {
            return Err(Failure::new(format_args!(
                "{} is binary; write it to a file with -o",
                target.name()
            )));
        }
        let format = if let Target::Format(format) = target { format } else { Format::GRID };
        let (writer, flushed) = (Writer::new(output, format), Instant::now());
        let (pages, status) = (Vec::new(), Status::Answered);
        Ok(Self { output, flags, target, writer, pages, has_text: false, flushed, is_eager: false, status })
    }

    /// Takes the outcome of the record that messages call `name`. False if it failed, which is reported;
    /// only a failure to write is an error.
    pub(crate) fn take(
        &mut self,
        id: Option<Id>,
        name: Option<&str>,
        outcome: Result<Reply>,
    ) -> Result<bool> {
        let failure = match outcome.and_then(|reply| self.put(id, name, reply)) {
            Ok(()) => return Ok(true),
            Err(failure) if failure.is_final => return Err(failure),
            Err(failure) => name.into_iter().fold(failure, Failure::about),
        };
        self.flush()?;
        self.status = self.status.max(failure.report());
        Ok(false)
    }

    fn put(&mut self, id: Option<Id>, name: Option<&str>, reply: Reply) -> Result<()> {
        let mut heading = id.as_ref().filter(|_| self.target == Target::Text);
        for item in reply.items {
            match item {
                Item::Text(text) => {
                    let apart = std::mem::replace(&mut self.has_text, true) && self.target != JSON;
                    let heading = heading.take().map_or(String::new(), |id| format!("# {id}\n"));
                    write!(self.output, "{}{heading}{text}", if apart { "\n" } else { "" })
                        .map_err(write_failure)?;
                }
                Item::Record(record) => self.writer.write(&record)?,
                Item::Counts(record, rules) => self.writer.write_counts(&record, rules)?,
                Item::Figure(_) if self.target != Target::Picture(Picture::Pdf) && !self.pages.is_empty() => {
                    let failure = self.target.cannot_hold("more than one grid", "pdf for a booklet");
                    return Err(Failure { is_final: true, ..failure });
                }
                Item::Figure(figures) => {
                    self.pages.push(Page { id: id.clone(), figure: figures.0, solution: figures.1 })
                }
            }
        }
        if self.is_eager || !reply.remarks.is_empty() || self.flushed.elapsed() > PATIENCE {
            self.flush()?;
        }
        let name = name.map_or(String::new(), |name| format!("{name}: "));
        reply.remarks.iter().for_each(|text| remark(format_args!("{name}{text}\n")));
        self.status = self.status.max(reply.status);
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.flushed = Instant::now();
        self.output.flush().map_err(write_failure)
    }

    pub(crate) fn finish(mut self) -> Result<Status> {
        if let Target::Picture(picture) = self.target
            && (!self.pages.is_empty() || self.status == Status::Answered)
        {
            let bytes = draw(picture, self.pages, self.flags)?;
            self.output.write_all(&bytes).map_err(write_failure)?;
        }
        self.writer.close()?.iter().map(advised).for_each(note);
        self.output.close(self.status)
    }
}

fn draw(picture: Picture, pages: Vec<Page>, flags: &OutputFlags) -> Result<Vec<u8>> {
    let (several, mut front, mut back, mut missing) = (pages.len() > 1, Vec::new(), Vec::new(), Vec::new());
    for (number, page) in (1..).zip(pages) {
        let title = match (&flags.title, page.id) {
            (Some(title), _) if several => format!("{title} {number}"),
            (Some(title), _) => title.clone(),
            (None, Some(id)) => id.to_string(),
            (None, _) if several => format!("Puzzle {number}"),
            (None, _) => String::new(),
        };
        missing.extend(ninefold_picture::missing_characters(&title));
        front.push(page.figure.with_title(&title));
        back.extend(page.solution.map(|solution| solution.with_title(&title)));
    }
    if picture != Picture::Svg && !missing.is_empty() {
        missing.sort_unstable();
        missing.dedup();
        let missing = crate::words::safe(&String::from_iter(missing));
        note(format_args!(
            "the font has no {missing}, so a box is drawn instead; an SVG can use the reader's fonts"
        ));
    }
    let paper = match flags.paper {
        Paper::A4 => ninefold_picture::Paper::A4,
        Paper::Letter => ninefold_picture::Paper::Letter,
    };
    Ok(match (picture, front.first()) {
        (_, None) => return Err(Failure::new("the input has nothing to draw")),
        (Picture::Svg, Some(figure)) => figure.to_svg()?.into_bytes(),
        (Picture::Png, Some(figure)) => figure.to_png()?,
        (Picture::Pdf, _) => ninefold_picture::pdf(&front, &back, paper)?,
    })
}
