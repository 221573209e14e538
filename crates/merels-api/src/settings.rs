//! The library's constants, for a settings screen.

use merels::{OptionValue, OptionValues, Preset, RatingSystem, RuleOption, Title};
use serde::Serialize;

/// A rule set with a name.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PresetInfo {
    /// Its name, which is also the text of its rules.
    pub name: &'static str,
    /// A line about it, in English.
    pub description: &'static str,
}

/// One option of the rules.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OptionInfo {
    /// Its name.
    pub name: &'static str,
    /// A line about it, in English.
    pub description: &'static str,
    /// Its value in the standard game: a flag, a number or a name.
    #[cfg_attr(feature = "schema", schemars(with = "serde_json::Value"))]
    pub default: OptionValue,
    /// What it can take, by `kind`: a "flag"; a "number" from `min` to `max`, or 0 if
    /// `zero_is_off`; or a "choice" of `names`.
    #[cfg_attr(feature = "schema", schemars(with = "serde_json::Value"))]
    pub values: OptionValues,
}

/// What a host can choose from.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Settings {
    /// The rule sets that have names.
    pub presets: Vec<PresetInfo>,
    /// The options of the rules.
    pub options: Vec<OptionInfo>,
    /// The title that a call is about unless it names another.
    pub mill: Title,
    /// The rating system that a call uses unless it names another.
    pub glicko2: RatingSystem,
    /// Elo with its usual K.
    pub elo: RatingSystem,
    /// The English sentence of each reason.
    pub reasons: merels_coach::Words,
}

impl Default for Settings {
    fn default() -> Settings {
        let preset = |it: &Preset| PresetInfo { name: it.name(), description: it.description() };
        let option = |it: &RuleOption| OptionInfo {
            name: it.name(),
            description: it.description(),
            default: it.default_value(),
            values: it.values(),
        };
        Settings {
            presets: Preset::ALL.iter().map(preset).collect(),
            options: RuleOption::ALL.iter().map(option).collect(),
            mill: Title::mill(),
            glicko2: RatingSystem::GLICKO2,
            elo: RatingSystem::ELO,
            reasons: Default::default(),
        }
    }
}
