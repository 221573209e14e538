//! The values of options as data, so that a settings screen or a parser can walk through them.

use core::fmt;

use crate::syntax::{self, Excerpt};
use crate::{RuleOption, Rules, RulesBuilder, RulesError};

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

impl Rules {
    /// The value of `option`.
    pub const fn get(self, option: RuleOption) -> OptionValue {
        self.to_builder().get(option)
    }
}

impl RuleOption {
    /// Its value in the standard game.
    pub const fn default_value(self) -> OptionValue {
        Rules::STANDARD.get(self)
    }

    /// Its bits in a rule set, which follow those of the option before it.
    pub(crate) const fn mask(self) -> u64 {
        let greatest = match self.values() {
            OptionValues::Flag => 1,
            OptionValues::Number { max, .. } => max as u64,
            OptionValues::Choice { names } => names.len() as u64 - 1,
        };
        let shift =
            if self as u8 == 0 { 0 } else { Self::ALL[self as usize - 1].mask().ilog2() + 1 };
        assert!(shift < greatest.leading_zeros(), "the options have outgrown a word");
        u64::MAX >> greatest.leading_zeros() << shift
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

impl RulesBuilder {
    /// Sets `option` from the text of a value.
    ///
    /// # Errors
    /// If the option cannot take that value.
    pub fn set(self, option: RuleOption, value: &str) -> Result<Self, RulesError> {
        let value = syntax::trim(value);
        let flag = syntax::find_name("flag", &["true", "false", "on", "off", "yes", "no"], value);
        let plain = match (option.values(), flag) {
            (OptionValues::Flag, Ok(index)) => ["true", "false"][index % 2],
            _ => value,
        };
        let bad_value = || RulesError::BadValue { option, value: Excerpt::of(value) };
        let builder = self.parse_into(option, plain).ok_or_else(bad_value)?;
        option.check(builder.get(option))?;
        Ok(builder)
    }
}

impl Default for RulesBuilder {
    fn default() -> RulesBuilder {
        Rules::STANDARD.to_builder()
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
            OptionValues::Choice { names } => syntax::Alternatives(names).fmt(f),
        }
    }
}
