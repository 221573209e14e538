//! What an observation says, whatever its layout.

use merels::speed::out_of_line;
use merels::{Line, Move, PlacingMill, PointSet, RemovalCause, Rules, Side, Turn};

/// A quiet count above this takes two features, so that each fits in a byte.
const QUIET_BASE: u16 = 250;

/// Whose a feature is, for the side that looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Us,
    Them,
    Nobody,
}

/// Names one feature. Those about a line trade places under a symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name(pub Owner, pub &'static str, pub Option<Line>);

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Name(owner, what, line) = self;
        let owner = match owner {
            Owner::Us => "our_",
            Owner::Them => "their_",
            Owner::Nobody => "",
        };
        write!(f, "{owner}{what}")?;
        line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

fn owners(viewer: Side) -> [(Owner, Side); 2] {
    [(Owner::Us, viewer), (Owner::Them, !viewer)]
}

/// Gives each feature that is true of some points, in order.
#[inline(always)]
pub(crate) fn point_features(
    rules: Rules,
    turn: &Turn,
    viewer: Side,
    mut give: impl FnMut(Name, PointSet),
) {
    for (owner, side) in owners(viewer) {
        give(Name(owner, "piece", None), turn.pieces(side));
    }
    if rules.placing_mill() == PlacingMill::Mark {
        give(Name(Owner::Nobody, "mark", None), turn.marks());
    }
    if rules.intervention() {
        // The pieces alone do not show which pair the last step has come between.
        let turn = out_of_line(turn);
        let arrival = turn.partial_move().filter(|_| turn.is_intervention()).and_then(Move::to);
        give(Name(Owner::Nobody, "intervention", None), arrival.into());
        give(Name(Owner::Nobody, "capturable", None), turn.capturable());
    }
    if !(rules.no_swing() || rules.no_comeback()) {
        return;
    }
    for (owner, side) in owners(viewer) {
        let memory = turn.memory(side);
        if rules.no_swing() {
            let (from, to) = memory.swing().unzip();
            give(Name(owner, "swing_from", None), from.into());
            give(Name(owner, "swing_to", None), to.into());
        }
        for line in rules.board().lines().filter(|_| rules.no_comeback()) {
            give(Name(owner, "barred", Some(line)), memory.bar(line).into());
        }
    }
}

/// Gives each feature of the whole state, in order, as a count and the most that it can be.
#[inline(always)]
pub(crate) fn global_features(
    rules: Rules,
    turn: &Turn,
    viewer: Side,
    mut give: impl FnMut(Name, u8, u8),
) {
    let position = turn.position();
    for (owner, side) in owners(viewer) {
        give(Name(owner, "hand", None), turn.hand(side), rules.pieces());
    }
    give(Name(Owner::Us, "turn", None), (position.side_to_move() == viewer).into(), 1);
    give(
        Name(Owner::Nobody, "captures_pending", None),
        turn.captures_pending(),
        rules.most_captures_in_a_move(),
    );

    // A count past every limit makes no difference, and a pending capture is sure to reset it.
    let limit = 2 * rules.quiet_limit().max(rules.endgame_limit());
    let quiet = if turn.partial_move().is_some() { 0 } else { position.quiet_turns().min(limit) };
    let mut give_count = |what, count: u16, most: u16| {
        give(Name(Owner::Nobody, what, None), count as u8, most as u8)
    };
    if limit <= QUIET_BASE {
        give_count("quiet_turns", quiet, limit.max(1));
    } else {
        give_count("quiet_turns_mod_250", quiet % QUIET_BASE, QUIET_BASE);
        give_count("quiet_turns_div_250", quiet / QUIET_BASE, limit / QUIET_BASE);
    }

    for (owner, side) in owners(viewer).into_iter().filter(|_| rules.different_mills()) {
        let closed = turn.memory(side).closed_lines();
        for line in rules.board().lines() {
            give(Name(owner, "closed", Some(line)), closed.contains(line).into(), 1);
        }
    }
    if rules.is_regional() {
        forced_features(rules, &out_of_line(turn), viewer, give);
    }
}

/// Gives what each side owes, as far as the rules let it owe anything.
#[inline(always)]
fn forced_features(rules: Rules, turn: &Turn, viewer: Side, mut give: impl FnMut(Name, u8, u8)) {
    let (forced, counts_mills) =
        (turn.position().forced_turns(), rules.placing_mill() == PlacingMill::Count);
    // The most that play can bring. Only a set-up position can have more.
    let (most_removals, most_turns) = if counts_mills { (7, 27) } else { (1, 3) };
    let mut give =
        |owner, what, count: u8, most| give(Name(owner, what, None), count.min(most), most);
    if RemovalCause::ALL.iter().any(|&cause| rules.has_removals(cause)) {
        for (owner, side) in owners(viewer) {
            give(owner, "removals", turn.removals_owed(side), most_removals);
        }
    }
    if counts_mills {
        give(
            Owner::Nobody,
            "removes_own",
            (forced.cause() == Some(RemovalCause::NoMills)).into(),
            1,
        );
    }
    if rules.keeps_forced_turns() {
        give(Owner::Nobody, "forced_turns", forced.len() as u8, most_turns);
        give(Owner::Nobody, "ends_placing", turn.ends_placing().into(), 1);
    }
}
