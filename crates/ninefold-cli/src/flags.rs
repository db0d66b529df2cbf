//! Flags that several commands share, so that each means the same everywhere.

use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args};
use ninefold::format::{Content, Format};
use ninefold::judge::Problem;
use ninefold::{Budget, Effort, Level, Pos, Rules, Size};

use crate::pool::{self, lock};

/// A parser of the library's own names, which help and completions then list.
pub(crate) fn one_of<T>(
    names: impl IntoIterator<Item = impl Into<PossibleValue>>,
) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    // A closure would be compiled again, with all of clap's parser around it, for each type of `names`.
    fn parse<T: FromStr>(name: String) -> Result<T, T::Err> {
        name.parse()
    }
    Named(PossibleValuesParser::new(names).try_map(parse::<T>))
}

/// Takes whatever the library does, such as `easy` for `basic`, but lists and suggests only the proper names.
#[derive(Clone)]
struct Named<P>(P);

impl<P: TypedValueParser<Value: FromStr>> TypedValueParser for Named<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        text.to_str()
            .and_then(|name| name.parse().ok())
            .map_or_else(|| self.0.parse_ref(command, arg, text), Ok)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

pub(crate) fn rules() -> impl TypedValueParser<Value = Rules> {
    one_of(Rules::ALL.iter().map(|rules| rules.name()))
}

pub(crate) fn level() -> impl TypedValueParser<Value = Level> {
    one_of(Level::ALL.iter().map(|level| level.name()))
}

/// Takes every format, so that a command can say why it refuses one, and lists those that are read and `offered`.
pub(crate) fn format(offered: impl Fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let is_listed = move |format| offered(format) && format != Format::DISCORD;
    one_of(Format::ALL.iter().map(move |&format| PossibleValue::new(format.name()).hide(!is_listed(format))))
}

/// Has `--from` offer only the formats that can hold what a command reads.
pub(crate) fn reading(wanted: Content) -> impl FnOnce(Arg) -> Arg {
    move |arg| arg.value_parser(format(move |format| [wanted, Content::Any].contains(&format.holds())))
}

pub(crate) fn problem() -> impl TypedValueParser<Value = Problem> {
    one_of(Problem::ALL.iter().map(|problem| PossibleValue::new(problem.name()).help(problem.title())))
}

fn positive(text: &str) -> Option<usize> {
    text.trim().parse().ok().filter(|&number| number > 0)
}

/// `ROW,COL` or `r3c5`, counted from 1.
pub(crate) fn place(text: &str) -> Result<Pos, &'static str> {
    let parts = text.split_once(',').or_else(|| text.strip_prefix('r')?.split_once('c'));
    let place = parts.and_then(|(row, col)| Some(Pos::new(positive(row)? - 1, positive(col)? - 1)));
    place.ok_or("expected ROW,COL, counted from 1, such as 3,5")
}

pub(crate) fn size(text: &str) -> Result<Size, &'static str> {
    let size = match text.split_once(['x', 'X', '×']) {
        Some((cols, rows)) => positive(cols).zip(positive(rows)).map(|(cols, rows)| Size::Shape(rows, cols)),
        None => positive(text).map(Size::Width),
    };
    size.ok_or("expected WIDTHxHEIGHT with sides of 1 or more, such as 30x16")
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, or 0 for no limit")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::ZERO))
}

#[derive(Args)]
pub(crate) struct TrustFlags {
    /// Take a Minesweeper's flags as mines
    #[arg(long, overrides_with = "ignore_flags")]
    trust_flags: bool,
    /// Work from the numbers, and name the flags that are wrong or unproven [default for Minesweeper]
    #[arg(long, overrides_with = "trust_flags")]
    ignore_flags: bool,
}

impl TrustFlags {
    pub(crate) fn get(&self) -> Option<bool> {
        (self.trust_flags || self.ignore_flags).then_some(self.trust_flags)
    }
}

#[derive(Args)]
pub(crate) struct EffortFlag {
    /// How hard to think about a guess; it is counted in work, so the answer is the same on every machine
    #[arg(long, default_value_t, value_parser = one_of::<Effort>(Effort::ALL.iter().map(|effort| effort.name())))]
    pub(crate) effort: Effort,
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct Threads {
    /// Use at most this many threads; the output never depends on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// Asking the system takes as long as answering a small input, so only large work asks.
    pub(crate) fn count(&self, is_large: bool) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        // More threads than this only wait for each other, whatever was asked for.
        if is_large { self.threads.map_or_else(cores, NonZeroUsize::get).min(256) } else { 1 }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct Bounds {
    /// Give up on a puzzle after this long, with status 3; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// Give up on a puzzle whose search needs more memory than this, with status 3
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    #[command(flatten)]
    pub(crate) threads: Threads,
    #[arg(skip)]
    last_start: Mutex<Option<Instant>>,
}

impl Bounds {
    /// Does one puzzle's work, with the clock started now.
    pub(crate) fn start<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        let now = *lock(&self.last_start).insert(Instant::now());
        self.lasting(now, self.time_limit, work)
    }

    /// Draws the answers to this many puzzles. It goes on from the last one's clock, so a puzzle on its own has one
    /// limit for all its work.
    pub(crate) fn resume<T>(&self, puzzles: u32, work: impl FnOnce(&Budget) -> T) -> T {
        let start = *lock(&self.last_start);
        self.lasting(start.unwrap_or_else(Instant::now), self.time_limit.saturating_mul(puzzles), work)
    }

    fn lasting<T>(&self, start: Instant, time: Duration, work: impl FnOnce(&Budget) -> T) -> T {
        let deadline = start.checked_add(time).filter(|_| !time.is_zero());
        let stop = || pool::is_abandoned() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        work(
            &Budget::default()
                .with_stop(&stop)
                .with_memory((self.memory_limit as usize).saturating_mul(1 << 20)),
        )
    }
}
