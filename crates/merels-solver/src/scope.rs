//! Which rules can be solved, and the sectors that they have.

use std::fmt;

use merels::{Move, OptionValue, PointSet, Position, RuleOption, Rules, Setup, Side};

use crate::error::{Error, Result};

/// A side with fewer has lost, so no table has fewer.
pub const FEWEST: u8 = 3;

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

/// The positions of the moving phase that have the same numbers of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sector {
    /// The pieces of the side to move.
    pub mover: u8,
    /// Those of the other side.
    pub opponent: u8,
}

impl Sector {
    /// One more than the greatest number of pieces.
    pub(crate) const SIDE: usize = 13;

    /// All with up to `most` pieces a side, each after those that a capture leads to.
    pub(crate) fn all(most: u8) -> Vec<Sector> {
        let counts = || FEWEST..=most;
        let mut all: Vec<_> = counts()
            .flat_map(|mover| counts().map(move |opponent| Sector { mover, opponent }))
            .collect();
        all.sort_by_key(|it| (it.mover + it.opponent, it.mover.min(it.opponent)));
        all
    }

    #[inline]
    pub(crate) fn of(position: &Position) -> Sector {
        let side = position.side_to_move();
        Sector { mover: position.total(side), opponent: position.total(!side) }
    }

    /// Where a quiet move leads.
    pub(crate) fn swapped(self) -> Sector {
        Sector { mover: self.opponent, opponent: self.mover }
    }

    #[inline]
    pub(crate) fn slot(self) -> usize {
        usize::from(self.mover) * Sector::SIDE + usize::from(self.opponent)
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} pieces against {}", self.mover, self.opponent)
    }
}

#[inline(always)]
pub fn points(bits: u32) -> PointSet {
    PointSet::from_bits(bits).unwrap_or_default()
}

/// The position with empty hands in which White has `mover`, and is to move.
pub fn arrange(rules: Rules, mover: u32, opponent: u32) -> Position {
    let mut setup = Setup::empty();
    (setup.pieces[Side::White], setup.pieces[Side::Black]) = (points(mover), points(opponent));
    setup.to_position(rules).expect("the sets are those of a sector of these rules")
}

pub fn successors(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().filter_map(|mv| Some((mv, position.after(mv).ok()?)))
}
