//! What holds under every rule set, from any set-up.

mod support;

use std::collections::BTreeSet;

use merels::IllegalMove::{CaptureRequired, InterventionCaptures};
use merels::{
    Game, Move, MoveKind, PlacingMill, Playouts, Point, PointSet, Position, RemovalCause, Rules,
    Side, Step, Turn,
};
use proptest::prelude::*;
use support::{all_steps, game, rules, seeded, start, words};

/// Every move that the checker accepts, found without the generator.
fn moves_by_checking(position: &Position) -> BTreeSet<Move> {
    let pairs = Point::ALL.iter().flat_map(|&a| Point::ALL.iter().map(move |&b| (a, b)));
    let forced = pairs.map(|(a, b)| Move::PASS.capturing_both(a, b)).chain([Move::PASS]);
    let mut found: BTreeSet<Move> = forced.filter(|&mv| position.is_legal(mv)).collect();
    for &to in Point::ALL {
        for arrival in Point::ALL.iter().map(|&from| Move::shift(from, to)).chain([Move::place(to)])
        {
            let may_take_captures = matches!(
                position.check(arrival),
                Ok(()) | Err(CaptureRequired | InterventionCaptures)
            );
            let targets = if may_take_captures { Point::ALL } else { &Point::ALL[..1] };
            let captures = targets
                .iter()
                .flat_map(|&a| targets.iter().map(move |&b| arrival.capturing_both(a, b)));
            found.extend(captures.chain([arrival]).filter(|&mv| position.is_legal(mv)));
        }
    }
    found
}

fn moves_by_steps(turn: Turn, found: &mut BTreeSet<Move>) {
    let legal: BTreeSet<Step> = turn.legal_steps().collect();
    for step in all_steps() {
        let mut next = turn;
        let played = next.play(step);
        assert_eq!(played.is_ok(), legal.contains(&step), "{step} in {turn:?}");
        match played {
            Err(_) => assert_eq!(next, turn),
            Ok(None) => moves_by_steps(next, found),
            Ok(Some(mv)) => {
                assert_eq!(next, Turn::new(turn.position().after(mv).unwrap()));
                found.insert(mv);
            }
        }
    }
}

fn perft_by_playing(position: &Position, depth: u8) -> u64 {
    let below = |mv| perft_by_playing(&position.after(mv).unwrap(), depth - 1);
    if depth == 0 { 1 } else { position.legal_moves().map(below).sum() }
}

