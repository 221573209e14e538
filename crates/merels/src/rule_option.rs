//! The options as data, so that a settings screen or a parser can walk through them.

use core::fmt;

use crate::named::named_enum;
use crate::text::{self, Excerpt};
use crate::{Blocked, Board, Protection, Rules, RulesBuilder, RulesError};

named_enum! {
    /// One option of the [`Rules`].
    ///
    /// ```
    /// use merels::{RuleOption, Rules};
    ///
    /// for &option in RuleOption::ALL {
    ///     println!("{option} = {}, of {}", Rules::LASKER.get(option), option.values());
    /// }
    /// let rules = Rules::LASKER.to_builder().set(RuleOption::Flying, "false")?.build()?;
    /// assert!(!rules.flying());
    /// # Ok::<(), merels::Error>(())
    /// ```
    #[non_exhaustive]
    pub enum RuleOption as "option" {
        /// [`Rules::board`]
        Board = "board",
        /// [`Rules::pieces`]
        Pieces = "pieces",
        /// [`Rules::flying`]
        Flying = "flying",
        /// [`Rules::protection`]
        Protection = "protection",
        /// [`Rules::max_captures`]
        MaxCaptures = "max_captures",
        /// [`Rules::move_while_placing`]
        MoveWhilePlacing = "move_while_placing",
        /// [`Rules::blocked`]
        Blocked = "blocked",
        /// [`Rules::quiet_limit`]
        QuietLimit = "quiet_limit",
        /// [`Rules::endgame_limit`]
        EndgameLimit = "endgame_limit",
        /// [`Rules::repetition`]
        Repetition = "repetition",
        /// [`Rules::different_mills`]
        DifferentMills = "different_mills",
        /// [`Rules::no_comeback`]
        NoComeback = "no_comeback",
        /// [`Rules::no_swing`]
        NoSwing = "no_swing",
    }
}

/// The value of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum OptionValue {
    /// On or off.
    Flag(bool),
    /// A count.
    Number(u16),
    /// One of a few names.
    Choice(&'static str),
}

/// The values that an option can take, which tell a settings screen what control to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case"))]
pub enum OptionValues {
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Number {
        /// The least value, apart from a zero that means off.
        min: u16,
        /// The greatest value.
        max: u16,
        /// Whether 0 is allowed too, and turns the rule off.
        zero_is_off: bool,
    },
    /// One of a few names.
    Choice {
        /// The names.
        names: &'static [&'static str],
    },
}

impl RuleOption {
    /// The values that it can take.
    pub const fn values(self) -> OptionValues {
        use OptionValues::{Choice, Flag, Number};
        match self {
            Self::Board => Choice { names: Board::NAMES },
            Self::Protection => Choice { names: Protection::NAMES },
            Self::Blocked => Choice { names: Blocked::NAMES },
            Self::Pieces => Number { min: 3, max: 12, zero_is_off: false },
            Self::MaxCaptures => Number { min: 1, max: 2, zero_is_off: false },
            Self::QuietLimit | Self::EndgameLimit => {
                Number { min: 1, max: 1000, zero_is_off: true }
            }
            Self::Repetition => Number { min: 2, max: 9, zero_is_off: true },
            Self::Flying
            | Self::MoveWhilePlacing
            | Self::DifferentMills
            | Self::NoComeback
            | Self::NoSwing => Flag,
        }
    }

    /// Its value in the standard game.
    pub const fn default_value(self) -> OptionValue {
        Rules::STANDARD.get(self)
    }

