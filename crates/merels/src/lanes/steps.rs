//! The steps, stated a second time without branches. Tests hold them to the kernel.
//!
//! Only whether a game goes on is decided here. How it has ended is the kernel's to say.

use core::hint::select_unpredictable as select;

use super::layout::in_lanes;
use crate::board::Shape;
use crate::kernel::FEWEST_PIECES;
use crate::speed::mask;
use crate::{PointSet, Protection, RuleOption::*, Rules};

/// A player is one word: its pieces, then its hand, then its total.
pub(super) const PIECES: u32 = ONE_IN_HAND - 1;
pub(super) const ONE_IN_HAND: u32 = 1 << 24;
pub(super) const ONE_IN_TOTAL: u32 = 1 << 28;

/// With a repetition rule, each game keeps as many positions as its quiet limit allows.
const LONGEST_LIMIT_WITH_HISTORY: u16 = 100;

in_lanes! {
    /// A game between two steps.
    pub struct Lane, in Block {
        /// The player to move.
        us,
        /// The other player.
        them,
        /// The player to move, as this turn began.
        us_before,
        /// The other player, as this turn began.
        them_before,
        /// 0 if White is to move, and 1 if Black is.
        side,
        /// The quiet count as this turn began.
        quiet_turns,
        /// How many captures this move has yet to make.
        owed,
        /// The pieces that the next of those may take.
        capturable,
        /// How many whole moves have been played.
        turns,
    }
}

in_lanes! {
    /// A step, as sets of one point. With both empty, the game stays as it is.
    pub struct LaneStep, in LaneSteps {
        /// Where a shift starts.
        from,
        /// Where a piece lands, or is captured.
        to,
    }
}

/// The steps that may come next.
#[derive(Clone, Copy, Debug)]
pub struct LegalSteps {
    /// Where a piece may be placed, or captured.
    pub points: PointSet,
    /// The pieces that may go along an edge to any of `empty`.
    pub sliders: PointSet,
    /// The pieces that may go to any of `empty`.
    pub flyers: PointSet,
    /// The points without a piece.
    pub empty: PointSet,
    /// The slides along edges round the squares.
    pub(super) round: u32,
    /// The slides along edges between them.
    pub(super) inwards: u32,
}

/// A rule set that lanes serve. Its flags are words of ones or of zeros.
#[derive(Clone, Copy)]
pub struct LaneRules {
    pub(super) rules: Rules,
    shape: Shape,
    spokes: u32,
    flying: u32,
    move_while_placing: u32,
    mills_protect: u32,
    unless_all: u32,
    two_captures: u32,
    pub(super) last_quiet_turn: u32,
    pub(super) last_in_endgame: u32,
}

