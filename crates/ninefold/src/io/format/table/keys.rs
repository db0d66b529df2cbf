//! What the text around a table states by name, as `mines = 10`, `10 mines left` or `"width": 5` does.

const NOUNS: [&str; 4] = ["mine", "bomb", "mina", "雷"];
/// What a name for the total may have beside its noun. Of two that start alike, the longer comes first.
#[rustfmt::skip]
const FILLERS: [&str; 18] = [
    "s", "total", "number", "num", "nb", "no", "n", "count", "cnt", "of", "in", "amount", "qty", "left", "remaining",
    "地", "总", "数",
];
const WIDTHS: [&[&str]; 2] =
    [&["width", "w", "cols", "columns", "ncols", "numcols", "c"], &["size", "n", "x"]];

/// A number that is said to be the mines.
#[derive(Clone, Copy)]
pub(in crate::io::format) struct Total<'a> {
    pub(super) place: &'a str,
    pub(in crate::io::format) mines: usize,
    /// Whether it leaves out the flags.
    pub(in crate::io::format) is_left: bool,
    /// Whether the words around it may give it another sense.
    pub(super) is_doubtful: bool,
}

/// A number with what stands around it in its line, a few words at most.
struct Mention<'a> {
    before: &'a str,
    typed: &'a str,
    number: usize,
    after: &'a str,
}

fn mentions(text: &str) -> impl Iterator<Item = Mention<'_>> {
    const REACH: usize = 48;
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').filter_map(move |typed| {
        let (number, at) = (typed.parse().ok()?, typed.as_ptr().addr() - text.as_ptr().addr());
        let before = &text[text.floor_char_boundary(at.saturating_sub(REACH))..at];
        let after = &text[at + typed.len()..text.floor_char_boundary(at + typed.len() + REACH)];
        Some(Mention { before: before.rsplit('\n').next()?, typed, number, after: after.split('\n').next()? })
    })
}

impl<'a> Mention<'a> {
    /// The words that end before it, the nearest first, and the `:` or `=` after them.
    fn name(&self) -> (impl Iterator<Item = &'a str>, Option<char>) {
        let name = self.before.trim_end_matches([' ', '\t', '"', '\'', ':', '=', ',', '*', '-', '(']);
        let start =
            name.trim_end_matches(|symbol: char| symbol.is_alphabetic() || " _".contains(symbol)).len();
        let sign = self.before[name.len()..].chars().rfind(|symbol| ":=".contains(*symbol));
        (name[start..].split_whitespace().rev(), sign)
    }
}

fn plain(name: &str) -> String {
    name.replace(['_', ' '], "").to_ascii_lowercase()
}

/// If this is a name for the mines, whether it is one for those that are left. `MINE` alone names a symbol.
pub(in crate::io::format) fn names_mines(name: &str) -> Option<bool> {
    let name = plain(name);
    let is_filler = |mut rest: &str| {
        while let Some(after) = FILLERS.iter().find_map(|filler| rest.strip_prefix(filler)) {
            rest = after;
        }
        rest.is_empty()
    };
    let has_noun =
        |noun| name.split_once(noun).is_some_and(|(before, after)| is_filler(before) && is_filler(after));
    let is_named = name == "total" || name.len() > 4 && NOUNS.into_iter().any(has_noun);
    is_named.then(|| name.contains("left") || name.contains("remaining"))
}

pub(in crate::io::format) fn totals(text: &str) -> impl Iterator<Item = Total<'_>> {
    mentions(text).filter_map(|mention| {
        let (words, sign) = mention.name();
        let words: Vec<_> = words.take(5).collect();
        let named = (1..=words.len()).rev().find_map(|len| {
            let name: String = words[..len].iter().rev().copied().collect();
            let has_more = len < words.len() && sign != Some('=') || mention.after.starts_with('/');
            Some((names_mines(&name)?, has_more))
        });
        let end = mention.after.find(|symbol: char| !symbol.is_alphabetic() && symbol != ' ');
        let (phrase, rest) = mention.after.split_at(end.unwrap_or(mention.after.len()));
        let counted = || {
            let is_noun = |word| NOUNS.contains(&plain(word).trim_end_matches(['s', 'n']));
            let is_name = rest.starts_with([':', '=']) && rest.len() > 2;
            (phrase.split_whitespace().take(2).any(is_noun) && !is_name).then(|| match names_mines(phrase) {
                None => (false, phrase.split_whitespace().nth(1).is_some()),
                Some(is_left) => (is_left, false),
            })
        };
        // It may be the total after `M =`, in `Flags: 3/10`, and as the argument after the grid.
        let hinted = || {
            let name = plain(mention.before.trim_end_matches([' ', '=', ':']));
            let is_left = sign.is_some() && ["left", "remaining"].contains(&&*name);
            let is_argument =
                name.trim_start_matches(['"', '\'', '`', ']', ')', '}']) == "," && rest.starts_with(')');
            let is_total = sign.is_some() && ["m", "k"].contains(&&*name)
                || name.contains("flag") && name.ends_with('/');
            (is_left || is_total || is_argument).then_some((is_left, true))
        };
        let (is_left, is_doubtful) = named.or_else(counted).or_else(hinted)?;
        let total = Total { place: mention.typed, mines: mention.number, is_left, is_doubtful };
        (total.mines > 0 || is_left).then_some(total)
    })
}

/// The width of a grid that is kept as one list or string, if just one is stated.
pub(super) fn width(text: &str) -> Option<usize> {
    WIDTHS.iter().find_map(|names| {
        let is_named = |mention: &Mention<'_>| {
            let (mut words, sign) = mention.name();
            mention.number > 0
                && sign.is_some()
                && words.next().is_some_and(|word| names.contains(&&*plain(word)))
        };
        let mut widths = mentions(text).filter(is_named).map(|mention| mention.number);
        widths.next().filter(|&first| widths.all(|other| other == first))
    })
}
