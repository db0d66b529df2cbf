//! Grids as rows of one symbol a cell, the spelling that JSON records use.

use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::words::plural;
use crate::base::{Error, Grid, Pos, Result};

/// A cell value that has a one-character spelling: those of a [`Layout`](crate::Layout) (`X`, `.`),
/// of [`Clues`](crate::Clues) (a digit, `.`) and of [`Marks`](crate::Marks) (`X`, `.`, `?`).
pub trait Symbol: sealed::Spelling {}

impl<T: sealed::Spelling> Symbol for T {}

pub(crate) mod sealed {
    pub trait Spelling: Copy {
        const EXPECTED: &str;
        fn from_byte(byte: u8) -> Option<Self>;
        fn to_byte(self) -> u8;
    }

    impl Spelling for bool {
        const EXPECTED: &str = "`X` or `.`";

        fn from_byte(byte: u8) -> Option<Self> {
            matches!(byte, b'X' | b'x' | b'.').then_some(byte != b'.')
        }

        fn to_byte(self) -> u8 {
            if self { b'X' } else { b'.' }
        }
    }

    impl Spelling for Option<u8> {
        const EXPECTED: &str = "a digit or `.`";

        fn from_byte(byte: u8) -> Option<Self> {
            (byte.is_ascii_digit() || byte == b'.').then(|| byte.checked_sub(b'0'))
        }

        fn to_byte(self) -> u8 {
            self.map_or(b'.', |clue| if clue <= 9 { b'0' + clue } else { b'!' })
        }
    }

    impl Spelling for Option<bool> {
        const EXPECTED: &str = "`X`, `.` or `?`";

        fn from_byte(byte: u8) -> Option<Self> {
            if byte == b'?' { Some(None) } else { bool::from_byte(byte).map(Some) }
        }

        fn to_byte(self) -> u8 {
            self.map_or(b'?', bool::to_byte)
        }
    }
}

impl<T: Symbol> Grid<T> {
    /// A grid from its rows, one [`Symbol`] a cell.
    ///
    /// # Errors
    /// [`Error::Invalid`] names an unknown symbol, or a row of another length than the first.
    pub fn from_rows<R: AsRef<str>>(rows: impl IntoIterator<Item = R>) -> Result<Self> {
        let (mut height, mut width, mut cells) = (0, 0, Vec::new());
        for row in rows {
            let row = row.as_ref();
            for (col, byte) in row.bytes().enumerate() {
                cells.push(T::from_byte(byte).ok_or_else(|| {
                    // Every byte before this one was ASCII, so `col` is a character boundary.
                    let found = row[col..].chars().next().unwrap_or_default().escape_debug();
                    let pos = Pos::new(height, col);
                    Error::Invalid(format!("expected {} at {pos}, found `{found}`", T::EXPECTED))
                })?);
            }
            height += 1;
            if height == 1 {
                width = row.len();
            } else if row.len() != width {
                let found = plural(row.len(), "cell");
                return Err(Error::Invalid(format!("row {height} has {found}, but row 1 has {width}")));
            }
        }
        Self::from_cells(height, width, cells)
    }

    /// The rows, one [`Symbol`] a cell.
    pub fn to_rows(&self) -> Vec<String> {
        self.spelt_rows().collect()
    }

    /// The same, one at a time: held together, the rows of a narrow grid take many times its memory.
    pub(crate) fn spelt_rows(&self) -> impl Iterator<Item = String> {
        let spelt = |row: &[T]| String::from_utf8(row.iter().map(|cell| cell.to_byte()).collect());
        self.iter_rows().map(move |row| spelt(row).expect("symbols are ASCII"))
    }
}

/// A line for each row.
impl<T: Symbol> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spelt_rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}

/// Rows of text, one [`Symbol`] a cell.
impl<T: Symbol> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.spelt_rows())
    }
}

impl<'de, T: Symbol> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(Vec::<String>::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
