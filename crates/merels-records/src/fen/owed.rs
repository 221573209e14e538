//! A FEN's counts of captures, which may be removals that are due or a move that is half made.

use merels::{
    BoardFull, ForcedTurn, ForcedTurns, Point, PointSet, Position, RemovalCause, Rules, Step, Turn,
};

use super::fields::{Fields, Owed};

impl Owed {
    /// What a FEN says of `position`.
    pub fn of(position: &Position) -> Owed {
        let Some(cause) = position.removal_due() else { return Owed::NOTHING };
        let (turns, sign) =
            (position.forced_turns(), if cause == RemovalCause::NoMills { -1 } else { 1 });
        let (mover, other) = turns.count_removals();
        let then_moves = turns.last() == Some(ForcedTurn::Pass);
        Owed { mover: sign * mover as i8, other: sign * other as i8, then_moves }
    }

    /// The mover's removals and then the other side's, with a pass between two by one side.
    fn turns(self, cause: RemovalCause) -> Option<ForcedTurns> {
        let run = |count: i8| {
            let pairs = [ForcedTurn::Pass, ForcedTurn::Removal(cause)];
            std::iter::repeat_n(pairs, count.unsigned_abs().into()).flatten().skip(1)
        };
        run(self.mover).chain(run(self.other)).try_fold(ForcedTurns::NONE, ForcedTurns::then)
    }
}

impl Fields {
    /// The position in which just these removals are due, if the rules have one. A third line's is
    /// not among them, since a FEN does not tell it from a capture.
    pub fn with_removals(&self, rules: Rules) -> Option<Position> {
        let Fields { setup, owed, is_placing: false, .. } = *self else { return None };
        let position = |forced_turns| {
            let mut setup = setup;
            setup.forced_turns = forced_turns;
            setup.to_position(rules).ok()
        };
        let plain = position(ForcedTurns::NONE)?;
        let has_placed = setup.hands == Default::default();
        let is_half_thinned = plain.empty_points().len() == 1 && (owed.mover, owed.other) == (1, 0);
        let left = [
            (RemovalCause::CountedMills, has_placed),
            (RemovalCause::NoMills, has_placed && owed.mover == -1 && owed.other >= -1),
            (
                RemovalCause::BoardFull,
                is_half_thinned && rules.board_full() == BoardFull::BothRemove,
            ),
        ];
        let left = left.into_iter().filter(|it| it.1).filter_map(|it| position(owed.turns(it.0)?));
        // Counted mills are paid for before a full board is thinned.
        left.chain([plain]).find(|position| Owed::of(position) == owed)
    }

    /// A turn that has these pieces, and these captures left to make.
    pub fn with_captures(&self, rules: Rules) -> Option<Turn> {
        let Fields { setup, owed: Owed { mover: pending, other: 0, then_moves: false }, .. } =
            *self
        else {
            return None;
        };
        let (mover, board) = (setup.side_to_move, rules.board());
        let turn_after = |from: Option<Point>, to: Point, taken: Option<Point>| {
            let mut before = setup;
            before.pieces[mover] ^= PointSet::from(from) | to.into();
            before.pieces[!mover] |= taken.into();
            before.marks = setup.marks - taken.into();
            before.hands[mover] = before.hands[mover].checked_add(from.is_none().into())?;
            before.quiet_turns = 0;
            let mut turn = Turn::new(before.to_position(rules).ok()?);
            turn.play(from.map_or(Step::Place(to), |from| Step::Shift(from, to))).ok()?;
            if let Some(point) = taken.filter(|_| turn.partial_move().is_some()) {
                turn.play(Step::Capture(point)).ok()?;
            }
            let is_alike = turn.partial_move().is_some()
                && turn.hand(!mover) == setup.hands[!mover]
                && turn.marks().is_subset(setup.marks)
                && !turn.is_intervention();
            let left = turn.captures_pending() + turn.removals_owed(mover);
            (is_alike && left as i8 == pending).then_some(turn)
        };
        // Under regional rules the last placement brings more than a shift does.
        let may_be = |from: &Option<Point>| {
            let is_open = !rules.is_regional() || rules.move_while_placing() && self.is_placing;
            is_open || from.is_none() == self.is_placing
        };
        let vacant = board.points() - setup.pieces.white - setup.pieces.black;
        let origins = || (vacant - setup.marks).iter().map(Some).chain([None]).filter(may_be);
        let closings = || board.in_mill(setup.pieces[mover]).iter();
        // The first of two captures may have been made.
        let mut earlier = [None].into_iter().chain(vacant.iter().map(Some));
        let found = earlier.find_map(|taken| {
            closings().find_map(|to| origins().find_map(|from| turn_after(from, to, taken)))
        });
        found.or_else(|| self.with_third_line(rules).map(Turn::new))
    }

    /// The position in which a third line's removal is all that is left of a shift.
    fn with_third_line(&self, rules: Rules) -> Option<Position> {
        let mut setup = self.setup;
        setup.forced_turns = self.owed.turns(RemovalCause::ThirdLine)?;
        let has_lines = rules.board().mills(setup.pieces[setup.side_to_move]).len() >= 3;
        setup
            .to_position(rules)
            .ok()
            .filter(|_| self.owed.mover == 1 && has_lines && !self.is_placing)
    }
}
