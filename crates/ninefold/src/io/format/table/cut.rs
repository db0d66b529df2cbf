//! The ways in which a row is cut into tokens.

use crate::io::format::symbols::Legend;

const SPACES: [char; 4] = [' ', '\t', '|', '\n'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    /// Every word is a cell, or every symbol in a row with no spaces.
    Spaced,
    /// Every symbol is a cell, and spaces only group them.
    Grouped,
    /// Every place is a cell, even a space. All the rows together show whether only every second one is.
    Columns,
    /// A sheet's fields, any of which may be empty.
    Sheet(char),
    /// A list's items. A comma may follow the last.
    Listed,
    /// Fields between bars, with a wall at each end.
    Bars,
    /// Each cell has bars or brackets of its own.
    Boxed,
}

/// What one cut makes of one line.
#[derive(Clone, Copy, Default)]
pub(super) struct Measure {
    pub(super) len: usize,
    /// Hashes of how its cells are grouped, and of the gaps between the groups.
    pub(super) groups: u64,
    pub(super) gaps: u64,
    /// The `bit` of each token that is no digit, and of each that is unknown.
    pub(super) signs: u128,
    pub(super) unknown: u128,

    pub(super) ends_in_gap: bool,
}

/// The symbols of a row other than spaces, and each `:name:` of an emoji.
pub(super) fn packed(mut row: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        row = row.trim_start_matches(SPACES);
        let name = row.strip_prefix(':').and_then(|rest| {
            let len = rest.find(|symbol: char| !symbol.is_ascii_lowercase() && symbol != '_')?;
            (len > 1 && rest[len..].starts_with(':')).then_some(len + 2)
        });
        let token;
        (token, row) = row.split_at(name.or(row.chars().next().map(char::len_utf8))?);
        Some(token)
    })
}

pub(super) fn words(row: &str) -> impl Iterator<Item = &str> + Clone {
    row.split(SPACES).filter(|word| !word.is_empty())
}

pub(super) fn is_spaced(row: &str) -> bool {
    words(row).nth(1).is_some()
}

pub(super) fn is_grouped(row: &str) -> bool {
    is_spaced(row) && words(row).any(|word| packed(word).nth(1).is_some())
}

/// What stands between separators that are not in quotes.
fn fields(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    row.split(move |symbol| {
        is_quoted ^= symbol == '"';
        symbol == separator && !is_quoted
    })
}

/// A token without its quotes, the wrapping of a value in code, or the decimals and exponent of a whole number.
pub(super) fn bare(token: &str) -> &str {
    const WRAPPINGS: [(&str, &str); 7] =
        [("\"", "\""), ("'", "'"), ("Some(", ")"), ("Just ", ""), ("**", "**"), ("`", "`"), ("np.", "")];
    let inside = |token, open: &str, close: &str| str::strip_prefix(token, open)?.strip_suffix(close);
    let token = token.trim();
    if token.len() < 2 {
        return token;
    }
    let token =
        WRAPPINGS.iter().find_map(|(open, close)| inside(token, open, close)).map_or(token, str::trim);
    let token =
        inside(token, "{", "}").and_then(|pair| pair.split_once(':')).map_or(token, |pair| pair.1.trim());
    let Some((whole, _)) = token.split_once(['.', ',', 'e', 'E']) else { return token };
    let value = token.strip_suffix(",0").unwrap_or(token).parse::<f32>();
    if whole.parse::<i8>().is_ok_and(|whole| value == Ok(whole.into())) { whole } else { token }
}

pub(super) fn is_token(text: &str, legend: Legend<'_>) -> bool {
    bare(text).chars().nth(1).is_none() || legend.knows(bare(text))
}

/// A row without the bars at its two ends.
pub(super) fn within_walls(row: &str) -> &str {
    let row = row.trim_start().strip_prefix('|').unwrap_or(row);
    row.trim_end().strip_suffix('|').unwrap_or(row)
}

/// What stands in the boxes of a row. Between brackets, a cell may go without.
pub(super) fn boxes(row: &str) -> Option<Vec<&str>> {
    let (mut rest, mut cells, has_bars) = (row.trim(), Vec::new(), row.contains('|'));
    while !rest.is_empty() {
        let pair = [("||", "||"), ("|", "|"), ("[", "]")].into_iter().find(|pair| rest.starts_with(pair.0));
        let Some((open, close)) = pair else {
            let (cell, after) = rest.split_at(rest.find([' ', '[']).unwrap_or(rest.len()));
            cells.push(Some(cell).filter(|_| !has_bars)?);
            rest = after.trim_start();
            continue;
        };
        let (cell, after) = rest[open.len()..].split_once(close)?;
        cells.push(cell);
        rest = if open == "|" { after } else { after.trim_start() };
    }
    Some(cells)
}

impl Cut {
    pub(super) const ALL: [Self; 10] = [
        Self::Spaced,
        Self::Grouped,
        Self::Columns,
        Self::Sheet(','),
        Self::Sheet(';'),
        Self::Sheet('\t'),
        Self::Sheet('|'),
        Self::Listed,
        Self::Bars,
        Self::Boxed,
    ];

