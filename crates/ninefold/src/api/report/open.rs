//! Which question an input asks, where nobody has said.

use serde::Serialize;

use super::{Answer, ExplainOptions, Fault};
use crate::base::{Budget, ErrorKind, Note, NoteKind, Puzzle, Result, Rules};
use crate::contest::stream::{self, Options};
use crate::io::format::{Content, Format, Reader, Record};

/// A GCPC input with no picture is given as a puzzle too if it has no more cells than this.
const MOST_CELLS_SHOWN: usize = 250_000;

/// What [`open`] makes of an input. It serialises with its name in lower case under `kind`.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Opened {
    /// An answer that is a file of its own, such as a contest's.
    #[non_exhaustive]
    Text {
        /// A few words that sum it up.
        heading: String,
        /// What else there is to say of it.
        summary: Vec<String>,
        /// The file.
        output: String,
        /// Framed clues that have no picture, in which a conflict can be shown.
        puzzle: Option<Puzzle>,
        /// The board whose numbers these are, which can be played.
        game: Option<Box<Record>>,
    },
    /// A puzzle, of which more can be asked.
    #[non_exhaustive]
    Puzzle {
        /// The puzzle.
        puzzle: Puzzle,
        /// Its record's `id`, or nothing.
        title: String,
        /// The game whose position it is, which can be played on or reviewed.
        game: Option<Box<Record>>,
        /// How many records the input has.
        count: usize,
    },
    /// A bad record, beside which others may be good.
    #[non_exhaustive]
    Fault {
        /// What is wrong with it.
        error: Fault,
        /// How many records the input has.
        count: usize,
    },
}

/// As an input's only record.
impl From<Puzzle> for Opened {
    fn from(puzzle: Puzzle) -> Self {
        Self::Puzzle { puzzle, title: String::new(), game: None, count: 1 }
    }
}

/// As an input's only record.
impl From<Fault> for Opened {
    fn from(error: Fault) -> Self {
        Self::Fault { error, count: 1 }
    }
}

/// Reads any input, and answers it if that takes no search. Of a batch of puzzles it gives the one at `index`,
/// or else the last. `reader` must start the same input afresh each time.
///
/// # Errors
/// As the [`Reader`] and [`stream`].
pub fn open<'a>(
    reader: impl Fn() -> Reader<'a>,
    index: usize,
    budget: &Budget,
) -> Result<(Opened, Vec<Note>)> {
    let mut first = reader();
    let format = first.format()?;
    if format == Format::GCPC {
        return picture(reader);
    } else if format.holds() == Content::Layouts {
        // These are counted as they stream by, since one may be too large to hold.
        return numbers(
            if format.0.dialect.is_some() { contest(reader(), Rules::Mines) } else { reader() },
            None,
        );
    }
    let (mut count, mut chosen) = (0, None);
    for record in first.by_ref() {
        chosen = if count <= index { Some(record) } else { chosen };
        count += 1;
    }
    let title = chosen.iter().flatten().flat_map(|record| &record.id).map(ToString::to_string).collect();
    let game = chosen.iter().flatten().find(|record| record.start.is_some()).cloned().map(Box::new);
    // Clues come first, since a layout beside them is their solution.
    let clues_or_board = |record: Record| match record.start {
        _ if record.puzzle.is_some() || record.actions.is_some() => Ok((Some(record.position()?), None)),
        Some(_) => Ok((None, Some(record.to_board()?))),
        None => record.into_layout().map(|_| (None, None)),
    };
    match chosen.map(|record| record.and_then(clues_or_board)) {
        Some(Ok((Some(puzzle), _))) => Ok((Opened::Puzzle { puzzle, title, game, count }, first.notes())),
        // Other rules keep framed clues from being recognised, and then these fit no grid.
        Some(Err(error))
            if error.kind() != ErrorKind::Ambiguous
                && contest(reader(), Rules::Framed).format().ok() == Some(Format::GCPC) =>
        {
            picture(reader)
        }
        Some(Err(error)) => Ok((Opened::Fault { error: error.into(), count }, Vec::new())),
        Some(Ok((_, Some(board)))) if count == 1 => {
            let fairness = super::explain(board, &ExplainOptions::default(), budget)?.heading();
            numbers(reader(), game.zip(Some(fairness)))
        }
        _ => numbers(reader(), None),
    }
}

/// A contest input has its own rules, whatever was chosen for a grid before it.
fn contest(mut reader: Reader<'_>, own: Rules) -> Reader<'_> {
    if let Some(given) = reader.rules.take().filter(|&given| given != own) {
        let text = || format!("this contest input is answered under its own rules, {own}, and not {given}");
        reader.notes.once("own rules", NoteKind::OwnRules, text);
    }
    reader
}

fn picture<'a>(reader: impl Fn() -> Reader<'a>) -> Result<(Opened, Vec<Note>)> {
    let (mut clues, mut output) = (contest(reader(), Rules::Framed), Vec::new());
    let broken = stream::solve(&mut clues, &mut output, &Options::default())?;
    let puzzle = broken.and_then(|_| contest(reader(), Rules::Framed).next()?.ok()?.puzzle);
    let text = Opened::Text {
        heading: if broken.is_some() { "No picture fits" } else { "The picture" }.into(),
        summary: broken.iter().map(ToString::to_string).collect(),
        output: String::from_utf8_lossy(&output).into(),
        puzzle: puzzle.filter(|puzzle| puzzle.rows() * puzzle.cols() <= MOST_CELLS_SHOWN),
        game: None,
    };
    Ok((text, clues.notes()))
}

/// `board` is the input's only record, with what is said of it.
fn numbers(mut reader: Reader<'_>, board: Option<(Box<Record>, String)>) -> Result<(Opened, Vec<Note>)> {
    let mut output = Vec::new();
    stream::count(&mut reader, &mut output, &Options::default())?;
    let (game, heading) = board.unzip();
    let (heading, output) =
        (heading.unwrap_or("The numbers".into()), String::from_utf8_lossy(&output).into());
    Ok((Opened::Text { heading, summary: Vec::new(), output, puzzle: None, game }, reader.notes()))
}
