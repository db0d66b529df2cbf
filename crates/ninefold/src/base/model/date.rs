//! When a game was played.

use std::fmt;
use std::str::FromStr;

use crate::base::words::quoted;
use crate::base::{Error, Result};

const FIRST_YEAR: u64 = 1970;
const DAY: u64 = 24 * 3600;

/// A day and a time to the second, in no stated zone. It displays as `2018-04-17T19:45:57`, and parses from that or
/// from the day alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date([u16; 6]);

/// Each month from 1970 on, as its year, its number and its days.
fn months() -> impl Iterator<Item = [u64; 3]> {
    (FIRST_YEAR..=9999).flat_map(|year| {
        let is_leap = year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400);
        let days = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        (1..).zip(days).map(move |(month, days)| [year, month, days])
    })
}

impl Date {
    /// From the year, month, day, hour, minute and second, if there is such a time.
    pub(crate) fn new(parts @ [year, month, day, hour, minute, second]: [u64; 6]) -> Option<Self> {
        let [.., days] = months().find(|known| known[..2] == [year, month])?;
        ((1..=days).contains(&day) && hour < 24 && minute < 60 && second < 60)
            .then(|| Self(parts.map(|part| part as u16)))
    }

    pub(crate) fn from_seconds(seconds: u64) -> Option<Self> {
        let mut day = seconds / DAY;
        let [year, month, _] =
            months().find(|&[.., days]| day.checked_sub(days).map(|later| day = later).is_none())?;
        Self::new([year, month, day + 1, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60])
    }

    /// The seconds since 1970 began.
    pub fn seconds(self) -> i64 {
        let [year, month, day, hour, minute, second] = self.0.map(u64::from);
        let days: u64 = months().take_while(|known| known[..2] != [year, month]).map(|[.., days]| days).sum();
        ((days + day - 1) * DAY + hour * 3600 + minute * 60 + second) as i64
    }

    /// The day alone, as `2018-04-17`.
    pub fn day(self) -> String {
        let [year, month, day, ..] = self.0;
        format!("{year}-{month:02}-{day:02}")
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [.., hour, minute, second] = self.0;
        write!(f, "{}T{hour:02}:{minute:02}:{second:02}", self.day())
    }
}

impl FromStr for Date {
    type Err = Error;

    /// Fractions of a second and a zone may follow, and are left out.
    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split(['-', 'T', ' ', ':', '.', 'Z', '+']).map_while(|part| part.parse().ok());
        let mut parts = parts.chain(std::iter::repeat(0));
        Self::new(std::array::from_fn(|_| parts.next().unwrap_or(0))).ok_or_else(|| {
            Error::Invalid(format!("expected a date such as 2018-04-17T19:45:57, found {}", quoted(text)))
        })
    }
}

super::as_text!(Date, to_string);
