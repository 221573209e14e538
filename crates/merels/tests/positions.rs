//! What a position says of itself, and corners of the rules that random games seldom reach.

mod support;

use merels::Side::{Black, White};
use merels::{Game, IllegalMove, Outcome, Phase, Point::*, Position, Reason, Rules};
use support::{mv, position};

#[test]
fn each_side_has_its_own_phase_and_mills() {
    let late = position("standard", "WWW/.../.../B..B../.../B../B.. w 0 0 0");
    assert_eq!([late.phase(White), late.phase(Black)], [Phase::Flying, Phase::Moving]);
    assert_eq!(Position::new(Rules::THREE).phase(White), Phase::Placing);
    assert_eq!(late.mills(White).collect::<Vec<_>>(), ["a7-d7-g7".parse().unwrap()]);
    assert_eq!((late.in_mill(White), late.in_mill(Black).len()), ([A7, D7, G7].into(), 0));
}

#[test]
fn the_quiet_counter_runs_down_to_a_draw_or_up_to_a_stall() {
    let after = |rules, quiet: u16| {
        let position = position(rules, &format!("WW./.../..B/W....W/B.B/W.B/BB. w 0 0 {quiet}"));
        (position.turns_until_draw(), position.is_stalled())
    };
    assert_eq!(after("standard", 97), (Some(3), false));
    assert_eq!(after("standard,quiet_limit=0", 65_534), (None, false));
    assert_eq!(after("standard,quiet_limit=0", 65_535), (None, true));
}

#[test]
fn a_game_that_has_ended_in_two_ways_has_no_moves() {
    let lost = position("standard", "WW./.../.../B..B../.../B../B.. w 0 0 100");
    assert_eq!(lost.outcome(), Some(Outcome::win(Black, Reason::TwoPieces)));
    assert_eq!(lost.legal_moves().next(), None);
}

#[test]
fn a_swing_is_barred_beside_no_comeback_and_only_into_a_mill() {
    let both = "standard,no_swing=true,no_comeback=true";
    let swung = position(both, "WW./.../..B/W....W/B.B/W.B/BB. w 0 0 0 w:swing:g7-g4");
    assert_eq!(swung.check(mv("g4-g7xa1")), Err(IllegalMove::NoSwing { from: G4, to: G7 }));
    // The line that both points lie on is no mill once the piece has moved along it.
    let broken = position(both, ".WW/.W./..B/W...../B.B/W.B/BB. w 0 0 0 w:swing:a7-d7");
    assert_eq!(broken.check(mv("d7-a7")), Ok(()));
}

#[test]
fn two_lines_take_one_piece_of_the_last_three_and_never_a_protected_one() {
    let last_three = position("standard,max_captures=2", "WW./B.B/.../.....W/B../.../..W w 1 0 0");
    assert_eq!(last_three.check(mv("g7xc3")), Ok(()));
    let guarded = position("standard,max_captures=2", "WW./BBB/.../.....W/B.B/.../..W w 1 0 0");
    assert_eq!(guarded.check(mv("g7xc3xd6")), Err(IllegalMove::Protected(D6)));
}

#[test]
fn outcomes_and_games_print() {
    let outcome = Outcome::win(Black, Reason::Blocked);
    assert_eq!(outcome.to_string(), "Black wins: White is blocked");
    assert_eq!(outcome.result().winner(), Some(Black));
    let game: Game = "three; d4".parse().unwrap();
    assert_eq!(format!("{game:?}"), "Game(v1; three; .../.../... w 3 3 0; d4)");
    assert_eq!(format!("{:?}", game.position()), "Position(three; .../.W./... b 2 3 0)");
}
