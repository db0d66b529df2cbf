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

/// How many labels there are, if they count by one: up from 0 or 1, or down to there, or too far for chance. Single
/// digits may go from 9 to 0, and one label may be missing where a line `has_slip`.
pub(super) fn count(mut labels: impl Iterator<Item = Option<i64>>, mut has_slip: bool) -> Option<usize> {
    let first = labels.next()??;
    let (len, last, _) = labels.try_fold((1, first, None), |(len, last, way), label| {
        let step = if (last, label?) == (9, 0) { 1 } else { label? - last };
        let is_next = step.abs() == 1 || step.abs() == 2 && std::mem::take(&mut has_slip);
        (is_next && way != Some(step < 0)).then_some((len + 1, label?, Some(step > 0)))
    })?;
    (len >= SURE || len > 1 && first.min(last) <= 1).then_some(len)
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
    fn read<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> Option<(usize, bool)> {
        let (first, is_letter) =
            (labels.clone().next()?, |label: &str| !label.ends_with(|last: char| last.is_ascii_digit()));
        let len =
            count(labels.map(|label| value(label).filter(|_| is_letter(label) == is_letter(first))), false)?;
        Some((len, len >= SURE || first.starts_with(char::is_alphabetic)))
    }
    let words = || text.split(GAPS).map(bare).filter(|label| !label.is_empty());
    let is_corner =
        |word: &str| word.contains(|symbol: char| symbol.is_alphabetic() || "\\/+".contains(symbol));
    let after_corner =
        || read(words().skip(1)).filter(|&(len, _)| len >= SURE && words().next().is_some_and(is_corner));
    read(words())
        .or_else(after_corner)
        .or_else(|| read(packed(words().next()?)).filter(|_| words().nth(1).is_none()))
}

impl Labels {
    pub(super) const ALL: [Self; 5] = [Self::None, Self::Bullet, Self::Left, Self::Right, Self::BothEnds];

    /// Whether about half of these lines have a label next to that of the line above. It spares a look at their cells.
    pub(super) fn may_count<'a>(self, lines: impl Iterator<Item = &'a str>) -> bool {
        let labels = Vec::from_iter(lines.filter_map(|line| self.strip(line)?.1));
        2 * labels.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) == 1).count() + 2 * SURE > labels.len()
    }

    /// A row's cells, and what its label counts.
    pub(super) fn strip(self, row: &str) -> Option<(&str, Option<i64>)> {
        match self {
            Self::None => Some((row, None)),
            Self::Bullet => {
                let (sign, rest) = row.trim_start().split_once(' ')?;
                let is_sign = sign.len() < 3 && sign.chars().all(|symbol| "-*#/%;>".contains(symbol));
                (sign == ">" || is_sign && rest.trim().len() > 2 && !rest.trim().contains([' ', '\t']))
                    .then_some((rest, None))
            }
            Self::Left => left(row),
            Self::Right => right(row),
            Self::BothEnds => {
                left(row).and_then(|(cells, label)| right(cells).filter(|other| other.1 == label))
            }
        }
    }
}

fn right(row: &str) -> Option<(&str, Option<i64>)> {
    let row = row.trim_end_matches([' ', '|']);
    let at = [',', ';', '\t', '|', ' '].into_iter().find_map(|separator| row.rfind(separator))?;
    Some((&row[..at + usize::from(row[at..].starts_with('|'))], Some(value(row[at + 1..].trim())?)))
}

fn left(row: &str) -> Option<(&str, Option<i64>)> {
    let start = row.trim_start_matches(' ').strip_prefix('|').unwrap_or(row);
    let mut start = start.trim_start_matches([' ', '"', '[', '(']).trim_start_matches("**");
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
    let cells = match rest.trim_start_matches(' ') {
        walled if walled.starts_with('|') => walled,
        _ => rest.strip_prefix([',', ';', '\t', ' ']).or(after.strip_prefix(':'))?,
    };
    Some((cells, Some(value(label)?)))
}
