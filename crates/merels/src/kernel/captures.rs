//! What a placement or shift captures.

use super::{FEWEST_PIECES, Player, State};
use crate::{PlacingMill, Point, PointSet, Protection, Rules};

/// What is left to do in a turn whose placement or shift has been made.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Captures {
    /// How many the side to move has yet to make in this move.
    pub owed: u8,
    pub victims: Victims,
    /// Whether a third line has closed, whose capture is a later turn.
    pub has_third: bool,
    /// Whether the placement has left both hands empty.
    pub ends_placing: bool,
}

/// Which enemy pieces the next capture chooses from.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Victims {
    /// Any that is unprotected, for a mill.
    #[default]
    Exposed,
    /// Those on either side of this point, for an intervention.
    Flanking(Point),
    /// The second of an intervention's pair, whose protection was judged with the first's.
    Partner(Option<Point>),
}

impl State {
    /// The enemy pieces that the next step of this move may take. Capturing stops once the game
    /// is won.
    #[inline(always)]
    pub fn capturable(&self, rules: Rules) -> PointSet {
        match self.captures.victims {
            _ if self.captures.owed == 0 || self.them.total < FEWEST_PIECES => PointSet::EMPTY,
            Victims::Flanking(point) if rules.intervention() => self.flanking(rules, point),
            Victims::Partner(point) if rules.intervention() => point.into(),
            _ => self.them.unprotected(rules),
        }
    }

    /// Whether a placement or shift may leave a capture to make. It errs only towards yes.
    #[inline(always)]
    pub fn may_capture(&self, rules: Rules, from: PointSet, to: PointSet) -> bool {
        rules.intervention() || self.lines_earned(rules, from, to) > 0
    }

    /// The same for all steps at once, as the points where they arrive.
    #[inline(always)]
    pub fn may_capture_at(&self, rules: Rules) -> PointSet {
        let board = rules.board();
        if rules.intervention() { board.points() } else { board.shape().closers(self.us.pieces) }
    }

    /// How many pieces the lines that a placement or shift closes are worth.
    #[inline(always)]
    pub(super) fn lines_earned(&self, rules: Rules, from: PointSet, to: PointSet) -> u8 {
        let (board, pieces, to) = (rules.board(), self.us.pieces ^ (from | to), to.only());
        if !board.has_mill_at(pieces, to) {
            return 0;
        }
        let lines = match rules.different_mills() {
            true => self.memory(self.side).count_new(board.mills_at(pieces, to)),
            false if rules.max_captures() == 1 => return 1,
            false => board.count_mills_at(pieces, to),
        };
        lines.min(rules.max_captures())
    }

    /// Takes what `lines` or an intervention earn from the hand, and gives how many captures the
    /// move then has to make on the board. The piece has just arrived on `to`.
    #[inline(always)]
    pub(super) fn claim(&mut self, rules: Rules, is_placed: bool, to: Point, lines: u8) -> u8 {
        if !rules.is_regional() {
            return lines;
        }
        let earned = match rules.placing_mill() {
            _ if rules.intervention() && !self.flanking(rules, to).is_empty() => {
                self.captures.victims = Victims::Flanking(to);
                2
            }
            PlacingMill::Hand if is_placed => lines - self.them.pay_from_hand(lines),
            PlacingMill::Count if is_placed => 0,
            _ => lines,
        };
        self.captures.has_third = earned > 2;
        self.captures.ends_placing = is_placed && !self.is_placing();
        earned.min(2)
    }

    #[inline(always)]
    pub fn capture(&mut self, rules: Rules, piece: PointSet) {
        if rules.intervention() {
            self.captures.victims = match self.captures.victims {
                Victims::Flanking(point) => {
                    let pair = rules.board().flanks(point).find(|&pair| piece.is_subset(pair));
                    let partner = (pair.unwrap_or_default() - piece) & self.flanking(rules, point);
                    Victims::Partner(partner.first())
                }
                victims => victims,
            };
        }
        self.take(rules, piece);
        self.owe(rules, self.captures.owed.min(rules.most_captures_in_a_move()) - 1);
    }

    /// Takes a piece from the side that is not to move.
    #[inline(always)]
    pub(super) fn take(&mut self, rules: Rules, piece: PointSet) {
        self.forget_piece(rules, piece);
        self.them.pieces ^= piece;
        self.them.total -= 1;
        self.quiet_turns = 0;
        if rules.placing_mill() == PlacingMill::Mark && self.is_placing() {
            self.marks |= piece;
        }
    }

    /// Leaves the mover `captures` to make, or ends the move if there is nothing to take.
    #[inline(always)]
    pub(super) fn owe(&mut self, rules: Rules, captures: u8) {
        self.captures.owed = captures;
        if self.capturable(rules).is_empty() {
            self.end_move(rules);
        }
    }

    /// The unprotected ones of the enemy pairs that `point` is between.
    #[inline(always)]
    fn flanking(&self, rules: Rules, point: Point) -> PointSet {
        let pairs = rules.board().flanks(point).filter(|pair| pair.is_subset(self.them.pieces));
        match pairs.fold(PointSet::EMPTY, |all, pair| all | pair) {
            PointSet::EMPTY => PointSet::EMPTY,
            pieces => pieces & self.them.unprotected(rules),
        }
    }
}

impl Player {
    /// Its pieces that a mill could take.
    #[inline(always)]
    pub fn unprotected(&self, rules: Rules) -> PointSet {
        if rules.protection() == Protection::None {
            return self.pieces;
        }
        let loose = self.pieces - rules.board().shape().closers(self.pieces);
        let all_exposed = loose.is_empty() & (rules.protection() == Protection::UnlessAll);
        if all_exposed { self.pieces } else { loose }
    }

    /// The same, but none once it has lost.
    #[inline(always)]
    pub(super) fn exposed(&self, rules: Rules) -> PointSet {
        if self.total < FEWEST_PIECES { PointSet::EMPTY } else { self.unprotected(rules) }
    }

    /// Gives up as many as it can of `pieces` from its hand, stopping once it has lost.
    #[inline]
    fn pay_from_hand(&mut self, pieces: u8) -> u8 {
        let paid = pieces.min(self.hand).min(self.total + 1 - FEWEST_PIECES);
        (self.hand, self.total) = (self.hand - paid, self.total - paid);
        paid
    }
}
