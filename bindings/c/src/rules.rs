//! Rule sets, which are text, and what a settings screen needs to build one.

use std::ffi::c_char;

use merels::{OptionValues, Preset, RuleOption, Rules};

use crate::ffi::{field, guard};
use crate::values::numbered;
use crate::{merels_board, merels_status};

/// What values an option takes.
pub type merels_option_kind = i32;

/// "true" or "false".
pub const MERELS_OPTION_FLAG: merels_option_kind = 0;
/// A whole number.
pub const MERELS_OPTION_NUMBER: merels_option_kind = 1;
/// One of a few names.
pub const MERELS_OPTION_CHOICE: merels_option_kind = 2;

/// A rule set with a name.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_preset {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// Its name, which is also the text of its rules.
    pub name: [c_char; 32],
    /// A line about it, in English.
    pub description: [c_char; 128],
}

/// One option of the rules.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_option {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// Its name.
    pub name: [c_char; 32],
    /// A line about it, in English.
    pub description: [c_char; 128],
    /// The text of its value in the standard game.
    pub default_value: [c_char; 32],
    /// What values it takes.
    pub kind: merels_option_kind,
    /// For a number, the least value, apart from a zero that means off.
    pub min: u32,
    /// For a number, the greatest value.
    pub max: u32,
    /// For a number, whether 0 is allowed too, and turns the rule off.
    pub zero_is_off: u32,
    /// For a choice, the names, with commas between them.
    pub choices: [c_char; 128],
}

/// How many presets there are.
#[unsafe(no_mangle)]
pub extern "C" fn merels_preset_count() -> u32 {
    Preset::ALL.len() as u32
}

/// How many options there are.
#[unsafe(no_mangle)]
pub extern "C" fn merels_option_count() -> u32 {
    RuleOption::ALL.len() as u32
}

/// Fills the caller's struct with the preset at an index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_preset_get(index: u32, out: *mut merels_preset) -> merels_status {
    guard(|| {
        let preset = numbered(Preset::ALL, index, "the index of a preset")?;
        sized_out!(out).set(|size| merels_preset {
            size,
            name: field(preset.name()),
            description: field(preset.description()),
        })
    })
}

/// Fills the caller's struct with the option at an index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_option_get(index: u32, out: *mut merels_option) -> merels_status {
    guard(|| {
        let option = numbered(RuleOption::ALL, index, "the index of an option")?;
        let (kind, [min, max, zero_is_off], choices) = match option.values() {
            OptionValues::Flag => (MERELS_OPTION_FLAG, [0; 3], String::new()),
            OptionValues::Number { min, max, zero_is_off } => {
                (MERELS_OPTION_NUMBER, [min.into(), max.into(), zero_is_off.into()], String::new())
            }
            OptionValues::Choice { names } => (MERELS_OPTION_CHOICE, [0; 3], names.join(",")),
        };
        sized_out!(out).set(|size| merels_option {
            size,
            name: field(option.name()),
            description: field(option.description()),
            default_value: field(&option.default_value().to_string()),
            kind,
            min,
            max,
            zero_is_off,
            choices: field(&choices),
        })
    })
}

/// Checks rules such as "tabletop,flying=false", and writes their shortest text into the
/// caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_rules_text(
    rules: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(text!(rules).parse::<Rules>()?))
}

/// Writes the value that some rules give the named option into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_rules_value(
    rules: *const c_char,
    option: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| {
        buffer!(buffer, capacity, length)
            .set_text(text!(rules).parse::<Rules>()?.get(text!(option).parse()?))
    })
}

/// The board of some rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_rules_board(
    rules: *const c_char,
    out: *mut merels_board,
) -> merels_status {
    guard(|| out!(out).set(text!(rules).parse::<Rules>()?.board() as merels_board))
}