    pub(super) fn of_list(items: &str) -> Self {
        if items.contains([',', ';']) || !is_spaced(items) { Self::Listed } else { Self::Spaced }
    }

    /// Whether a cell may be nothing at all, so that the edges of the table are in doubt.
    pub(super) fn has_gaps(self) -> bool {
        matches!(self, Self::Columns | Self::Sheet(_) | Self::Bars | Self::Boxed)
    }

    /// Whether a row may have lost the gaps at its end, as editors trim them.
    pub(super) fn may_be_trimmed(self) -> bool {
        matches!(self, Self::Columns | Self::Sheet('\t'))
    }

    pub(super) fn each_token<'a>(self, row: &'a str, each: impl FnMut(&'a str)) {
        // Pascal and MATLAB end a row with a semicolon.
        let unclosed = || row.trim_end().strip_suffix(';').filter(|rest| rest.len() > 2).unwrap_or(row);
        match self {
            Self::Spaced if is_spaced(row) || row.trim() == "\"\"" => {
                words(unclosed()).map(bare).for_each(each)
            }
            Self::Spaced | Self::Grouped => packed(unclosed()).for_each(each),
            Self::Columns => within_walls(row).split_inclusive(|_| true).map(str::trim).for_each(each),
            Self::Sheet(separator) => fields(row, separator).map(bare).for_each(each),
            Self::Listed => {
                let items = row.trim_end().strip_suffix([',', ';']).unwrap_or(row);
                fields(items, if items.contains(',') { ',' } else { ';' }).map(bare).for_each(each);
            }
            Self::Bars => within_walls(row).split('|').map(bare).for_each(each),
            Self::Boxed => boxes(row).unwrap_or_else(|| vec![row]).into_iter().map(bare).for_each(each),
        }
    }

    pub(super) fn tokens(self, row: &str) -> Vec<&str> {
        let mut tokens = Vec::new();
        self.each_token(row, |token| tokens.push(token));
        tokens
    }

    /// `None` if the line is no row under this cut: it has another's separators, or more than two unknown tokens.
    pub(super) fn measure(self, row: &str, legend: Legend<'_>) -> Option<Measure> {
        let has_empty_field =
            || !row.contains("||") && within_walls(row).split('|').any(|field| field.trim().is_empty());
        let is_foreign = match self {
            Self::Spaced | Self::Grouped => row.contains('|') && has_empty_field(),
            Self::Columns => within_walls(row).contains(['\t', '|']),
            Self::Sheet('\t') => !row.contains('\t') && (row.contains(',') || !is_token(row, legend)),
            Self::Sheet(separator) => !row.contains(separator),
            Self::Boxed => !row.contains(['|', '[']),
            Self::Bars => !row.contains('|'),
            Self::Listed => false,
        };
        let mut measure = (!is_foreign).then(Measure::default)?;
        let (mut unknown, mut has_long) = (Vec::new(), false);
        self.each_token(row, |token| {
            (measure.len, measure.ends_in_gap) = (measure.len + 1, token.is_empty());
            if !matches!(token.as_bytes(), [b'0'..=b'9']) {
                let is_new = token.len() > 1 || measure.signs & bit(token) == 0;
                measure.signs |= bit(token);
                has_long |= token.len() > 1 && token.is_ascii();
                if is_new && unknown.len() < 3 && !unknown.contains(&token) && !legend.knows(token) {
                    unknown.push(token);
                }
            }
        });
        let has_separator = unknown.iter().any(|token| [",", ";", "[", "]"].contains(token));
        let has_lost_item =
            measure.signs & bit("") != 0 && self == Self::Listed && !row.contains(['"', '\'']);
        if unknown.len() > 2 || has_separator || has_lost_item || measure.len == 0 {
            return None;
        }
        measure.unknown = unknown.iter().fold(0, |bits, token| bits | bit(token));
        measure.groups = match self {
            Self::Grouped => hash(words(row).map(|word| packed(word).count())),
            Self::Columns => u64::from(row.trim_start().starts_with('|')),
            _ => u64::from(self == Self::Spaced && is_spaced(row)),
        };
        // Longer tokens are often aligned, which makes their gaps uneven.
        if self == Self::Grouped
            || self == Self::Spaced && is_spaced(row) && (!has_long || row.contains('\t'))
        {
            let gaps = row.trim_matches(' ').trim_end().split(|symbol| !SPACES.contains(&symbol));
            measure.gaps = hash(
                gaps.filter(|gap| !gap.is_empty()).flat_map(|gap| gap.bytes().map(usize::from).chain([0])),
            );
        }
        if self == Self::Spaced && measure.len == 1 {
            // In a single column, the indents may be gaps.
            measure.gaps = (row.len() - row.trim_start_matches(SPACES).len()) as u64;
        }
        Some(measure)
    }
}

/// A token in a set. The gap and each ASCII symbol have their own bits, and all longer tokens share a few.
pub(super) fn bit(token: &str) -> u128 {
    let hash = hash(token.bytes().map(usize::from));
    1 << if token.len() < 2 { hash } else { 1 + hash % 29 }
}

fn hash(values: impl Iterator<Item = usize>) -> u64 {
    values.fold(0, |hash: u64, value| hash.wrapping_mul(31).wrapping_add(value as u64))
}
