//! What the evaluation counts in a position.

use merels::{Board, Phase, PointSet, Position, Side};

use super::material;

/// What is counted for each side, in the order of the weights.
pub const COUNTED: [&str; 23] = [
    "pieces",
    "a piece ahead",
    "two pieces ahead",
    "down to four",
    "slides",
    "slides short of six",
    "slides short of three",
    "pieces that can slide",
    "pieces on crossings",
    "pieces side by side",
    "pieces on lines without an enemy",
    "points that only this side can reach",
    "points beyond those",
    "points that would make a pair",
    "pieces in mills",
    "pairs that an enemy blocks",
    "an open pair",
    "a second open pair",
    "a slide that closes a mill",
    "a second such slide",
    "such a slide that no slide can block",
    "such a slide out of a mill",
    "a mill that can be opened safely",
];

/// The mover's counts, the opponent's, the difference in hands, and a one for having the move.
pub type Features = [i16; 2 * COUNTED.len() + 2];

/// The parts of a game that have weights of their own.
pub const STAGES: [&str; 8] = [
    "placing, with ten or more pieces in the two hands",
    "placing, with five to nine",
    "placing, with four or fewer",
    "moving, with six or more pieces each",
    "moving, with fewer",
    "the mover flies",
    "the opponent flies",
    "both fly",
];

/// Which of [`STAGES`] `position` is in.
#[inline(always)]
pub fn stage(position: &Position) -> usize {
    let us = position.side_to_move();
    match position.hand(us) + position.hand(!us) {
        10.. => 0,
        5.. => 1,
        1.. => 2,
        0 => match (position.phase(us) == Phase::Flying, position.phase(!us) == Phase::Flying) {
            (false, false) => 3 + usize::from(position.total(us).min(position.total(!us)) < 6),
            (true, false) => 5,
            (false, true) => 6,
            (true, true) => 7,
        },
    }
}

/// The points with four neighbours or more.
pub fn crossings(board: Board) -> PointSet {
    board.points().iter().filter(|&point| board.neighbours(point).len() >= 4).collect()
}

/// Counts everything, from the mover's side.
#[inline(always)]
pub fn features(position: &Position, crossings: PointSet) -> Features {
    let us = position.side_to_move();
    let (mut features, [ours, theirs]) = ([1; _], [us, !us].map(|side| material(position, side)));
    features[..COUNTED.len()].copy_from_slice(&counts(position, us, [ours, theirs], crossings));
    features[COUNTED.len()..][..COUNTED.len()].copy_from_slice(&counts(
        position,
        !us,
        [theirs, ours],
        crossings,
    ));
    features[2 * COUNTED.len()] = i16::from(position.hand(us)) - i16::from(position.hand(!us));
    features
}

#[inline(always)]
fn counts(
    position: &Position,
    side: Side,
    [total, their_total]: [i16; 2],
    crossings: PointSet,
) -> [i16; COUNTED.len()] {
    let (board, empty) = (position.board(), position.empty_points());
    let (ours, theirs) = (position.pieces(side), position.pieces(!side));
    let (lead, obstacles) = (total - their_total, theirs | position.marks());
    let slides = board.count_slides(ours, obstacles) as i16;
    let (near_ours, near_theirs) = (board.adjacent(ours), board.adjacent(theirs));
    let (mobile, territory) = (ours & board.adjacent(empty), (empty & near_ours) - near_theirs);
    let (closers, on_live_lines) = (board.closers(ours), board.closers(ours | empty));
    let (mills, gaps) = (closers & ours, closers & empty);
    let closing = board.closing_slides(ours, obstacles);

    let count = |points: PointSet| points.len() as i16;
    let any = |points: PointSet| i16::from(!points.is_empty());
    [
        total,
        i16::from(lead >= 1),
        i16::from(lead >= 2),
        i16::from(total == 4),
        slides,
        (6 - slides).max(0),
        (3 - slides).max(0),
        count(mobile),
        count(ours & crossings),
        count(ours & near_ours),
        count(ours & on_live_lines),
        count(territory),
        count((board.adjacent(territory) & empty) - near_ours - near_theirs),
        count((on_live_lines & empty) - board.closers(empty)),
        count(mills),
        count(closers & theirs),
        any(gaps),
        i16::from(gaps.len() >= 2),
        any(closing),
        i16::from((closing & empty).len() >= 2),
        any(closing & territory),
        any(closing & mills),
        any((mills & mobile) - near_theirs),
    ]
}