/// What the repetition rule compares.
fn identity(position: &Position) -> merels::Setup {
    let mut setup = position.to_setup();
    setup.quiet_turns = 0;
    setup
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_generator_the_checker_and_steps_agree(game in game()) {
        for position in game.positions().rev().step_by(7) {
            let listed: Vec<Move> = position.legal_moves().collect();
            let moves: BTreeSet<Move> = listed.iter().copied().collect();
            prop_assert_eq!(listed.len(), moves.len(), "a move is listed twice");
            prop_assert_eq!(moves.is_empty(), position.is_over());
            prop_assert_eq!(&moves_by_checking(position), &moves);
            let mut stepped = BTreeSet::new();
            moves_by_steps(Turn::new(*position), &mut stepped);
            prop_assert_eq!(&stepped, &moves);
        }
    }

    #[test]
    fn the_list_and_the_point_sets_describe_the_same_moves(game in game()) {
        for position in game.positions() {
            let moves: Vec<Move> = position.legal_moves().collect();
            prop_assert_eq!(&position.legal_moves().fold(Vec::new(), |all, mv| [all, vec![mv]].concat()), &moves);
            let mut list = position.legal_moves();
            prop_assert_eq!((list.len(), list.clone().count(), list.is_empty()), (moves.len(), moves.len(), moves.is_empty()));
            list.next();
            prop_assert_eq!(list.len(), moves.len().saturating_sub(1));
            prop_assert_eq!(list.fold(1, |count, _| count + 1), moves.len().max(1));

            let from = |from| moves.iter().filter(|mv| Move::from(**mv) == from).filter_map(|mv| mv.to()).collect::<PointSet>();
            prop_assert_eq!(position.placements(), from(None));
            let removals = moves.iter().filter(|mv| mv.kind() == MoveKind::Removal);
            prop_assert_eq!(position.removable(), removals.flat_map(|mv| mv.captures()).collect());
            prop_assert_eq!(position.removal_due().is_some(), !position.removable().is_empty());
            prop_assert_eq!(position.must_pass(), moves.contains(&Move::PASS));
            prop_assert!(!position.must_pass() || moves.len() == 1);
            for &point in Point::ALL {
                prop_assert_eq!(position.destinations(point), from(Some(point)));
                prop_assert_eq!(position.movable().contains(point), !from(Some(point)).is_empty());
            }
        }
    }

    #[test]
    fn perft_counts_what_the_list_plays(game in game()) {
        prop_assert_eq!(game.position().perft(3), perft_by_playing(game.position(), 3));
    }

    #[test]
    fn patterns_are_those_found_by_trying_every_step(game in game()) {
        for (position, side) in game.positions().rev().take(4).flat_map(|it| Side::BOTH.map(|side| (it, side))) {
            let count = |line: merels::Line, set: PointSet| (line.to_set() & set).len();
            let lines = position.board().lines().filter(|&line| {
                count(line, position.pieces(side)) == 2 && count(line, position.empty_points()) == 1
            });
            prop_assert!(position.two_in_a_row(side).eq(lines));

            let mut setup = position.to_setup();
            if side != setup.side_to_move {
                (setup.side_to_move, setup.forced_turns) = (side, merels::ForcedTurns::NONE);
            }
            let (mut threats, mut double_mills, mut mobility) = (PointSet::EMPTY, BTreeSet::new(), 0);
            // No position has a side to move against one that has lost.
            let turned = setup.to_position(position.rules()).ok();
            for (turned, step) in turned.iter().flat_map(|it| all_steps().map(move |step| (it, step))) {
                let (Step::Place(to) | Step::Shift(_, to)) = step else { continue };
                let mut turn = Turn::new(*turned);
                if turn.play(step).is_err() {
                    continue;
                }
                mobility += 1;
                if turn.partial_move().is_some() || turn.hand(!side) < turned.hand(!side) {
                    threats.insert(to);
                }
                let (before, after) = (turned.mills(side), turned.board().mills(turn.pieces(side)));
                let has_more = |a: merels::Lines, b: merels::Lines| a.into_iter().any(|line| !b.contains(line));
                if has_more(before, after) && has_more(after, before) {
                    double_mills.insert(step.to_string());
                }
            }
            prop_assert_eq!((position.threats(side), position.mobility(side)), (threats, mobility));
            prop_assert_eq!(BTreeSet::from_iter(position.double_mills(side).map(|mv| mv.to_string())), double_mills);
        }
    }

    /// This also holds the specialised, `pdep` path of playouts to the portable one.
    #[test]
    fn a_playout_is_a_game_of_random_moves(start in start(), seed: u64) {
        let mut playouts = Playouts::new();
        for seed in [seed, !seed] {
            let (mut game, mut random) = (Game::from_position(start), words(seed));
            while !game.is_over() && !game.position().is_stalled() {
                game.play(game.position().random_move(&mut random).unwrap()).unwrap();
            }
            let playout = playouts.play(&start, words(seed));
            prop_assert_eq!((playout.outcome, playout.turns as usize), (game.outcome(), game.moves().len()));
        }
    }

    #[test]
    fn pieces_are_conserved(game in game()) {
        for ((before, after), mv) in game.positions().zip(game.positions().skip(1)).zip(game.moves()) {
            let mover = before.side_to_move();
            let mut in_place = *before;
            prop_assert_eq!((in_place.play(*mv), &in_place), (Ok(()), after));
            prop_assert_eq!(after.side_to_move(), !mover);
            let victim = if before.removal_due() == Some(RemovalCause::NoMills) { mover } else { !mover };
            let from_hand = before.hand(!mover) - after.hand(!mover);
            prop_assert!(from_hand == 0 || (game.rules().placing_mill(), mv.kind()) == (PlacingMill::Hand, MoveKind::Place));
            prop_assert_eq!(after.total(!victim), before.total(!victim));
            prop_assert_eq!(after.pieces(victim), before.pieces(victim) - mv.captures());
            prop_assert_eq!(usize::from(before.total(victim) - after.total(victim) - from_hand), mv.captures().len());
            prop_assert_eq!(after.quiet_turns() == 0, mv.is_capture() || mv.kind() == MoveKind::Place);
            for side in Side::BOTH {
                prop_assert_eq!(after.pieces(side).len() as u8 + after.hand(side), after.total(side));
            }
        }
    }

    #[test]
    fn undo_and_redo_restore_everything(mut game in game()) {
        let (end, moves) = (game.clone(), game.moves().to_vec());
        let summary = |game: &Game| (*game.position(), game.occurrences(), game.outcome());
        let mut replay = Game::from_position(*game.start());
        let mut summaries = Vec::new();
        for &mv in &moves {
            summaries.push(summary(&replay));
            replay.play(mv).unwrap();
            let same = replay.positions().filter(|seen| identity(seen) == identity(replay.position()));
            prop_assert_eq!(same.count() as u32, replay.occurrences());
        }
        while game.undo().is_some() {
            prop_assert_eq!(Some(summary(&game)), summaries.pop());
        }
        let mut played_again = game.clone();
        moves.iter().for_each(|&mv| played_again.play(mv).unwrap());
        prop_assert_eq!(&played_again, &end);
        while game.redo().is_some() {}
        prop_assert_eq!(game, end);
    }

    #[test]
    fn a_refused_call_changes_nothing(mut game in game(), from in support::point(), to in support::point()) {
        game.undo();
        let before = game.clone();
        for mv in [Move::place(to), Move::shift(from, to), Move::place(to).capturing(from), Move::removal(to), Move::PASS] {
            if !game.legal_moves().any(|legal| legal == mv) {
                prop_assert!(game.play(mv).is_err());
            }
        }
        prop_assert!(game.play_text("d6-").is_err());
        prop_assert!(game.accept_draw(Side::White).is_err());
        prop_assert!(game.decline_draw(Side::Black).is_err());
        prop_assert_eq!(game, before);
    }

    #[test]
    fn rules_round_trip(rules in rules()) {
        prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        prop_assert_eq!(serde_json::from_value::<Rules>(serde_json::json!(rules)).unwrap(), rules);
    }

    #[test]
    fn positions_and_moves_round_trip(game in game()) {
        let length = game.start().to_bytes().len();
        for position in game.positions() {
            prop_assert_eq!(Position::parse(game.rules(), &position.to_string()), Ok(*position));
            prop_assert_eq!(Position::from_bytes(game.rules(), &position.to_bytes()), Ok(*position));
            prop_assert_eq!(position.to_bytes().len(), length);
            prop_assert_eq!(serde_json::from_value::<Position>(serde_json::json!(position)).unwrap(), *position);
        }
        let mut moves: Vec<Move> = game.legal_moves().collect();
        moves.sort();
        prop_assert!(moves.iter().map(Move::to_string).is_sorted());
        prop_assert_eq!(serde_json::from_value::<Vec<Move>>(serde_json::json!(moves)).unwrap(), moves);
    }

    #[test]
    fn captures_that_stand_apart_are_read_through_the_position(game in game()) {
        let text: String = game.moves().iter().map(|mv| format!(" {mv}").replace('x', " x")).collect();
        let moves: Vec<Move> = game.start().parse_moves(&text).map(Result::unwrap).collect();
        prop_assert_eq!(moves, game.moves());
    }

    #[test]
    fn games_round_trip_with_offers_endings_and_undone_moves(start in start(), seed: u64, calls in 0..80) {
        let (mut game, mut random) = (Game::from_position(start), words(seed));
        for _ in 0..calls {
            let side = Side::BOTH[random() as usize % 2];
            match random() % 16 {
                0 | 1 => drop(game.undo()),
                2 => drop(game.redo()),
                3 | 4 => drop(game.offer_draw(side)),
                5 => drop(game.decline_draw(side)),
                6 => drop(game.time_out(side)),
                7 | 8 => drop(game.reopen()),
                _ => drop(game.position().random_move(&mut random).map(|mv| game.play(mv))),
            }
            prop_assert_eq!(&game.to_string().parse::<Game>().unwrap(), &game);
        }
        prop_assert_eq!(serde_json::from_value::<Game>(serde_json::json!(game)).unwrap(), game);
    }

    #[test]
    fn symmetries_commute_with_moves(game in game()) {
        let (position, board) = (game.position(), game.rules().board());
        let (canonical, to_canonical) = position.canonical();
        prop_assert_eq!(position.transformed(to_canonical), canonical);
        for symmetry in board.symmetries() {
            let image = position.transformed(symmetry);
            prop_assert_eq!(&image.transformed(symmetry.inverse()), position);
            prop_assert_eq!(image.canonical().0, canonical);
            prop_assert_eq!(image.outcome(), position.outcome());
            prop_assert_eq!(image.legal_moves().len(), position.legal_moves().len());
            for mv in position.legal_moves().step_by(3) {
                let after = position.after(mv).unwrap().transformed(symmetry);
                prop_assert_eq!(image.after(mv.transformed(board, symmetry)), Ok(after));
            }
        }
    }

    #[test]
    fn keys_are_equal_exactly_when_positions_repeat(game in game()) {
        for a in game.positions() {
            for b in game.positions() {
                prop_assert_eq!(a.key() == b.key(), identity(a) == identity(b));
            }
        }
    }
}
