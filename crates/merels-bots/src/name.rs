//! Choosing a bot by name, the same way in the command and in every binding.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use merels::text::{Excerpt, is_space};

use crate::{Failure, Level, MctsOptions, SearchOptions};

/// A day.
const MOST_MS: u64 = 86_400_000;

/// A built-in bot. It parses from its name, and prints as it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BotName {
    /// `random`: see [`Random`](crate::Random).
    Random,
    /// `greedy`: see [`Greedy`](crate::Greedy).
    Greedy,
    /// `level:3`
    Level(Level),
    /// `search`, or with any of `depth`, `nodes`, `ms` and `hash`: `search:ms=100,hash=64`.
    Search(SearchOptions),
    /// `mcts`, or with any of `simulations`, `ms` and `c`: `mcts:simulations=1000`.
    Mcts(MctsOptions),
    /// `perfect:DIR`, or with the options of a search, `search:ms=100,tables=DIR`. The tables are
    /// opened as the name is read.
    #[cfg(feature = "tables")]
    WithTables(crate::SharedTables, Option<SearchOptions>),
}

impl BotName {
    /// Whether its bots can have a [`Failure`].
    #[doc(hidden)]
    pub const fn can_fail(&self) -> bool {
        !matches!(self, BotName::Random | BotName::Greedy)
    }
}

/// Text that names no bot, or no bot that is fit for the job.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum NameError {
    #[error("unknown bot \"{0}\": expected random, greedy, level:N, search, mcts or perfect:DIR")]
    Unknown(Excerpt),
    #[error("\"{found}\" is no option of this bot: expected {expected}")]
    UnknownOption { found: Excerpt, expected: &'static str },
    #[error("{option} must be a number from {least} to {most}, not \"{found}\"")]
    BadNumber { option: &'static str, least: u64, most: u64, found: Excerpt },
    #[error("{0} is given twice")]
    Repeated(Excerpt),
    #[error("{0} gives no scores: analysis needs a level, or search without tables")]
    CannotAnalyse(Excerpt),
    #[error(transparent)]
    Failure(Failure),
}

impl NameError {
    /// The stable name of this error, which every binding carries.
    pub const fn code(&self) -> &'static str {
        match self {
            NameError::Unknown(_) => "unknown_bot",
            NameError::CannotAnalyse(_) => "cannot_analyse",
            NameError::Failure(failure) => failure.code,
            _ => "bad_bot_option",
        }
    }
}

impl FromStr for BotName {
    type Err = NameError;

    fn from_str(text: &str) -> Result<BotName, NameError> {
        let lower = text.to_ascii_lowercase();
        let (kind, options) = lower.split_once(':').unwrap_or((&lower, ""));
        // A folder takes the rest of the text, in its own case.
        let from = |at: usize| trim(&text[text.len() - options.len() + at..]);
        if let ("search", Some(at)) = (trim(kind), options.find("tables=")) {
            return with_tables(from(at + "tables=".len()), Some(read_search(&options[..at])?));
        }
        match trim(kind) {
            "perfect" => with_tables(from(0), None),
            "random" => read_options(options, "none", |_, _| Ok(false)).map(|()| BotName::Random),
            "greedy" => read_options(options, "none", |_, _| Ok(false)).map(|()| BotName::Greedy),
            "level" => {
                let level = number("the level", options, 1..=Level::MAX.number().into())?;
                Ok(BotName::Level(Level::new(level as u8).unwrap_or(Level::MAX)))
            }
            "search" => read_search(options).map(BotName::Search),
            "mcts" => read_mcts(options).map(BotName::Mcts),
            _ => Err(NameError::Unknown(Excerpt::of(text))),
        }
    }
}

#[cfg(feature = "tables")]
fn with_tables(folder: &str, options: Option<SearchOptions>) -> Result<BotName, NameError> {
    let tables = merels_solver::Tables::open(folder).map_err(|it| NameError::Failure(it.into()))?;
    Ok(BotName::WithTables(crate::SharedTables(tables.into()), options))
}

#[cfg(not(feature = "tables"))]
fn with_tables(_: &str, _: Option<SearchOptions>) -> Result<BotName, NameError> {
    let message = "this build of merels cannot read tables".to_owned();
    Err(NameError::Failure(Failure { code: "no_tables", message }))
}

fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

fn number(option: &'static str, text: &str, range: RangeInclusive<u64>) -> Result<u64, NameError> {
    let number = trim(text).parse().ok().filter(|number| range.contains(number));
    let (least, most) = range.into_inner();
    number.ok_or_else(|| NameError::BadNumber { option, least, most, found: Excerpt::of(text) })
}

