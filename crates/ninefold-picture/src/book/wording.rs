//! A book's rules and headings: in English, or as its maker words them.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use ninefold::Rules;
use ninefold::report::escaped;

use super::lesson;
use crate::{Error, Result, font};

/// The paragraphs of each key.
type Texts = BTreeMap<String, Vec<String>>;

static ENGLISH_FILE: LazyLock<String> = LazyLock::new(|| {
    let steps = |&rules| format!("{rules}-steps: {}\n", lesson::steps_in_english(rules).join("\n  "));
    include_str!("english.txt").to_owned() + &String::from_iter(Rules::ALL.iter().map(steps))
});
static ENGLISH: LazyLock<Texts> = LazyLock::new(|| {
    texts(&ENGLISH_FILE, |key, _| if key.contains(' ') { Err(String::new()) } else { Ok(()) })
        .unwrap_or_default()
});

/// The words that a book has besides its title and its names. It parses from lines of `key: words`, which replace
/// those of [`Wording::english`].
///
/// ```
/// use ninefold_picture::Wording;
///
/// assert!(Wording::english().contains("\nsolutions: Solutions\n"));
/// assert!("solutions: Lösungen".parse::<Wording>().is_ok() && "soluzioni: Lösungen".parse::<Wording>().is_err());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wording(Texts);

impl Wording {
    /// The file to start from, with every key.
    pub fn english() -> &'static str {
        &ENGLISH_FILE
    }

    pub(super) fn paragraphs(&self, key: &str) -> &[String] {
        self.0.get(key).or_else(|| ENGLISH.get(key)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn line(&self, key: &str) -> String {
        self.paragraphs(key).join(" ")
    }

    /// In the form for `count` things, and with its blanks filled.
    pub(super) fn filled(&self, key: &str, count: usize, values: &[(&str, &dyn Display)]) -> String {
        let line = self.line(key);
        let form = line.split_once('|').map_or(&*line, |(one, more)| if count == 1 { one } else { more });
        let fill = |text: String, (name, value): &(&str, &dyn Display)| {
            text.replace(&format!("{{{name}}}"), &value.to_string())
        };
        font::printable(&values.iter().fold(form.replace("{count}", &count.to_string()), fill))
    }

    /// Each of the maker's own paragraphs, with its key.
    pub(super) fn own(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(|(key, paragraphs)| paragraphs.iter().map(move |text| (&**key, &**text)))
    }

    /// The keys that a maker's file leaves in English, but for those of other `kinds` of puzzle.
    pub(super) fn left_out(&self, kinds: &[Rules]) -> Vec<&'static str> {
        let is_idle = |key: &str| {
            Rules::ALL.iter().any(|rules| key.starts_with(rules.name()) && !kinds.contains(rules))
        };
        let keys = ENGLISH.keys().map(String::as_str);
        keys.filter(|&key| !self.0.is_empty() && !self.0.contains_key(key) && !is_idle(key)).collect()
    }
}

impl FromStr for Wording {
    type Err = Error;

    fn from_str(file: &str) -> Result<Self> {
        let check = |key: &str, text: &str| {
            let Some(english) = ENGLISH.get(key).map(|paragraphs| paragraphs.concat()) else {
                let keys = Vec::from_iter(ENGLISH.keys().map(String::as_str)).join(", ");
                return Err(format!("expected one of these keys and a colon, or an indent: {keys}"));
            };
            let mut blanks =
                text.split('{').skip(1).filter_map(|rest| Some(format!("{{{}}}", rest.split_once('}')?.0)));
            blanks.find(|blank| !english.contains(blank)).map_or(Ok(()), |blank| {
                Err(format!("{key} has no {}; in English it is “{english}”", escaped(&blank)))
            })
        };
        texts(file, check).map(Self)
    }
}

/// `check` is given each key with each of its paragraphs.
fn texts(file: &str, check: impl Fn(&str, &str) -> Result<(), String>) -> Result<Texts> {
    let (mut texts, mut last) = (Texts::new(), String::new());
    let file = file.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (number, line) in (1..).zip(file.split(['\n', '\r'])) {
        if line.trim().is_empty() || line.starts_with('#') {
            continue;
        }
        let fault = |reason: &dyn fmt::Display| Error::Invalid(format!("line {number}: {reason}"));
        let keyed = line.split_once([':', '：']).map(|(key, text)| (key.trim().to_lowercase(), text));
        let has_key = keyed.as_ref().is_some_and(|(key, _)| check(key, "").is_ok());
        let text = match keyed {
            _ if line.starts_with(char::is_whitespace) && !last.is_empty() && !has_key => line,
            Some((key, _)) if texts.contains_key(&key) => {
                return Err(fault(&format_args!("{key} is given twice")));
            }
            keyed => {
                let text;
                (last, text) = keyed.unwrap_or_default();
                text
            }
        };
        check(&last, text).map_err(|reason| fault(&reason))?;
        let paragraph = Some(font::printable(text.trim())).filter(|text| !text.is_empty());
        texts.entry(last.clone()).or_default().extend(paragraph);
    }
    if texts.is_empty() {
        Err(Error::Invalid("expected lines of `key: words`, found none".into()))
    } else {
        Ok(texts)
    }
}
