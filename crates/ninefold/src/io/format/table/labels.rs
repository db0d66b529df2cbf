//! Row and column labels: numbers or letters that count along an edge of a table.

use super::cut::{bare, packed};

/// So many numbers in a line leave no doubt that they count.
pub(super) const SURE: usize = 4;
const GAPS: [char; 7] = [' ', '\t', ',', ';', '|', '"', '\''];

/// What stands beside the cells of each row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Labels {
    None,
    /// The sign of a quotation, of a comment or of an item in a list.
    Bullet,
    Left,
    Right,
    BothEnds,
}

/// Labels that have counted by one so far. Single digits may go from 9 to 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Count {
    first: i64,
    last: i64,
}

impl Count {
    pub(super) fn then(count: Option<Self>, value: i64) -> Option<Self> {
        let Some(Self { first, last }) = count else { return Some(Self { first: value, last: value }) };
        let up = (last >= first && [last + 1, (last + 1) % 10].contains(&value)).then_some(last + 1);
        let down = (last <= first && value == last - 1).then_some(value);
        up.or(down).map(|last| Self { first, last })
    }

    /// The same after a row that cannot be read.
    pub(super) fn past_slip(self) -> Self {
        let is_down = self.last < self.first || self.last == self.first && self.first > 1;
        Self { last: if is_down { self.last - 1 } else { self.last + 1 }, ..self }
    }

    /// Whether they count up from 0 or 1, or down to there, or are too many for chance.
    pub(super) fn is_whole(self) -> bool {
        let len = self.first.abs_diff(self.last) as usize + 1;
        len >= SURE || len > 1 && self.first.min(self.last) <= 1
    }
}

/// What a label counts: `7`, `r7`, `col7` or `G`.
fn value(label: &str) -> Option<i64> {
    match label.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(i64::from(letter.to_ascii_uppercase() - b'A') + 1),
        _ => {
            let digits =
                label.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic() || symbol == '_');
            digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+')).map(i64::from)
        }
    }
}

/// How many column labels a line has, and whether they are sure to be labels.
pub(super) fn of_columns(text: &str) -> Option<(usize, bool)> {
    fn count<'a>(mut labels: impl Iterator<Item = &'a str>) -> Option<(usize, bool)> {
        let is_letter = |label: &str| !label.ends_with(|last: char| last.is_ascii_digit());
        let first = labels.next()?;
        let (len, count) =
            labels.try_fold((1, Count::then(None, value(first)?)?), |(len, count), label| {
                let value = value(label).filter(|_| is_letter(label) == is_letter(first))?;
                Some((len + 1, Count::then(Some(count), value)?))
            })?;
        count.is_whole().then_some((len, len >= SURE || first.starts_with(char::is_alphabetic)))
    }
    let words = || text.split(GAPS).map(bare).filter(|label| !label.is_empty());
    let is_corner =
        |word: &str| word.contains(|symbol: char| symbol.is_alphabetic() || "\\/+".contains(symbol));
    let after_corner =
        || count(words().skip(1)).filter(|&(len, _)| len >= SURE && words().next().is_some_and(is_corner));
    count(words())
        .or_else(after_corner)
        .or_else(|| count(packed(words().next()?)).filter(|_| words().nth(1).is_none()))
}

impl Labels {
    pub(super) const ALL: [Self; 5] = [Self::None, Self::Bullet, Self::Left, Self::Right, Self::BothEnds];

    /// A row's cells, and what its label counts.
    pub(super) fn strip(self, row: &str) -> Option<(&str, Option<i64>)> {
        if self == Self::None {
            return Some((row, None));
        } else if self == Self::Bullet {
            let is_packed = |rest: &&str| rest.trim().len() > 2 && !rest.trim().contains([' ', '\t']);
            let (sign, rest) = row.trim_start().split_once(' ')?;
            let is_sign = sign.chars().all(|symbol| "-*#/%;>".contains(symbol));
            return (sign == ">" || is_sign && sign.len() < 3 && is_packed(&rest)).then_some((rest, None));
        } else if self == Self::Right {
            let (cells, label) = row.trim_end().rsplit_once([' ', '\t', ',', ';'])?;
            return Some((cells, Some(value(label)?)));
        }
        let mut start = row.trim_start_matches([' ', '|', '"', '[', '(']).trim_start_matches("**");
        if start.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("row ")) {
            start = &start[4..];
        }
        let (label, after) = start.split_at(start.find(|symbol: char| !symbol.is_ascii_alphanumeric())?);
        let rest = after.strip_prefix(".0").unwrap_or(after).trim_start_matches(['"', ']', ')']);
        let rest = rest.strip_prefix("**").filter(|_| row.contains('|')).unwrap_or(rest);
        let rest = rest
            .strip_prefix(':')
            .or(rest.strip_prefix('.').filter(|rest| rest.starts_with(' ')))
            .unwrap_or(rest);
        let mut cells = match rest.trim_start_matches(' ') {
            walled if walled.starts_with('|') => walled,
            _ => rest.strip_prefix([',', ';', '\t', ' ']).or(after.strip_prefix(':'))?,
        };
        if self == Self::BothEnds {
            cells = cells.trim_end().strip_suffix(label).filter(|before| before.ends_with([' ', '|']))?;
        }
        Some((cells, Some(value(label)?)))
    }
}
