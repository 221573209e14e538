//! Moves that are made step by step.

mod support;

use std::collections::BTreeSet;

use merels::{Point, Side, Step, Turn};
use proptest::prelude::*;
use support::{game, seeded};

fn assert_sets_are_the_legal_steps(turn: &Turn) {
    let single = if turn.awaits_capture() { Step::Capture } else { Step::Place };
    let sets = turn.step_sets();
    let mut steps = BTreeSet::from_iter(sets.placements.iter().map(Step::Place));
    steps.extend(sets.captures.iter().map(Step::Capture));
    steps.extend(sets.pass.then_some(Step::Pass));
    assert_eq!(
        (turn.awaits_capture(), turn.capturable()),
        (!sets.captures.is_empty(), sets.captures)
    );
    steps.extend(sets.slides().map(|(from, to)| Step::Shift(from, to)));
    for (from, all) in sets.flights() {
        steps.extend(all.iter().map(|to| Step::Shift(from, to)));
    }
    assert_eq!(sets.is_empty(), steps.is_empty(), "{turn:?}");
    for (&from, &to) in
        Point::ALL.iter().flat_map(|from| Point::ALL.iter().map(move |to| (from, to)))
    {
        let is_listed = steps.contains(&Step::Shift(from, to));
        assert_eq!(sets.contains(Step::Shift(from, to)), is_listed, "{from}-{to} in {turn:?}");
        assert_eq!(sets.destinations(from).contains(to), is_listed, "{from}-{to} in {turn:?}");
    }
    assert_eq!(steps, turn.legal_steps().collect(), "{turn:?}");
    for step in turn.position().board().points().iter().map(single) {
        assert_eq!(turn.check(step).is_ok(), steps.contains(&step), "{step:?} in {turn:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_steps_of_a_move_come_in_a_legal_order(game in game()) {
        let position = game.position();
        for mv in position.legal_moves() {
            let mut turn = Turn::new(*position);
            let last = position.steps(mv).unwrap().map(|step| turn.play(step).unwrap()).last();
            prop_assert_eq!(last, Some(Some(mv)));
        }
    }

    #[test]
    fn a_half_turn_leads_to_the_moves_that_begin_with_it(game in game()) {
        for position in game.positions().rev().take(12) {
            let captures = || position.legal_moves().filter(|mv| mv.is_capture() && mv.to().is_some());
            for begun in captures().take(3) {
                let mut turn = Turn::new(*position);
                turn.play(begun.first_step()).unwrap();
                let unprotected = position.unprotected(!position.side_to_move());
                let pairs = position.board().flanks(begun.to().unwrap());
                let flanking = pairs.filter(|pair| pair.is_subset(position.pieces(!position.side_to_move()))).flatten().collect();
                prop_assert_eq!(turn.is_intervention(), game.rules().intervention() && !unprotected.is_disjoint(flanking));
                prop_assert_eq!(turn.capturable(), if turn.is_intervention() { unprotected & flanking } else { unprotected });
                for mv in captures() {
                    let continues = mv.first_step() == begun.first_step();
                    prop_assert_eq!(turn.step_towards(mv).is_some(), continues);
                }
            }
        }
    }

    #[test]
    fn a_half_turn_shows_what_it_has_done_so_far(game in game()) {
        assert_sets_are_the_legal_steps(&Turn::new(*game.position()));
        for (before, &mv) in game.positions().zip(game.moves()) {
            let (mut turn, mover, after) = (Turn::new(*before), before.side_to_move(), before.after(mv).unwrap());
            let mut to_take = mv.captures();
            prop_assert_eq!(turn.captures_pending(), 0);
            for step in before.steps(mv).unwrap() {
                assert_sets_are_the_legal_steps(&turn);
                turn.play(step).unwrap();
                if let Step::Capture(point) = step {
                    to_take -= point.into();
                }
                prop_assert_eq!(turn.partial_move().is_none(), to_take.is_empty());
                prop_assert_eq!(turn.pieces(mover), after.pieces(mover));
                prop_assert_eq!(turn.pieces(!mover), after.pieces(!mover) | to_take);
                prop_assert_eq!(Side::BOTH.map(|side| turn.hand(side)), Side::BOTH.map(|side| after.hand(side)));
                prop_assert_eq!(turn.memory(mover), after.memory(mover));
                // An earned capture can still find nothing to take.
                let most = if turn.is_intervention() { 2 } else { game.rules().max_captures().min(2) };
                if mv.captures().len() == usize::from(most) {
                    prop_assert_eq!(usize::from(turn.captures_pending()), to_take.len());
                }
            }
        }
    }
}
