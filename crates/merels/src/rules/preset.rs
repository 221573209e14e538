//! The named rule sets.

use crate::named::named_enum;
use crate::{Blocked, Board, Protection, Rules};

/// Makes [`Preset`] from a list of names, constants and descriptions.
macro_rules! presets {
    ($($preset:ident $name:literal $rules:ident $description:literal,)+) => {
        named_enum! {
            /// A rule set with a name, for a settings screen. None of them is official.
            #[non_exhaustive]
            pub enum Preset as "preset" {
                $(#[doc = concat!("[`Rules::", stringify!($rules), "`]")] $preset = $name,)+
            }
        }

        impl Preset {
            /// Its rules.
            pub const fn rules(self) -> Rules {
                [$(Rules::$rules),+][self as usize]
            }

            /// A line about it, in English.
            pub const fn description(self) -> &'static str {
                [$($description),+][self as usize]
            }
        }
    };
}

presets! {
    Standard "standard" STANDARD "Nine Men's Morris",
    Tabletop "tabletop" TABLETOP "The kitchen-table game: no protection, and two lines take two",
    Lasker "lasker" LASKER "Lasker Morris: ten pieces, which may move before all are placed",
    Twelve "twelve" TWELVE "Twelve Men's Morris, with diagonals",
    Morabaraba "morabaraba" MORABARABA "Morabaraba: twelve pieces, and no swinging straight back",
    Six "six" SIX "Six Men's Morris, on two squares",
    Three "three" THREE "Three Men's Morris: the first mill wins",
}

impl Rules {
    /// The common kitchen-table game: no protection, two captures for two lines, and a
    /// blockade or a third repetition draws.
    pub const TABLETOP: Rules = Rules::STANDARD
        .to_builder()
        .protection(Protection::None)
        .max_captures(2)
        .blocked(Blocked::Draw)
        .repetition(3)
        .pack();

    /// Lasker Morris: ten pieces, which may move before all are placed.
    pub const LASKER: Rules =
        Rules::STANDARD.to_builder().pieces(10).move_while_placing(true).repetition(3).pack();

    /// Twelve Men's Morris, on the board with diagonals.
    pub const TWELVE: Rules =
        Rules::STANDARD.to_builder().board(Board::Twelve).pieces(12).repetition(3).pack();

    /// Morabaraba: twelve pieces, no swinging straight back, and a short endgame.
    pub const MORABARABA: Rules =
        Rules::TWELVE.to_builder().no_swing(true).endgame_limit(10).pack();

    /// Six Men's Morris.
    pub const SIX: Rules =
        Rules::STANDARD.to_builder().board(Board::Six).pieces(6).flying(false).repetition(3).pack();

    /// Three Men's Morris, where the first mill wins.
    pub const THREE: Rules = Rules::SIX.to_builder().board(Board::Three).pieces(3).pack();
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Rules {
        preset.rules()
    }
}
