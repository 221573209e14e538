//! How games get in and out of lanes.

use core::hint::black_box;

use super::layout::LANES;
use super::steps::{Lane, LaneRules, ONE_IN_HAND, ONE_IN_TOTAL, PIECES, hand, total, when};
use crate::kernel::{Captures, Player, State, Swing};
use crate::{BySide, ForcedTurns, Move, Outcome, PointSet, Position, Reason, Side, Turn};

pub use super::steps::Block;

/// Some lanes of a block, as bits. It gives their numbers, from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LaneSet(pub u32);

impl LaneSet {
    /// Whether it has `lane`.
    #[inline(always)]
    pub fn contains(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    /// Adds or removes `lane`.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, is_in: bool) {
        self.0 = self.0 & !(1 << lane) | u32::from(is_in) << lane;
    }

    /// The lanes that pass `test`.
    #[inline(always)]
    pub fn such_that(test: impl Fn(usize) -> bool) -> LaneSet {
        let mut passes = [0; LANES];
        for (lane, passes) in passes.iter_mut().enumerate() {
            *passes = when(test(lane));
        }
        // Seen through, the tests would be taken out of their vector one by one.
        let bits = black_box(&passes).iter().enumerate().map(|(lane, passes)| passes & 1 << lane);
        LaneSet(bits.fold(0, |all, bit| all | bit))
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % LANES);
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}

pub(super) fn pack(player: Player) -> u32 {
    player.pieces.0 + ONE_IN_HAND * u32::from(player.hand) + ONE_IN_TOTAL * u32::from(player.total)
}

#[inline(always)]
fn unpack(player: u32) -> Player {
    let (hand, total) = (hand(player) as u8, total(player));
    Player { pieces: PointSet(player & PIECES), hand, total, swing: Swing::NONE }
}

impl Lane {
    /// The pieces of the side to move, and those of the other.
    #[inline(always)]
    pub fn pieces(self) -> [PointSet; 2] {
        [PointSet(self.us & PIECES), PointSet(self.them & PIECES)]
    }

    /// The hand of the side to move, and that of the other.
    #[inline(always)]
    pub fn hands(self) -> [u8; 2] {
        [hand(self.us) as u8, hand(self.them) as u8]
    }
}

impl LaneRules {
    /// The lane for `turn`, which is under these rules.
    pub fn lane(&self, turn: &Turn) -> Lane {
        debug_assert_eq!(turn.position.rules, self.rules);
        let (before, now) = (turn.position.state, turn.state());
        Lane {
            us: pack(now.us),
            them: pack(now.them),
            us_before: pack(before.us),
            them_before: pack(before.them),
            side: now.side as u32,
            quiet_turns: before.quiet_turns.into(),
            owed: now.captures.owed.into(),
            capturable: now.capturable(self.rules).0,
            turns: 0,
        }
    }

    /// How the game in `lane` has ended, given whether its position has been repeated too often.
    #[inline(always)]
    pub fn outcome(&self, lane: Lane, is_repeated: bool) -> Option<Outcome> {
        let on_the_board = self.turn(lane).position.outcome();
        on_the_board.or(is_repeated.then_some(Outcome::draw(Reason::Repetition)))
    }

    /// The turn that `lane` is in.
    #[inline(always)]
    pub fn turn(&self, lane: Lane) -> Turn {
        let state = State {
            us: unpack(lane.us_before),
            them: unpack(lane.them_before),
            side: Side::nth(lane.side as usize),
            captures: Captures::default(),
            quiet_turns: lane.quiet_turns as u16,
            marks: PointSet::EMPTY,
            forced: ForcedTurns::NONE,
            lines: BySide::default(),
        };
        let partial = (lane.capturable != 0).then(|| {
            let (before, [us, them]) = (state.us.pieces, lane.pieces());
            Move::from_sets(before - us, us - before, state.them.pieces - them)
        });
        Turn { position: Position { state, rules: self.rules }, partial }
    }
}
