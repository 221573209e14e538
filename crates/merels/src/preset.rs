//! The named rule sets.

use crate::Rules;
use crate::named::named_enum;

named_enum! {
    /// A rule set with a name, for a settings screen. None of them is official.
    #[non_exhaustive]
    pub enum Preset as "preset" {
        /// [`Rules::STANDARD`]
        Standard = "standard",
        /// [`Rules::TABLETOP`]
        Tabletop = "tabletop",
        /// [`Rules::LASKER`]
        Lasker = "lasker",
        /// [`Rules::TWELVE`]
        Twelve = "twelve",
        /// [`Rules::MORABARABA`]
        Morabaraba = "morabaraba",
        /// [`Rules::SIX`]
        Six = "six",
        /// [`Rules::THREE`]
        Three = "three",
    }
}

impl Preset {
    /// Its rules.
    pub const fn rules(self) -> Rules {
        match self {
            Preset::Standard => Rules::STANDARD,
            Preset::Tabletop => Rules::TABLETOP,
            Preset::Lasker => Rules::LASKER,
            Preset::Twelve => Rules::TWELVE,
            Preset::Morabaraba => Rules::MORABARABA,
            Preset::Six => Rules::SIX,
            Preset::Three => Rules::THREE,
        }
    }

    /// A line about it, in English.
    pub const fn description(self) -> &'static str {
        match self {
            Preset::Standard => "Nine Men's Morris",
            Preset::Tabletop => "The kitchen-table game: no protection, and two lines take two",
            Preset::Lasker => "Lasker Morris: ten pieces, which may move before all are placed",
            Preset::Twelve => "Twelve Men's Morris, with diagonals",
            Preset::Morabaraba => "Morabaraba: twelve pieces, and no swinging straight back",
            Preset::Six => "Six Men's Morris, on two squares",
            Preset::Three => "Three Men's Morris: the first mill wins",
        }
    }
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Rules {
        preset.rules()
    }
}
