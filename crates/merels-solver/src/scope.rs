//! Which rules can be solved.

use merels::{OptionValue, Position, RuleOption, Rules};

use crate::error::{Error, Result};

/// The options that decide what is in a table.
const DECISIVE: [RuleOption; 6] = [
    RuleOption::Board,
    RuleOption::Flying,
    RuleOption::Protection,
    RuleOption::MaxCaptures,
    RuleOption::Blocked,
    RuleOption::QuietLimit,
];

/// The options that tables serve whatever their value.
const HARMLESS: [RuleOption; 2] = [RuleOption::Pieces, RuleOption::Repetition];

/// Whether the backward moves know this value of a decisive option. The values are listed, so that
/// a new one is refused rather than solved as an old one.
fn takes(option: RuleOption, value: OptionValue) -> bool {
    use OptionValue::{Choice, Number};
    matches!(
        (option, value),
        (RuleOption::Board, Choice("nine" | "twelve" | "six" | "three"))
            | (RuleOption::Protection, Choice("unless_all" | "none" | "always"))
            | (RuleOption::MaxCaptures, Number(1 | 2))
            | (RuleOption::Blocked, Choice("loss" | "draw"))
            | (RuleOption::Flying | RuleOption::QuietLimit, _)
    )
}

pub fn check_supported(rules: Rules) -> Result<()> {
    RuleOption::ALL.iter().try_for_each(|&option| match rules.get(option) {
        value if value == option.default_value() || takes(option, value) => Ok(()),
        _ if HARMLESS.contains(&option) => Ok(()),
        value if DECISIVE.contains(&option) => Err(Error::UnsupportedValue { option, value }),
        _ => Err(Error::Unsupported(option)),
    })
}

/// Whether tables built for `tables` are true under `asked`.
pub fn check_serves(tables: Rules, asked: Rules) -> Result<()> {
    let differs = |&option: &RuleOption| {
        !HARMLESS.contains(&option) && tables.get(option) != asked.get(option)
    };
    if tables != asked && RuleOption::ALL.iter().any(differs) {
        return Err(Error::OtherRules { tables, asked });
    }
    Ok(())
}

/// The decisive options in full, as each file is marked.
pub fn mark(rules: Rules) -> String {
    DECISIVE.map(|option| format!("{option}={}", rules.get(option))).join(",")
}

/// How many quiet turns draw a game.
pub fn quiet_turns(rules: Rules) -> Option<u16> {
    Position::new(rules).turns_until_draw()
}