    /// A line about it, in English.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Board => "The board",
            Self::Pieces => "Pieces a side",
            Self::Flying => "A side with three pieces may move to any empty point",
            Self::Protection => "When a mill protects its pieces from capture",
            Self::MaxCaptures => "Pieces captured by closing several lines at once",
            Self::MoveWhilePlacing => "A side with pieces in hand may move instead of placing",
            Self::Blocked => "The result for a side that cannot move",
            Self::QuietLimit => "Moves each, with no placement or capture, that draw the game",
            Self::EndgameLimit => "A second quiet limit, while either side has three pieces",
            Self::Repetition => "The occurrence of a position that draws the game",
            Self::DifferentMills => "Each line pays each side only once",
            Self::NoComeback => "The piece that broke a mill may not close it again",
            Self::NoSwing => "No swinging straight back between two mills",
        }
    }

    /// Refuses a number that is out of range.
    pub(crate) fn check(self, value: OptionValue) -> Result<(), RulesError> {
        match (self.values(), value) {
            (OptionValues::Number { min, max, zero_is_off }, OptionValue::Number(number))
                if !((min..=max).contains(&number) || zero_is_off && number == 0) =>
            {
                Err(RulesError::BadValue { option: self, value: Excerpt::of(number) })
            }
            _ => Ok(()),
        }
    }
}

impl Rules {
    /// The value of `option`.
    pub const fn get(self, option: RuleOption) -> OptionValue {
        use OptionValue::{Choice, Flag, Number};
        match option {
            RuleOption::Board => Choice(self.board.name()),
            RuleOption::Pieces => Number(self.pieces as u16),
            RuleOption::Flying => Flag(self.flying),
            RuleOption::Protection => Choice(self.protection.name()),
            RuleOption::MaxCaptures => Number(self.max_captures as u16),
            RuleOption::MoveWhilePlacing => Flag(self.move_while_placing),
            RuleOption::Blocked => Choice(self.blocked.name()),
            RuleOption::QuietLimit => Number(self.quiet_limit),
            RuleOption::EndgameLimit => Number(self.endgame_limit),
            RuleOption::Repetition => Number(self.repetition as u16),
            RuleOption::DifferentMills => Flag(self.different_mills),
            RuleOption::NoComeback => Flag(self.no_comeback),
            RuleOption::NoSwing => Flag(self.no_swing),
        }
    }
}

impl RulesBuilder {
    /// Sets `option` from the text of a value.
    pub fn set(self, option: RuleOption, value: &str) -> Result<Self, RulesError> {
        let value = text::trim(value);
        let bad_value = || RulesError::BadValue { option, value: Excerpt::of(value) };
        let builder = self.parse_into(option, value).ok_or_else(bad_value)?;
        option.check(builder.0.get(option))?;
        Ok(builder)
    }

    fn parse_into(self, option: RuleOption, value: &str) -> Option<Self> {
        let flag = || {
            let names = &["true", "false", "on", "off", "yes", "no"];
            text::find_name("flag", names, value).ok().map(|index| index % 2 == 0)
        };
        Some(match option {
            RuleOption::Board => self.board(value.parse().ok()?),
            RuleOption::Pieces => self.pieces(value.parse().ok()?),
            RuleOption::Flying => self.flying(flag()?),
            RuleOption::Protection => self.protection(value.parse().ok()?),
            RuleOption::MaxCaptures => self.max_captures(value.parse().ok()?),
            RuleOption::MoveWhilePlacing => self.move_while_placing(flag()?),
            RuleOption::Blocked => self.blocked(value.parse().ok()?),
            RuleOption::QuietLimit => self.quiet_limit(value.parse().ok()?),
            RuleOption::EndgameLimit => self.endgame_limit(value.parse().ok()?),
            RuleOption::Repetition => self.repetition(value.parse().ok()?),
            RuleOption::DifferentMills => self.different_mills(flag()?),
            RuleOption::NoComeback => self.no_comeback(flag()?),
            RuleOption::NoSwing => self.no_swing(flag()?),
        })
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OptionValue::Flag(flag) => flag.fmt(f),
            OptionValue::Number(number) => number.fmt(f),
            OptionValue::Choice(name) => name.fmt(f),
        }
    }
}

impl fmt::Display for OptionValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            OptionValues::Flag => f.write_str("true or false"),
            OptionValues::Number { min, max, zero_is_off: false } => write!(f, "{min} to {max}"),
            OptionValues::Number { min, max, .. } => write!(f, "{min} to {max}, or 0 for off"),
            OptionValues::Choice { names } => text::Alternatives(names).fmt(f),
        }
    }
}
