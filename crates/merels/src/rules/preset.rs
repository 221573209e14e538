//! The named rule sets.

use crate::syntax::named_enum;
use crate::{Blocked, Board, BoardFull, PlacingMill, Protection, Rules, RulesBuilder};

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
    OneTime "one_time" ONE_TIME "Russian Mill: each line captures only once",
    ChengSanQi "cheng_san_qi" CHENG_SAN_QI "Cheng San Qi: a point stays marked while placing goes on",
    ElFilja "el_filja" EL_FILJA "El Filja: mills are counted once the board is full",
    Dooz "dooz" DOOZ "Dooz: a placed mill takes from the hand",
    Nerenchi "nerenchi" NERENCHI "Nerenchi: the last to place is the first to move",
    MulMulan "mul_mulan" MUL_MULAN "Mul-Mulan: stepping between two pieces takes both",
    ChamGonu "cham_gonu" CHAM_GONU "Cham Gonu: twelve pieces, with marks and no flying",
    ZhiQi "zhi_qi" ZHI_QI "Zhi Qi: Cham Gonu, where both sides thin a full board",
    DaSanQi "da_san_qi" DA_SAN_QI "Da San Qi: Cham Gonu, where every line takes a piece",
}

impl Preset {
    /// Whether it is the game of one region, rather than a base for house rules.
    pub const fn is_regional(self) -> bool {
        self as u8 >= Preset::OneTime as u8
    }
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

    /// Russian Mill, where each line captures only once.
    pub const ONE_TIME: Rules = Rules::STANDARD
        .to_builder()
        .different_mills(true)
        .protection(Protection::None)
        .repetition(3)
        .pack();

    /// Cheng San Qi, where a capture marks its point until placing ends.
    pub const CHENG_SAN_QI: Rules = Rules::STANDARD
        .to_builder()
        .placing_mill(PlacingMill::Mark)
        .flying(false)
        .repetition(3)
        .pack();

    /// El Filja, where twelve pieces each fill the board before the mills are counted.
    pub const EL_FILJA: Rules = Rules::CHENG_SAN_QI
        .to_builder()
        .pieces(12)
        .placing_mill(PlacingMill::Count)
        .protection(Protection::None)
        .pack();

    /// Dooz, where a placed mill takes from the hand.
    pub const DOOZ: Rules =
        OPEN_TWELVE.placing_mill(PlacingMill::Hand).board_full(BoardFull::Remove).pack();

    /// Nerenchi, where the last to place is the first to move.
    pub const NERENCHI: Rules =
        OPEN_TWELVE.last_placer_starts(true).board_full(BoardFull::Loss).pack();

    /// Mul-Mulan, where stepping between two enemy pieces takes both.
    pub const MUL_MULAN: Rules = OPEN_TWELVE.pieces(9).flying(false).intervention(true).pack();

    /// Cham Gonu: twelve pieces, with marks and no flying.
    pub const CHAM_GONU: Rules = OPEN_TWELVE
        .placing_mill(PlacingMill::Mark)
        .flying(false)
        .board_full(BoardFull::Loss)
        .pack();

    /// Zhi Qi: Cham Gonu, where each side removes a piece from a full board.
    pub const ZHI_QI: Rules =
        Rules::CHAM_GONU.to_builder().board_full(BoardFull::BothRemove).pack();

    /// Da San Qi: Cham Gonu, where every line takes a piece and the last to place moves first.
    pub const DA_SAN_QI: Rules =
        Rules::CHAM_GONU.to_builder().last_placer_starts(true).max_captures(3).pack();
}

/// Twelve Men's Morris without protection, from which most regional games differ little.
const OPEN_TWELVE: RulesBuilder = Rules::TWELVE.to_builder().protection(Protection::None);

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Rules {
        preset.rules()
    }
}
