//! Whatever is pasted or dropped.

use std::cell::Cell;

use ninefold::format::{Format, ReadOptions, Reader, Record};
use ninefold::report::{self, Fault, Opened};
use ninefold::{Budget, Layout, Note, Pos, Side};
use ninefold_picture::{Error, Screenshot, is_picture};
use serde::{Deserialize, Serialize};

use crate::wire::{Dimensions, Result, invalid, refusal};

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "OpenOrder"))]
pub(crate) struct Source {
    options: ReadOptions,
    index: usize,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Read {
    /// None for a picture that is no screenshot of a game.
    opened: Option<Opened>,
    notes: Vec<Note>,
    doubts: Doubts,
    shot: Option<Shot>,
}

/// What is not known of a puzzle that was read from a screenshot, under a record's keys.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
struct Doubts {
    #[serde(skip_serializing_if = "Option::is_none")]
    doubtful: Option<Vec<Pos>>,
    cut: Vec<Side>,
}

impl From<Record> for Doubts {
    fn from(record: Record) -> Self {
        Self { doubtful: record.doubtful, cut: record.cut }
    }
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Framing {
    #[serde(flatten)]
    source: Source,
    /// Where the user has put the grid's corners, in pixels.
    corners: Option<[[f32; 2]; 4]>,
}

/// Where a picture's grid is in it, and how its game ended.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
struct Shot {
    size: Dimensions,
    /// Left, top, width and height, in pixels.
    area: [f32; 4],
    /// In a photograph, where its lines cross, row by row.
    #[serde(skip_serializing_if = "Option::is_none")]
    crossings: Option<Vec<[f32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost: Option<Lost>,
}

/// What a picture shows of a lost game, under a record's keys.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
struct Lost {
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Layout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fatal: Option<Pos>,
}

/// A picture is only called one.
pub(crate) fn open(source: &Source, file: &[u8], budget: &Budget) -> Result<Read> {
    if is_picture(file) {
        return Ok(Read::default());
    }
    let reader = || Reader::new(file).with_options(&source.options);
    let (opened, notes) = report::open(reader, source.index, budget)?;
    let doubts = match opened {
        Opened::Puzzle { count, .. } if reader().format()? == Format::JSON => {
            reader().nth(source.index.min(count - 1)).transpose()?.map(Doubts::from)
        }
        _ => None,
    };
    Ok(Read { opened: Some(opened), notes, doubts: doubts.unwrap_or_default(), shot: None })
}

/// The same, or none if that takes a search, which the page's own thread could not cancel.
pub(crate) fn glance(source: &Source, file: &[u8]) -> Result<Option<Read>> {
    let searched = Cell::new(false);
    let stop = || {
        searched.set(true);
        true
    };
    let read = open(source, file, &Budget::default().with_stop(&stop));
    if searched.get() { Ok(None) } else { read.map(Some) }
}

/// The file's only record, if that is a game with times.
pub(crate) fn replay(options: &ReadOptions, file: &[u8]) -> Option<Record> {
    let mut reader = Reader::new(file).with_options(options);
    let record = reader.next()?.ok()?;
    let is_timed = record.actions.iter().flatten().any(|action| action.time.is_some());
    (is_timed && reader.next().is_none()).then_some(record)
}

/// A place in a link, and the excerpt below it, would tell its reader nothing, so a fault has only its cause.
pub(crate) fn link(link: &str) -> Result<Record> {
    match Reader::new(link.as_bytes()).with_format(Format::LINK).next().transpose() {
        Err(ninefold::Error::Input(fault)) => Err(refusal(fault.kind(), &fault.cause())),
        record => record?.ok_or_else(|| invalid("the link is empty")),
    }
}

pub(crate) fn screenshot(Framing { source, corners }: &Framing, file: &[u8]) -> Read {
    let Ok(picture) = Screenshot::decode(file) else { return Read::default() };
    let grids = match *corners {
        Some(corners) => picture.read_within(corners, &source.options).map(|grid| vec![grid]),
        None => picture.read_all(&source.options),
    };
    let grids = match grids {
        Ok(grids) => grids,
        Err(Error::NoGrid) => return Read::default(),
        Err(error) => {
            return Read { opened: Some(Fault::new(error.kind(), error).into()), ..Read::default() };
        }
    };
    let Some(reading) = grids.get(source.index).or(grids.last()) else { return Read::default() };
    let (puzzle, record) = (reading.puzzle(), reading.record());
    let mut opened = Opened::from(puzzle.clone());
    if let Opened::Puzzle { count, .. } = &mut opened {
        *count = grids.len();
    }
    let shot = Shot {
        size: Dimensions { rows: puzzle.rows(), cols: puzzle.cols() },
        area: reading.area(),
        crossings: (!reading.is_upright()).then(|| reading.crossings().cells().to_vec()),
        lost: reading.is_lost().then(|| Lost { solution: record.layout.clone(), fatal: record.fatal }),
    };
    Read { opened: Some(opened), notes: reading.notes().to_vec(), doubts: record.into(), shot: Some(shot) }
}
