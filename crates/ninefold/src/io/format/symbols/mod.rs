//! What the tokens of a table may mean, and what each set of meanings costs.

mod clues;
mod conventions;
mod layout;

use std::fmt;
use std::str::FromStr;

use conventions::{Convention, Role};
pub(super) use conventions::{LAYOUT_SYMBOLS, Legend};

use super::Content;
use super::costs::Cost;
use super::costs::Habit::*;
use crate::base::words::quoted;
use crate::base::{Error, Grid, Note, NoteKind, Result, Rules};

/// What stands in one place of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Blank,
    Clue(u8),
    /// No clue, but known to be filled or empty.
    Marked(bool),
}

pub(super) const HOLE: Cell = Cell::Marked(false);
pub(super) const FLAG: Cell = Cell::Marked(true);
const ZERO: Cell = Cell::Clue(0);
const NAMES: [(&str, Cell); 3] = [("blank", Cell::Blank), ("filled", FLAG), ("empty", HOLE)];
/// What a gap is called where a symbol is named.
const SPACE: &str = "space";

impl Cell {
    pub(super) fn clue(self) -> Option<u8> {
        if let Self::Clue(clue) = self { Some(clue) } else { None }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clue(clue) => write!(f, "{clue}"),
            _ => f.write_str(NAMES.iter().find(|name| name.1 == *self).map_or("", |name| name.0)),
        }
    }
}

/// What one symbol means in a grid, whatever it means by convention. It parses from, and displays as,
/// `S=MEANING`: the meaning is `blank` (no clue, undecided), `filled`, `empty` or a digit, and a space or an
/// empty field is called `space`.
///
/// ```
/// use ninefold::format::Reader;
///
/// let symbols = ["o=blank".parse()?, "+=filled".parse()?];
/// let mut reader = Reader::new("1+o\n11o\n".as_bytes()).with_total(2).with_symbols(symbols);
/// let puzzle = reader.next().unwrap()?.into_puzzle()?;
/// assert_eq!(puzzle.marks().to_rows(), ["?X?", "???"]);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolMeaning {
    symbol: String,
    cell: Cell,
}

impl FromStr for SymbolMeaning {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let meaning = text.rsplit_once('=').and_then(|(symbol, name)| {
            let cell = match name.trim().as_bytes() {
                &[digit @ b'0'..=b'9'] => Cell::Clue(digit - b'0'),
                name => NAMES.iter().find(|known| known.0.as_bytes().eq_ignore_ascii_case(name))?.1,
            };
            let symbol = crate::io::text::plain(symbol.as_bytes());
            Some(Self { symbol: if symbol == SPACE { "" } else { symbol.trim() }.into(), cell })
        });
        meaning.ok_or_else(|| {
            let expected = "a symbol, `=`, and `blank`, `filled`, `empty` or a digit";
            Error::Invalid(format!("expected {expected}, found {}", quoted(text)))
        })
    }
}

impl fmt::Display for SymbolMeaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", if self.symbol.is_empty() { SPACE } else { &self.symbol }, self.cell)
    }
}

/// A table of tokens, each by its number in `spellings`.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub(super) grid: Grid<u8>,
    /// Each token where it first stands.
    pub(super) spellings: Vec<&'a str>,
    pub(super) gap: Gap,
}

/// What the empty token is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    /// Nothing between two commas, as we write a blank.
    Own,
    Field,
    Space,
}

/// What is known of a grid before its tokens are read.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) legend: Legend<'a>,
    pub(super) wanted: Content,
    pub(super) rules: Option<Rules>,
    pub(super) total: Option<usize>,
}

impl Context<'_> {
    pub(super) fn may_be_mines(self) -> bool {
        self.rules.is_none_or(|rules| rules == Rules::Mines)
    }
}

/// A meaning for each token.
#[derive(Clone)]
pub(super) struct Meaning {
    pub(super) cells: Vec<Cell>,
    pub(super) cost: Cost,
    /// How many clues plainly cannot be met. They are in the cost.
    pub(super) wrong_clues: usize,
    pub(super) is_layout: bool,
    /// Whether it is written as only Minesweeper is.
    pub(super) is_mines: bool,
    /// Whether the symbols are others than those that we write, or mean something else.
    pub(super) is_guessed: bool,
    pub(super) note: Option<Note>,
}

/// One token, and all that is known of it.
struct Token<'a> {
    text: &'a str,
    count: usize,
    /// Whether it stands often enough to be a habit rather than a slip.
    is_frequent: bool,
    given: Option<Cell>,
    convention: Option<&'static Convention>,
}

impl Token<'_> {
    fn is(&self, role: Role) -> bool {
        self.convention.is_some_and(|known| known.role == role)
    }

    fn is_known(&self) -> bool {
        self.given.is_some() || self.convention.is_some()
    }

    fn digit(&self) -> Option<u8> {
        self.given.map_or_else(|| self.convention?.digit(), Cell::clue)
    }
}

/// The ways to read a table's tokens, and the likeliest slip among them with its cost. There is always one or the other.
pub(super) fn read<'a>(table: &Tokens<'a>, context: Context<'_>) -> (Vec<Meaning>, Option<(&'a str, Cost)>) {
    let mut counts = [0; 256];
    table.grid.cells().iter().for_each(|&token| counts[usize::from(token)] += 1);
    let token = |(&text, count)| Token {
        text,
        count,
        is_frequent: count >= 2.max(table.grid.cells().len() / 16),
        given: context.legend.given(text),
        convention: Convention::of(text),
    };
    let tokens: Vec<_> = table.spellings.iter().zip(counts).map(token).collect();
    let cost = |token: &Token<'_>| if token.is_frequent { FrequentUnknown } else { RareUnknown }.cost();
    let unknown = || tokens.iter().filter(|token| !token.is_known());
    let cost = unknown().take(3).map(cost).sum::<Cost>();
    let (meanings, text) = match layout::read(&tokens, table.gap, context) {
        Ok(meaning) if layout::is_meant(&tokens, context) => (vec![meaning], None),
        Err(text) if context.wanted == Content::Layouts => (Vec::new(), Some(text)),
        _ => (
            clues::read(&tokens, table, context),
            unknown().min_by_key(|token| token.count).map(|token| token.text),
        ),
    };
    // Tokens that are known, and still have no meaning, were more likely cut wrongly.
    let cost = if cost > 0 { cost } else { Slip.when(text.is_none()) + RareUnknown.cost() };
    let cost = cost + UnknownAmongSpaces.when(table.gap == Gap::Space);
    let text = text.or(table.spellings.last().copied().filter(|_| meanings.is_empty()));
    (meanings, text.map(|text| (text, cost)))
}

/// The note that these tokens were read so, and what another reading of the first would be.
fn note(read: &[(&Token<'_>, Cell)], other: impl FnOnce(&Token<'_>, Cell) -> Cell) -> Option<Note> {
    let &(first, cell) = read.first()?;
    let phrase = |(token, cell): &(&Token<'_>, Cell)| {
        let name = if token.text.is_empty() { "a gap".into() } else { quoted(token.text) };
        match *cell {
            Cell::Blank => format!("{name} as blank (no clue, undecided)"),
            Cell::Clue(clue) => format!("{name} as an open {clue}"),
            Cell::Marked(_) => format!("{name} as known to be {cell}"),
        }
    };
    let text = format!("read {}", read.iter().map(phrase).collect::<Vec<_>>().join(", and "));
    let other = SymbolMeaning { symbol: first.text.into(), cell: other(first, cell) };
    Some(Note::new(NoteKind::Symbols, text).or_else(other))
}
