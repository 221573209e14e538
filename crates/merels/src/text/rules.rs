//! The text of a rule set: a preset, then overrides.

use core::fmt;
use core::str::FromStr;

use crate::syntax::{Excerpt, debug_as_text, serde_as_text, trim};
use crate::{Error, Preset, RuleOption, Rules, SyntaxError};

impl FromStr for Rules {
    type Err = Error;

    /// Reads `tabletop,flying=false`. Without a preset, the overrides apply to the standard.
    fn from_str(text: &str) -> Result<Rules, Error> {
        let mut parts = text.split(',').map(trim).filter(|part| !part.is_empty()).peekable();
        parts.peek().ok_or(SyntaxError::Missing("the name of a preset, such as standard"))?;
        if text.contains('/') {
            let expected = "rules such as standard, with the position given separately";
            return Err(SyntaxError::Unexpected { expected, text: Excerpt::of(text) }.into());
        }
        let preset = parts.next_if(|part| !part.contains('=')).map(str::parse).transpose()?;
        let mut builder = preset.unwrap_or(Preset::Standard).rules().to_builder();
        for part in parts {
            let (option, value) = part.split_once('=').ok_or_else(|| SyntaxError::Unexpected {
                expected: "an option and its value, such as flying=false",
                text: Excerpt::of(part),
            })?;
            builder = builder.set(option.parse()?, value)?;
        }
        Ok(builder.build()?)
    }
}

impl fmt::Display for Rules {
    /// Writes the preset that needs the fewest overrides, and those overrides. A regional game
    /// is named only if it needs none, or a house rule would make the standard game El Filja.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let overrides = |preset: Preset| {
            let differs =
                move |&&option: &&RuleOption| self.get(option) != preset.rules().get(option);
            RuleOption::ALL.iter().filter(differs)
        };
        let fits = |preset: &Preset| !preset.is_regional() || preset.rules() == *self;
        let nearest =
            Preset::ALL.iter().copied().filter(fits).min_by_key(|&it| overrides(it).count());
        let preset = nearest.unwrap_or(Preset::Standard);
        write!(f, "{preset}")?;
        overrides(preset).try_for_each(|&option| write!(f, ",{option}={}", self.get(option)))
    }
}

debug_as_text!(Rules);
serde_as_text!(Rules, "rule set");
