//! Finding the reasons, by comparing the patterns before a move with those after it.

use merels::{Line, Move, Phase, Point, PointSet, Position, Reason, Side, Turn};

use super::ReasonCode::{self, *};

/// A reason without its sentence.
pub type Fact = (ReasonCode, PointSet);

/// The search passes over moves further down a line, so a piece that is won there is not cited.
const TRUSTED_TURNS: usize = 7;

/// Facts that hold if they have a point to light.
fn holding(facts: impl IntoIterator<Item = Fact>) -> Vec<Fact> {
    facts.into_iter().filter(|(_, points)| !points.is_empty()).collect()
}

fn only_if(holds: bool, points: PointSet) -> PointSet {
    if holds { points } else { PointSet::EMPTY }
}

fn points_of(code: ReasonCode, facts: &[Fact]) -> PointSet {
    facts.iter().find(|fact| fact.0 == code).map_or(PointSet::EMPTY, |fact| fact.1)
}

/// The points of the mills that `pieces` have at `point`.
fn mills_at(position: &Position, pieces: PointSet, point: Option<Point>) -> PointSet {
    let lines = point.into_iter().flat_map(|point| position.board().mills_at(pieces, point));
    lines.flat_map(Line::points).collect()
}

/// The points of both mills of each double mill.
fn double_mills(position: &Position, side: Side) -> PointSet {
    let pieces = position.pieces(side);
    position.double_mills(side).fold(PointSet::EMPTY, |all, shift| {
        let moved = pieces ^ shift.from().into() ^ shift.to().into();
        all | mills_at(position, pieces, shift.from()) | mills_at(position, moved, shift.to())
    })
}

/// The pieces that cannot fly, and have no empty point beside them.
fn trapped(position: &Position, side: Side) -> PointSet {
    let beside_empty = position.board().adjacent(position.empty_points());
    only_if(position.phase(side) != Phase::Flying, position.pieces(side) - beside_empty)
}

/// The pieces of `side`, if it is their turn and none can move.
fn blockaded(position: &Position, side: Side) -> PointSet {
    let pieces = position.pieces(side);
    let is_blocked = match position.outcome() {
        Some(outcome) => outcome.reason == Reason::Blocked,
        None => position.phase(side) == Phase::Moving && trapped(position, side) == pieces,
    };
    only_if(is_blocked && position.side_to_move() == side, pieces)
}

/// The middle of a side of a square, on a board where that is better than its worst point.
fn is_midpoint(position: &Position, point: Point) -> bool {
    let (board, (x, y), (middle, _)) =
        (position.board(), point.coordinates(), Point::D4.coordinates());
    let room = |point| board.neighbours(point).len();
    (x == middle) != (y == middle) && board.points().iter().any(|other| room(other) < room(point))
}

/// What `mv` does, the weightiest first.
pub fn of_move(before: &Position, mv: Move) -> Vec<Fact> {
    let Ok(after) = &before.after(mv) else { return Vec::new() };
    let (us, to) = (before.side_to_move(), PointSet::from(mv.to()));
    let mut turn = Turn::new(*before);
    let intervenes = turn.play(mv.first_step()) == Ok(None) && turn.is_intervention();
    let mut facts = holding([
        (ClosesMill, mills_at(before, after.pieces(us), mv.to())),
        (Intervenes, only_if(intervenes, mv.captures())),
        (Blockades, blockaded(after, !us)),
    ]);
    if after.is_over() {
        return facts;
    }

    // A side that must pass or remove has no patterns, which must not look like a change in them.
    let (we_moved, they_move) = (!to.is_empty(), after.mobility(!us) > 0);
    let (menaces, threats) = (before.threats(!us), after.threats(us));
    let could_close = before.hand(!us) > 0 || !menaces.is_disjoint(to);
    let ended = only_if(they_move && mv.is_capture(), menaces - to - after.threats(!us));
    let new_threats = only_if(we_moved, threats - before.threats(us));
    let sets_up = we_moved && double_mills(before, us).is_empty();
    let breaks = they_move && double_mills(after, !us).is_empty();
    let [ours, theirs] = [us, !us].map(|side| (trapped(before, side), trapped(after, side)));
    let traps = theirs.1.len() > theirs.0.len() && points_of(Blockades, &facts).is_empty();
    let was_on_midpoint = mv.from().is_some_and(|from| is_midpoint(before, from));
    let takes_midpoint = mv.to().is_some_and(|to| is_midpoint(before, to)) && !was_on_midpoint;
    let flies = |position: &Position| position.phase(!us) == Phase::Flying;
    facts.extend(holding([
        (BlocksMill, only_if(could_close, mills_at(before, before.pieces(!us) | to, mv.to()))),
        (RemovesThreat, ended),
        (TwoThreats, only_if(threats.len() > 1 && !new_threats.is_empty(), threats)),
        (ThreatensMill, only_if(threats.len() == 1, new_threats)),
        (SetsUpDoubleMill, only_if(sets_up, double_mills(after, us))),
        (BreaksDoubleMill, only_if(breaks, double_mills(before, !us))),
        (TrapsPieces, only_if(traps, theirs.1 - theirs.0)),
        (FreesPieces, only_if(ours.1.len() < ours.0.len(), (ours.0 - ours.1) & after.pieces(us))),
        (TakesMidpoint, only_if(takes_midpoint && (to & ours.1).is_empty(), to)),
        (LetsFly, only_if(flies(after) && !flies(before), after.pieces(!us))),
    ]));
    facts
}

