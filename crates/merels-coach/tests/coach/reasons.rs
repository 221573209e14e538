use std::collections::BTreeSet;

use merels::{Phase, Point, PointSet, Position, Session};
use merels_coach::ReasonCode::{self, *};
use merels_coach::{Analyst, Hint, MoveReason, Review, Reviewer, Words};

use crate::{all_rules, game, mv, played, position};

fn told(reasons: &[MoveReason]) -> String {
    let each: Vec<_> = reasons.iter().map(|it| format!("{} {}", it.code, it.points)).collect();
    each.join("; ")
}

#[test]
fn a_move_has_exactly_its_reasons() {
    let mut analyst = Analyst::named("search:depth=1").unwrap();
    for (rules, text, played, expected) in [
        ("standard", ".../.../.../....../.../.../... w 9 9 0", "a7", ""),
        ("standard", ".../.../.../....../.../.../... w 9 9 0", "d6", "takes_midpoint d6"),
        ("twelve", ".../.../.../....../.../.../... w 12 12 0", "d7", ""),
        (
            "standard",
            "WW./BB./.../....../.../.../... w 7 7 0",
            "g7xb6",
            "closes_mill a7 d7 g7; removes_threat f6",
        ),
        ("standard", "WW./BB./.../....../.../.../... w 7 7 0", "f6", "blocks_mill b6 d6 f6"),
        ("standard", "W../.../B../....../B../.../..W w 7 7 0", "a1", "two_threats a4 d1"),
        ("standard", "W../.../B../....../B../.../... w 8 7 0", "g7", "threatens_mill d7"),
        (
            "standard",
            "BW./.../.../....../.../.../..B w 8 7 0",
            "a4",
            "traps_pieces a7; takes_midpoint a4",
        ),
        ("standard", "WW./B../.../B...../B../B../..W w 0 0 0", "g1-d1", "takes_midpoint d1"),
        (
            "standard",
            "WWW/W../..B/....W./B../B../B.. w 0 0 0",
            "f4-f6",
            "threatens_mill d6; sets_up_double_mill a7 b6 d6 d7 f6 g7",
        ),
        ("standard", "BBB/B.B/.../W...../W../W../..W w 0 0 0", "a4-b4", ""),
        (
            "standard",
            "BBB/B.B/.W./....../W../W../..W w 0 0 0",
            "d5-d6",
            "blocks_mill b6 d6 f6; breaks_double_mill a7 b6 d6 d7 f6 g7; traps_pieces d7",
        ),
        (
            "standard",
            "WW./.../B../B....W/B../B../..W w 0 0 0",
            "g4-g7xa4",
            "closes_mill a7 d7 g7; frees_pieces a7; lets_fly b2 c3 c5",
        ),
        ("standard", "BBB/.W./.../.W...W/.../.../BW. w 0 0 0", "b4-a4", "blockades a1 a7 d7 g7"),
        (
            "mul_mulan",
            "B.B/.../.../....../.../.../W.W w 7 7 0",
            "d7xa7xg7",
            "intervenes a7 g7; blocks_mill a7 d7 g7",
        ),
    ] {
        let at = merels::Game::from_position(position(rules, text));
        analyst.start_review(&at, mv(played)).unwrap();
        let reasons = analyst.review(mv(played)).unwrap().played.reasons;
        assert_eq!(told(&reasons), expected, "{played} in {text}");
    }
}

fn along(start: &Position, line: &[merels::Move]) -> Vec<Position> {
    let after = line.iter().scan(*start, |at, &mv| at.play(mv).ok().map(|()| *at));
    [*start].into_iter().chain(after).collect()
}

fn can_slide(position: &Position, point: Point) -> bool {
    position.board().neighbours(point).iter().any(|it| position.empty_points().contains(it))
}

/// Where the side to move can really take a piece.
fn capturing_points(position: &Position) -> PointSet {
    let them = !position.side_to_move();
    let takes = |mv: &merels::Move| position.after(*mv).unwrap().total(them) < position.total(them);
    position.legal_moves().filter(takes).filter_map(|mv| mv.to()).collect()
}

/// Whether a reason for the first move of `line` is true, in other terms than the coach's.
fn holds(code: ReasonCode, points: PointSet, start: &Position, line: &[merels::Move]) -> bool {
    let (positions, mv, us) = (along(start, line), line[0], start.side_to_move());
    let (after, board, to) = (&positions[1], start.board(), PointSet::from(mv.to()));
    match code {
        ClosesMill => to.is_subset(points) && points.is_subset(after.in_mill(us)),
        Intervenes => start.rules().intervention() && points == mv.captures(),
        Blockades => after.legal_moves().all(|reply| reply.to().is_none()),
        BlocksMill => board.in_mill(points) == points && (points - to).is_subset(start.pieces(!us)),
        RemovesThreat => {
            points.is_subset(start.threats(!us)) && points.is_disjoint(capturing_points(after))
        }
        TwoThreats => points.len() >= 2 && points == after.threats(us),
        ThreatensMill => points == after.threats(us) && points.is_disjoint(start.threats(us)),
        SetsUpDoubleMill => {
            start.double_mills(us).count() == 0 && after.double_mills(us).count() > 0
        }
        BreaksDoubleMill => {
            start.double_mills(!us).count() > 0 && after.double_mills(!us).count() == 0
        }
        TrapsPieces => points.is_subset(after.pieces(!us)) && points.is_disjoint(after.movable()),
        FreesPieces => points.iter().all(|it| {
            !can_slide(start, it) && (can_slide(after, it) || after.phase(us) == Phase::Flying)
        }),
        TakesMidpoint => points == to && points.to_string().contains(['d', '4']),
        LetsFly => start.phase(!us) != Phase::Flying && after.phase(!us) == Phase::Flying,
        WinsPiece => {
            let lead = |at: &Position| i16::from(at.total(us)) - i16::from(at.total(!us));
            (2..line.len())
                .any(|at| points == line[at].to().into() && lead(&positions[at + 1]) > lead(start))
        }
        _ => false,
    }
}