/// All ones if `condition` holds.
#[inline(always)]
pub fn when(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

#[inline(always)]
pub(super) fn hand(player: u32) -> u32 {
    player % ONE_IN_TOTAL / ONE_IN_HAND
}

#[inline(always)]
pub(super) fn total(player: u32) -> u8 {
    (player / ONE_IN_TOTAL) as u8
}

impl LaneRules {
    /// `rules`, if they differ from the standard only in what is stated here.
    pub fn of(rules: Rules) -> Option<LaneRules> {
        const STATED: u64 = mask(&[Board, Pieces, Flying, Protection, MaxCaptures, Blocked])
            | mask(&[MoveWhilePlacing, QuietLimit, EndgameLimit, Repetition]);
        let shape = rules.board().shape();
        let is_stated = (rules.0 ^ Rules::STANDARD.0) & !STATED == 0 && !shape.has_centre();
        let history_fits = rules.repetition() == 0
            || (1..=LONGEST_LIMIT_WITH_HISTORY).contains(&rules.quiet_limit());
        (is_stated && history_fits).then(|| LaneRules {
            rules,
            shape,
            spokes: shape.edges.halves().1,
            flying: when(rules.flying()),
            move_while_placing: when(rules.move_while_placing()),
            mills_protect: when(rules.protection() != Protection::None),
            unless_all: when(rules.protection() == Protection::UnlessAll),
            two_captures: when(rules.max_captures() == 2),
            last_quiet_turn: rules.last_quiet_turn(false).into(),
            last_in_endgame: rules.last_quiet_turn(true).into(),
        })
    }

    /// The rule set itself.
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The board, in a way that shows the optimiser that it has no centre.
    #[inline(always)]
    fn shape(&self) -> Shape {
        let mut shape = self.shape;
        shape.points.0 &= PIECES;
        shape
    }

    /// The steps that may come next: none once the game is over.
    #[inline(always)]
    pub fn legal_steps(&self, lane: Lane) -> LegalSteps {
        let (Lane { us, them, .. }, shape) = (lane, self.shape());
        let empty = shape.points.0 & !(us | them);
        let is_endgame = (total(us) == FEWEST_PIECES) | (total(them) == FEWEST_PIECES);
        let last_quiet_turn = select(is_endgame, self.last_in_endgame, self.last_quiet_turn);
        let begins = when(lane.capturable == 0)
            & when(total(us) >= FEWEST_PIECES)
            & when(lane.quiet_turns as i32 <= last_quiet_turn as i32);

        let places = when(hand(us) > 0);
        let movers = us & PIECES & begins & (!places | self.move_while_placing);
        let flyers = movers & self.flying & when(total(us) == FEWEST_PIECES);
        let [points, sliders, flyers, empty] =
            [lane.capturable | empty & begins & places, movers ^ flyers, flyers, empty]
                .map(PointSet);
        let (round, inwards) = shape.crossings(sliders, empty);
        LegalSteps { points, sliders, flyers, empty, round, inwards: inwards & self.spokes }
    }

    /// Whether `step` may come next.
    #[inline(always)]
    pub fn allows(&self, lane: Lane, LaneStep { from, to }: LaneStep) -> bool {
        let LegalSteps { points, sliders, flyers, empty, .. } = self.legal_steps(lane);
        let reach = self.shape().adjacent(PointSet(from & sliders.0)).0;
        to & select(from == 0, points.0, empty.0 & (reach | when(from & flyers.0 != 0))) != 0
    }

    /// Whether any step may come next.
    #[inline(always)]
    pub fn goes_on(&self, lane: Lane) -> bool {
        let LegalSteps { points, flyers, empty, round, inwards, .. } = self.legal_steps(lane);
        points.0 | round | inwards | flyers.0 & when(!empty.is_empty()) != 0
    }

    /// The game after a legal step. The other side is to move once nothing more is owed.
    #[inline(always)]
    pub fn after(&self, lane: Lane, step: LaneStep) -> Lane {
        let (shape, taken) = (self.shape(), step.to & lane.capturable);
        let (from, to, takes) = (step.from, step.to ^ taken, when(taken != 0));
        let us = (lane.us ^ from ^ to) - (ONE_IN_HAND & when(to != 0) & when(from == 0));
        let them = (lane.them ^ taken) - (ONE_IN_TOTAL & takes);

        let (ours, theirs) = (PointSet(us & PIECES), them & PIECES);
        let earned = u32::from(to & shape.closers(ours).0 != 0)
            + u32::from(to & shape.double_closers(ours).0 & self.two_captures != 0);
        let owed = lane.owed + earned - (1 & takes);
        let loose = theirs & !(shape.closers(PointSet(theirs)).0 & self.mills_protect);
        let unprotected = loose | theirs & self.unless_all & when(loose == 0);
        let capturable = unprotected & when(owed > 0) & when(total(them) >= FEWEST_PIECES);

        let ends = (step.to != 0) & (capturable == 0);
        let quiet_turns = (lane.quiet_turns + 1).min(u16::MAX.into()) & when(from != 0);
        Lane {
            us: select(ends, them, us),
            them: select(ends, us, them),
            us_before: select(ends, them, lane.us_before),
            them_before: select(ends, us, lane.them_before),
            side: lane.side ^ u32::from(ends),
            quiet_turns: select(ends, quiet_turns, lane.quiet_turns),
            owed: owed & when(capturable != 0),
            capturable,
            turns: lane.turns.saturating_add(ends.into()),
        }
    }
}

impl core::fmt::Debug for LaneRules {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.rules.fmt(f)
    }
}