/// `start`, and the position after each move of `line`.
pub fn positions(start: &Position, line: &[Move]) -> Vec<Position> {
    let mut moves = line.iter();
    std::iter::successors(Some(*start), |position| position.after(*moves.next()?).ok()).collect()
}

/// Where `side` moves to win a piece later in `line`, if nothing is taken before, or taken back.
fn later_gain(start: &Position, line: &[Move], side: Side) -> PointSet {
    let lead = |position: &Position| position.total(side) as i8 - position.total(!side) as i8;
    let positions = positions(start, line);
    let Some(turns) = positions.iter().position(|position| lead(position) != lead(start)) else {
        return PointSet::EMPTY;
    };
    let is_answered = turns + 1 < positions.len() || positions[turns].is_over();
    let is_kept = positions[turns..].iter().take(2).all(|position| lead(position) > lead(start));
    let is_later = (3..=TRUSTED_TURNS).contains(&turns);
    only_if(is_later && is_answered && is_kept, line[turns - 1].to().into())
}

/// What the first move of `line` does, and what comes of it.
pub fn of_line(start: &Position, line: &[Move]) -> Vec<Fact> {
    let mut facts = line.first().map_or(Vec::new(), |&mv| of_move(start, mv));
    facts.extend(holding([(WinsPiece, later_gain(start, line, start.side_to_move()))]));
    facts
}

/// What the other side does in `line`.
fn of_answer(start: &Position, line: &[Move]) -> Vec<Fact> {
    let (us, positions) = (start.side_to_move(), positions(start, line));
    let mut facts = positions.get(1).zip(line.get(1)).map_or(vec![], |(at, &mv)| of_move(at, mv));
    let last = positions.last().unwrap_or(start);
    facts.extend(holding([(Blockades, only_if(line.len() > 1, blockaded(last, us)))]));
    facts
}

/// Where `line` takes a piece of `side` that `other` does not, within the turns that are trusted.
fn extra_loss(start: &Position, line: &[Move], other: &[Move], side: Side) -> PointSet {
    let totals = |line| Vec::from_iter(positions(start, line).iter().map(|it| it.total(side)));
    let (ours, others) = (totals(line), totals(other));
    let kept = others[others.len() - 1];
    let turns = ours.iter().take(TRUSTED_TURNS + 1).position(|&total| total < kept);
    turns.and_then(|turns| line[turns - 1].to()).into()
}

/// What the line that was `played` lacks or allows, beside the `best` one.
pub fn of_slip(start: &Position, played: &[Move], best: &[Move]) -> Vec<Fact> {
    let (does, better) = (of_line(start, played), of_line(start, best));
    let (answer, usual_answer) = (of_answer(start, played), of_answer(start, best));
    let only_in = |facts: &[Fact], others: &[Fact], code| {
        only_if(points_of(code, others).is_empty(), points_of(code, facts))
    };
    let misses = |code| only_in(&better, &does, code);
    let allows = |code| only_in(&answer, &usual_answer, code);
    let us = start.side_to_move();
    let moves_alike = played[0].to().is_some() && played[0].first_step() == best[0].first_step();
    holding([
        (MissesMill, misses(ClosesMill)),
        (MissesBlockade, misses(Blockades)),
        (WrongCapture, only_if(moves_alike, best[0].captures() - played[0].captures())),
        (AllowsMill, allows(ClosesMill)),
        (MissesBlock, only_if(misses(BlocksMill) != allows(ClosesMill), misses(BlocksMill))),
        (AllowsBlockade, allows(Blockades)),
        (AllowsTwoThreats, allows(TwoThreats)),
        (AllowsDoubleMill, allows(SetsUpDoubleMill)),
        (LosesPiece, only_if(allows(ClosesMill).is_empty(), extra_loss(start, played, best, us))),
        (MissesTwoThreats, misses(TwoThreats)),
        (MissesDoubleMill, misses(SetsUpDoubleMill)),
        (MissesPiece, only_if(misses(ClosesMill).is_empty(), extra_loss(start, best, played, !us))),
        (AllowsTrap, allows(TrapsPieces)),
        (LetsFly, only_in(&does, &better, LetsFly)),
    ])
}