/// Gives each `name=value` to `take`, which says whether it knows the name.
fn read_options(
    text: &str,
    expected: &'static str,
    mut take: impl FnMut(&str, &str) -> Result<bool, NameError>,
) -> Result<(), NameError> {
    let mut seen = Vec::new();
    for option in text.split(',').map(trim).filter(|option| !option.is_empty()) {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        if seen.contains(&trim(name)) {
            return Err(NameError::Repeated(Excerpt::of(name)));
        }
        if !take(trim(name), value)? {
            return Err(NameError::UnknownOption { found: Excerpt::of(option), expected });
        }
        seen.push(trim(name));
    }
    Ok(())
}

fn time(text: &str) -> Result<Duration, NameError> {
    number("ms", text, 1..=MOST_MS).map(Duration::from_millis)
}

/// A decimal, cut to three places. Floats would add 20 kB to the libraries that games ship.
fn thousandths(text: &str) -> Option<u32> {
    let (whole, places) = text.split_once('.').unwrap_or((text, ""));
    let is_number = text.contains(|c: char| c.is_ascii_digit())
        && whole.bytes().chain(places.bytes()).all(|byte| byte.is_ascii_digit());
    format!("{whole}{places:0<3.3}").parse().ok().filter(|_| is_number)
}

fn read_search(text: &str) -> Result<SearchOptions, NameError> {
    let mut options = SearchOptions::UNLIMITED;
    let (deepest, largest) = (SearchOptions::MAX_DEPTH.into(), SearchOptions::MAX_HASH.into());
    read_options(text, "depth=N, nodes=N, ms=N, hash=N or tables=DIR", |name, value| {
        options = match name {
            "depth" => options.depth(number("depth", value, 1..=deepest)? as u8),
            "nodes" => options.nodes(number("nodes", value, 1..=1_000_000_000_000)?),
            "ms" => options.time(time(value)?),
            "hash" => options.hash(number("hash", value, 1..=largest)? as u16),
            _ => return Ok(false),
        };
        Ok(true)
    })?;
    let has_limit = options != SearchOptions::UNLIMITED.hash(options.hash);
    Ok(if has_limit { options } else { SearchOptions::default().hash(options.hash) })
}

fn read_mcts(text: &str) -> Result<MctsOptions, NameError> {
    let (mut options, most) = (MctsOptions::UNLIMITED, MctsOptions::MAX_SIMULATIONS.into());
    read_options(text, "simulations=N, ms=N or c=N", |name, value| {
        options = match name {
            "simulations" => options.simulations(number("simulations", value, 1..=most)? as u32),
            "ms" => options.time(time(value)?),
            "c" => {
                let c = thousandths(trim(value)).filter(|&c| c <= 100_000);
                let found = Excerpt::of(value);
                let error = NameError::BadNumber { option: "c", least: 0, most: 100, found };
                MctsOptions { exploration: c.ok_or(error)?, ..options }
            }
            _ => return Ok(false),
        };
        Ok(true)
    })?;
    if options.time.is_none() {
        options.simulations = options.simulations.or(MctsOptions::default().simulations);
    }
    Ok(options)
}

impl fmt::Display for BotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ms =
            |time: Option<Duration>| time.map(|time| format!("ms={}", time.as_millis().max(1)));
        let (kind, options) = match *self {
            #[cfg(feature = "tables")]
            BotName::WithTables(ref tables, options) => {
                let search = options.map(|options| format!("{},tables=", BotName::Search(options)));
                return f.pad(&format!(
                    "{}{}",
                    search.as_deref().unwrap_or("perfect:"),
                    tables.0.folder().display()
                ));
            }
            BotName::Random => ("random", vec![]),
            BotName::Greedy => ("greedy", vec![]),
            BotName::Level(level) => ("level", vec![Some(level.to_string())]),
            BotName::Search(SearchOptions { depth, nodes, time, hash }) => {
                let is_endless = nodes.is_none() && time.is_none();
                let depth = depth.or(is_endless.then_some(SearchOptions::MAX_DEPTH));
                let hash = (hash != SearchOptions::UNLIMITED.hash).then(|| format!("hash={hash}"));
                let depth = depth.map(|depth| format!("depth={depth}"));
                ("search", vec![depth, nodes.map(|n| format!("nodes={n}")), ms(time), hash])
            }
            BotName::Mcts(MctsOptions { simulations, time, exploration: c }) => {
                let count = simulations.or(time.is_none().then_some(MctsOptions::MAX_SIMULATIONS));
                let decimal = format!("c={}.{:03}", c / 1000, c % 1000);
                let c = (c != MctsOptions::UNLIMITED.exploration)
                    .then(|| decimal.trim_end_matches('0').trim_end_matches('.').to_owned());
                ("mcts", vec![count.map(|count| format!("simulations={count}")), ms(time), c])
            }
        };
        let options: Vec<String> = options.into_iter().flatten().collect();
        f.pad(&format!("{kind}{}{}", if options.is_empty() { "" } else { ":" }, options.join(",")))
    }
}
