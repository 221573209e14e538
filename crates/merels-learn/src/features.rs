//! What an observation says, whatever its layout.

use merels::lanes::Lane;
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

/// A state as one side sees it. Pairs have that side first.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    pieces: [PointSet; 2],
    hands: [u8; 2],
    is_our_turn: bool,
    captures_pending: u8,
    quiet_turns: u16,
    /// For memory and regional rules, which lanes do not have.
    rest: Option<(&'a Turn, Side)>,
}

impl<'a> Seen<'a> {
    #[inline(always)]
    pub fn of(turn: &'a Turn, viewer: Side) -> Seen<'a> {
        Seen {
            pieces: [turn.pieces(viewer), turn.pieces(!viewer)],
            hands: [turn.hand(viewer), turn.hand(!viewer)],
            is_our_turn: turn.position().side_to_move() == viewer,
            captures_pending: turn.captures_pending(),
            quiet_turns: turn.position().quiet_turns(),
            rest: Some((turn, viewer)),
        }
    }

    /// As the side to move sees it.
    #[inline(always)]
    pub fn in_lane(lane: Lane) -> Seen<'a> {
        Seen {
            pieces: lane.pieces(),
            hands: lane.hands(),
            is_our_turn: true,
            captures_pending: lane.owed as u8,
            quiet_turns: lane.quiet_turns as u16,
            rest: None,
        }
    }
}

/// Gives each feature that is true of some points, in order.
#[inline(always)]
pub(crate) fn point_features(rules: Rules, seen: Seen<'_>, mut give: impl FnMut(Name, PointSet)) {
    give(Name(Owner::Us, "piece", None), seen.pieces[0]);
    give(Name(Owner::Them, "piece", None), seen.pieces[1]);
    let Some((turn, viewer)) = seen.rest else { return };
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
pub(crate) fn global_features(rules: Rules, seen: Seen<'_>, mut give: impl FnMut(Name, u8, u8)) {
    let Seen { hands, is_our_turn, captures_pending: pending, .. } = seen;
    give(Name(Owner::Us, "hand", None), hands[0], rules.pieces());
    give(Name(Owner::Them, "hand", None), hands[1], rules.pieces());
    give(Name(Owner::Us, "turn", None), is_our_turn.into(), 1);
    give(Name(Owner::Nobody, "captures_pending", None), pending, rules.most_captures_in_a_move());

    // A count past every limit makes no difference, and a pending capture is sure to reset it.
    let limit = 2 * rules.quiet_limit().max(rules.endgame_limit());
    let quiet = seen.quiet_turns.min(limit) * u16::from(pending == 0);
    let name = |what| Name(Owner::Nobody, what, None);
    if limit <= QUIET_BASE {
        give(name("quiet_turns"), quiet as u8, limit.max(1) as u8);
    } else {
        give(name("quiet_turns_mod_250"), (quiet % QUIET_BASE) as u8, QUIET_BASE as u8);
        give(name("quiet_turns_div_250"), (quiet / QUIET_BASE) as u8, (limit / QUIET_BASE) as u8);
    }

    let Some((turn, viewer)) = seen.rest else { return };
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
