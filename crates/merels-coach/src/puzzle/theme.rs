//! What a puzzle's solution shows.

use merels::{Move, Phase, Position, Reason, Side};

use crate::ReasonCode;
use crate::named::worded_enum;
use crate::reason::facts::{of_move, positions};

worded_enum! {
    /// Something that a puzzle's solution shows.
    Theme as "theme" {
        Blockade = "blockade": "The other side is left without a move.",
        DoubleMill = "double_mill": "The solver moves from one mill into another.",
        RightCapture = "right_capture": "The first move has a choice of captures.",
        Flying = "flying": "A side flies.",
        TwoThreats = "two_threats": "The solver makes two threats at once.",
        OpenMill = "open_mill": "The solver opens a mill, to close it again.",
        QuietMove = "quiet_move": "The first move neither captures nor threatens to.",
        Sacrifice = "sacrifice": "The solver gives up a piece.",
        Placing = "placing": "It begins with pieces in hand.",
    }
}

impl Theme {
    pub(super) fn all_in(start: &Position, solution: &[Move]) -> Vec<Theme> {
        let positions = positions(start, solution);
        let shown = Theme::ALL.iter().filter(|theme| theme.is_in(&positions, solution));
        shown.copied().collect()
    }

    fn is_in(self, positions: &[Position], solution: &[Move]) -> bool {
        let (start, first, end) = (&positions[0], solution[0], &positions[solution.len()]);
        let (solver, turns) = (start.side_to_move(), positions.iter().zip(solution));
        let mut own = turns.clone().step_by(2);
        match self {
            Theme::Blockade => end.outcome().is_some_and(|it| it.reason == Reason::Blocked),
            Theme::DoubleMill => own.any(|(position, mv)| {
                position.double_mills(solver).any(|shift| shift.first_step() == mv.first_step())
            }),
            Theme::RightCapture => {
                let takes_another =
                    |mv: Move| mv != first && mv.to() == first.to() && mv.from() == first.from();
                first.is_capture() && start.legal_moves().any(takes_another)
            }
            Theme::Flying => turns
                .into_iter()
                .any(|(position, _)| position.phase(position.side_to_move()) == Phase::Flying),
            Theme::TwoThreats => own.any(|(position, &mv)| {
                of_move(position, mv).iter().any(|fact| fact.0 == ReasonCode::TwoThreats)
            }),
            Theme::OpenMill => own.clone().zip(own.skip(1)).any(|((position, mv), (_, next))| {
                let leaves = mv.from().is_some_and(|from| position.in_mill(solver).contains(from));
                leaves && !mv.is_capture() && next.is_capture() && next.to() == mv.from()
            }),
            Theme::QuietMove => !first.is_capture() && positions[1].threats(solver).is_empty(),
            Theme::Sacrifice => end.total(solver) < start.total(solver),
            Theme::Placing => Side::BOTH.iter().any(|&side| start.hand(side) > 0),
        }
    }
}