fn holds_of_slip(code: ReasonCode, points: PointSet, start: &Position, review: &Review) -> bool {
    let Review { played, best, .. } = review;
    let has = |hint: &Hint, code| hint.reasons.iter().any(|it| it.code == code);
    let misses = |code| holds(code, points, start, &best.line) && !has(played, code);
    let positions = along(start, &played.line);
    let allows = |code| holds(code, points, &positions[1], &played.line[1..]);
    let us = start.side_to_move();
    let left = |hint: &Hint, side| along(start, &hint.line).last().unwrap().total(side);
    match code {
        MissesMill => misses(ClosesMill),
        MissesBlock => misses(BlocksMill),
        MissesBlockade => misses(Blockades),
        MissesTwoThreats => misses(TwoThreats),
        MissesDoubleMill => misses(SetsUpDoubleMill),
        MissesPiece => left(best, !us) < left(played, !us),
        WrongCapture => played.mv.to() == best.mv.to() && points.is_subset(best.mv.captures()),
        AllowsMill => allows(ClosesMill),
        AllowsTwoThreats => allows(TwoThreats),
        AllowsDoubleMill => allows(SetsUpDoubleMill),
        AllowsTrap => allows(TrapsPieces),
        AllowsBlockade => positions.iter().skip(2).any(|at| {
            at.pieces(start.side_to_move()) == points
                && at.legal_moves().all(|mv| mv.to().is_none())
        }),
        LosesPiece => left(played, us) < left(best, us),
        LetsFly => has(played, LetsFly) && !has(best, LetsFly),
        _ => false,
    }
}

#[test]
fn every_reason_is_given_somewhere_and_is_always_true() {
    let (mut seen, limits) = (BTreeSet::new(), "search:nodes=1500".parse().unwrap());
    let missed_blockade = game("standard; BBB/.W./.../.W...W/.../.../BW. w 0 0 0; d6-d5");
    let games = all_rules().flat_map(|rules| (0..4).map(move |seed| played(rules, seed)));
    for game in games.chain([missed_blockade]) {
        let reviews = Reviewer::new(&game, Some(&limits)).unwrap().run().moves;
        for (start, review) in game.positions().zip(reviews) {
            for hint in [&review.played, &review.best] {
                for &MoveReason { code, points, .. } in &hint.reasons {
                    assert!(
                        holds(code, points, start, &hint.line),
                        "{code} of {hint:?} in {start:?}"
                    );
                    seen.insert(code);
                }
            }
            assert!(review.slip.is_some() || review.reasons.is_empty());
            for &MoveReason { code, points, .. } in &review.reasons {
                assert!(
                    holds_of_slip(code, points, start, &review),
                    "{code} of {review:?} in {start:?}"
                );
                seen.insert(code);
            }
        }
    }
    assert_eq!(Vec::from_iter(seen), ReasonCode::ALL);
}

#[test]
fn sentences_can_be_replaced() {
    let mut words = Words::default();
    words.set(BlocksMill, "Sperrt {points} <b>{}</b>");
    let mut analyst = Analyst::named("level:6").unwrap().with_words(words);
    let reasons = analyst.analyse(&game("standard; a7 b6 d7"), 1).hints.remove(0).reasons;
    assert_eq!(reasons[0].text, "Sperrt a7, d7, g7 <b>{}</b>");
}

#[test]
fn a_hint_in_mid_capture_finishes_the_move() {
    let start = position("tabletop", "WW./BBB/.../W....W/B../.../..W w 3 3 0");
    let mut session = Session::from_game(merels::Game::from_position(start));
    let mut analyst = Analyst::named("search:depth=3").unwrap();
    // The two lines at g7 are not the best move, so their captures are searched for their own sake.
    assert_ne!(analyst.analyse(&session, 1).hints[0].mv.to(), Some(Point::G7));
    for (tap, begun, ways) in [(Point::G7, "g7", 6), (Point::C3, "g7xc3", 3)] {
        session.tap(tap);
        let hints = analyst.analyse(&session, 100).hints;
        assert_eq!((hints.len(), &hints), (ways, &analyst.analyse(session.turn(), 100).hints));
        let finishes = |hint: &Hint| mv(begun).captures().is_subset(hint.mv.captures());
        assert!(hints.iter().all(|hint| hint.mv.to() == Some(Point::G7) && finishes(hint)));
    }
}
