//! The regional rules, where the vectors do not look: text, bytes, keys, refusals and passes.

mod support;

use merels::ForcedTurn::{Pass, Removal};
use merels::IllegalMove::*;
use merels::Point::*;
use merels::Side::{Black, White};
use merels::{
    Board, Event, ForcedTurns, Game, Move, MoveKind, Phase, PointSet, Position, Preset, Prompt,
    Reason, RemovalCause, Rules, Session, Step, Turn,
};
use support::{mv, position, testdata_path};

/// Black places the last piece on f6, and White has the one mill.
const ONE_MILL: &str = "el_filja; WWW/.../W.B/....../B.B/W../BB. b 0 1 0;";
const NO_MILLS: &str = "el_filja; WW./.../W../.....W/B.B/W../BB. b 0 1 0;";
/// White closes three lines on g7.
const THREE_LINES: &str = "da_san_qi; WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0;";
/// White blocks Black with d3-d2.
const BLOCKADE: &str = "BWB/.../.../W....W/.W./.../WBB w 0 0 0;";
/// A full board on which every piece is protected, so that neither side can remove one.
const DEADLOCK: &str = "WWW/BBB/WBBW/BBB/WWW w 0 0 0";

fn game(start: &str, moves: &str) -> Game {
    format!("{start} {moves}").parse().unwrap()
}

fn blockade(blocked: &str, moves: &str) -> Game {
    game(&format!("standard,blocked={blocked}; {BLOCKADE}"), moves)
}

fn deadlock(limits: &str) -> Game {
    let rules = format!("six,pieces=8,protection=always,board_full=remove,{limits}");
    Game::from_position(position(&rules, DEADLOCK))
}

#[test]
fn a_pass_and_a_removal_are_moves_of_their_own() {
    let parts = |mv: Move| (mv.kind(), mv.from(), mv.to(), mv.captures(), mv.first_step());
    assert_eq!(parts(mv(" Pass ")), (MoveKind::Pass, None, None, PointSet::EMPTY, Step::Pass));
    assert_eq!(parts(mv("× A1")), (MoveKind::Removal, None, None, A1.into(), Step::Capture(A1)));
    assert_eq!([mv("d6xa1").kind(), mv("d6-d5").kind()], [MoveKind::Place, MoveKind::Shift]);
    assert_eq!(["pass".parse(), "xa1".parse()], [Ok(Step::Pass), Ok(Step::Capture(A1))]);
    let mut moves = ["xa1", "pass", "g7xa1", "g7-g4", "xg7"].map(mv);
    moves.sort();
    assert_eq!(moves.map(|mv| mv.to_string()), ["g7-g4", "g7xa1", "pass", "xa1", "xg7"]);
    for text in ["passxa1", "pass-a1", "x", "xa1-a4"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn a_capture_that_stands_apart_is_a_removal_unless_one_is_owed() {
    let moves = |game: Game| game.moves().iter().map(Move::to_string).collect::<Vec<_>>();
    assert_eq!(moves(game("standard;", "a7 b6 d7 d6 g7 x b6"))[4..], ["g7xb6"]);
    assert_eq!(moves(game(NO_MILLS, "f6 xa7 x f6")), ["f6", "xa7", "xf6"]);
    assert_eq!(moves(game(THREE_LINES, "g7 xb2 xa1 pass xd3")), ["g7xa1xb2", "pass", "xd3"]);
    assert_eq!(moves(game(THREE_LINES, "g7 xa1xb2")), ["g7xa1xb2"]);
    // Written together it is one move, and a wrong one.
    let error = format!("{NO_MILLS} f6xa7").parse::<Game>().unwrap_err().to_string();
    assert!(error.contains("move 1 of the game, f6xa7, is illegal"), "{error}");

    // Where no move is legal, each takes as many captures as it can.
    let over = Position::parse(Rules::THREE, "WW./.../BBB w 0 0 0").unwrap();
    let plain = |text| over.parse_moves(text).map(Result::unwrap).collect::<Vec<_>>();
    assert_eq!(
        plain("g7 xa1 xb2 xd3 pass xd1 xa7"),
        ["g7xa1xb2", "xd3", "pass", "xd1", "xa7"].map(mv)
    );
    assert_eq!(plain("g7xa1 xa1"), ["g7xa1", "xa1"].map(mv));
}

#[test]
fn a_regional_preset_is_named_only_on_an_exact_match() {
    for preset in Preset::ALL {
        assert_eq!(preset.rules().to_string(), preset.name());
    }
    for text in [
        "twelve,board=nine,flying=false,protection=none",
        "standard,repetition=3,different_mills=true",
        "twelve,protection=none",
        "twelve,protection=none,max_captures=2,placing_mill=hand,board_full=remove",
    ] {
        assert_eq!(text.parse::<Rules>().unwrap().to_string(), text);
    }
    assert_eq!(
        "standard,different_mills=true,protection=none,repetition=3".parse(),
        Ok(Rules::ONE_TIME)
    );
}

#[test]
fn each_regional_value_makes_rules_regional() {
    let regional = "max_captures=3 blocked=pass blocked=remove blocked=remove_and_move fly_at=4 \
        placing_mill=mark last_placer_starts=true board_full=loss intervention=true";
    for option in regional.split(' ') {
        assert!(option.parse::<Rules>().unwrap().is_regional(), "{option}");
    }
    assert!(!Rules::TABLETOP.is_regional() && !Rules::ONE_TIME.is_regional());
}

#[test]
fn illegal_moves_say_why() {
    let between = "mul_mulan; .B./B.B/.B./....../.../.../W.B w 3 3 0;";
    let guarded = "mul_mulan,protection=unless_all; B.B/.../.../B...../W.W/.../B.. w 3 3 0;";
    for (game, attempt, reason) in [
        (game("cheng_san_qi;", "a7 b6 d7 d6 g7xd6"), "d6", Marked(D6)),
        (game("dooz;", "a7 b6 d7 d6"), "g7xd6", NotFromBoard),
        (game("el_filja;", "a7 b6 d7 d6"), "g7xd6", NotFromBoard),
        (game("el_filja;", "a7"), "xa7", NoRemovalDue),
        (game("standard;", "a7"), "xa7", NoMill),
        (game("standard;", ""), "pass", CannotPass),
        (game(ONE_MILL, "f6"), "pass", CannotPass),
        (game(ONE_MILL, "f6"), "g7-g4", RemovalRequired),
        (game(ONE_MILL, "f6"), "xa7", NoEnemy(A7)),
        (game(ONE_MILL, "f6 xa1"), "xa7", MustPass),
        (game(NO_MILLS, "f6"), "xa1", OpponentsPiece(A1)),
        (game(NO_MILLS, "f6"), "xg7", NoPiece(G7)),
        (
            game("standard,blocked=remove; BWB/.../.../WWW..W/.../..W/BWB b 0 0 0;", ""),
            "xb4",
            NotBlocking(B4),
        ),
        (blockade("remove", "d3-d2"), "xa7", NoEnemy(A7)),
        (game(THREE_LINES, ""), "g7xa1", SecondCaptureRequired),
        (game(between, ""), "d6", InterventionCaptures),
        (game(between, ""), "d6xb6", InterventionCaptures),
        (game(between, ""), "d6xg1", NotFlanking(G1)),
        (game(between, ""), "d6xb6xd5", NotFlanking(B6)),
        (game(guarded, ""), "d7xa7", Protected(A7)),
    ] {
        assert_eq!(game.check(mv(attempt)), Err(reason), "{attempt} in {game}");
    }
    let two = Move::PASS.capturing_both(A1, D1);
    assert_eq!(game(ONE_MILL, "f6").check(two), Err(TooManyCaptures));
}

#[test]
fn a_position_says_what_each_side_owes() {
    let counted = *game(ONE_MILL, "f6").position();
    let removal = Removal(RemovalCause::CountedMills);
    assert!(counted.forced_turns().eq([removal, Pass, removal, removal]));
    assert_eq!(counted.forced_turns().count_removals(), (2, 1));
    assert_eq!(counted.removal_due(), Some(RemovalCause::CountedMills));
    assert_eq!(
        counted.to_string(),
        "WWW/..B/W.B/....../B.B/W../BB. w 0 0 0 \
         w:remove:counted_mills,b:pass,w:remove:counted_mills,b:remove:counted_mills"
    );
    let blocked = *blockade("remove_and_move", "d3-d2").position();
    assert!(blocked.forced_turns().eq([Removal(RemovalCause::Blocked), Pass]));
    assert!(blockade("pass", "d3-d2").position().forced_turns().eq([Pass]));
    assert_eq!(
        position("standard,fly_at=4", "WW./B../..B/....../W.B/..W/BB. w 0 0 0").phase(White),
        Phase::Flying
    );
}

#[test]
fn a_side_that_only_marks_block_passes_and_has_no_second_turn() {
    let text = "BxB/.../.../x....x/WWW/.../Bx. b 1 0 0";
    let blocked = position("cheng_san_qi,blocked=remove_and_move", text);
    assert!(blocked.forced_turns().eq([Pass]));
    assert_eq!(blocked.after(Move::PASS).unwrap().placements().len(), 14);
}

#[test]
fn any_of_four_flyers_can_be_barred_from_a_point() {
    let rules = "fly_at=4,no_comeback=true";
    for (rows, gap, lines, pairs) in [
        ("WW./.../.../.....W/BBB/.../..W", G7, ["a7-d7-g7", "g1-g4-g7"], [[G4, G1], [A7, D7]]),
        (".W./W.W/.W./....../BBB/.../...", D6, ["b6-d6-f6", "d5-d6-d7"], [[D7, D5], [B6, F6]]),
    ] {
        let choices = |line: usize| [None, Some(pairs[line][0]), Some(pairs[line][1])];
        for barred in choices(0).into_iter().flat_map(|a| choices(1).map(|b| [a, b])) {
            let bars = lines
                .iter()
                .zip(barred)
                .filter_map(|(line, piece)| Some(format!("w:bar:{line}:{}", piece?)));
            let position =
                position(rules, &format!("{rows} w 0 0 0 {}", bars.collect::<Vec<_>>().join(",")));
            for piece in position.pieces(White) {
                let is_free = !barred.contains(&Some(piece));
                assert_eq!(
                    position.destinations(piece).contains(gap),
                    is_free,
                    "{piece} in {position}"
                );
            }
        }
    }
}

#[test]
fn a_full_board_at_the_quiet_limit_has_no_pass() {
    let over = position("nerenchi", "BWB/BBW/WBB/WWBWBW/BWB/WWB/WBW w 0 0 100 w:pass");
    assert_eq!((over.outcome().unwrap().reason, over.must_pass()), (Reason::BoardFull, false));
}

#[test]
fn a_half_turn_counts_its_third_capture_and_shows_its_mark() {
    let mut turn = Turn::new(*game(THREE_LINES, "").position());
    let mut play = |step| {
        turn.play(step)
            .map(|_| (turn.captures_pending(), turn.removals_owed(White), turn.marks()))
            .unwrap()
    };
    assert_eq!(play(Step::Place(G7)), (2, 1, PointSet::EMPTY));
    assert_eq!(play(Step::Capture(A1)), (1, 1, A1.into()));
    assert_eq!(play(Step::Capture(B2)), (0, 1, [A1, B2].into()));
    assert_eq!((turn.awaits_capture(), turn.removals_owed(Black)), (false, 0));
    turn.make_forced_passes();
    assert_eq!((turn.awaits_capture(), turn.partial_move()), (true, None));
    assert_eq!(turn.position().side_to_move(), White);
}

#[test]
fn the_most_mills_that_can_be_counted_fit_in_the_forced_turns() {
    let twelve_pieces = (0..1 << 24).filter(|bits: &u32| bits.count_ones() == 12);
    let mills = |bits| Board::Twelve.mills(PointSet::from_bits(bits).unwrap()).len();
    assert_eq!(twelve_pieces.map(mills).max(), Some(7));

    let rules = "el_filja,board=twelve,last_placer_starts=true";
    let seven_each = game(&format!("{rules}; WWW/WWW/WWW/BBBWWW/BBB/BBB/BB. b 0 1 0;"), "g1");
    let forced = seven_each.position().forced_turns();
    assert_eq!((forced.len(), forced.count_removals()), (27, (7, 7)));
    assert_eq!(
        forced.then(Pass).map(|full| (full.len(), full.then(Pass))),
        Some((ForcedTurns::CAPACITY, None))
    );
}

#[test]
fn marks_and_forced_turns_are_validated() {
    for (rules, text, code) in [
        ("standard", "Wx./.../.../....../.../.../... w 8 8 0", "impossible_mark"),
        ("cheng_san_qi", "Wx./WW./.../....../.../.../BBB w 0 0 0", "impossible_mark"),
        ("standard", "WW./W../.../....../.../.../BBB w 0 0 0 w:pass", "impossible_forced_turn"),
        (
            "nerenchi",
            "WW./W../.../....../.../.../BBB w 0 0 0 w:remove:third_line",
            "impossible_forced_turn",
        ),
        (
            "dooz",
            "WW./W../.../....../.../.../BBB w 0 0 0 w:remove:board_full",
            "impossible_forced_turn",
        ),
        ("nerenchi", "WW./W../.../....../.../.../BBB w 0 0 0 b:pass", "unexpected_text"),
        ("nerenchi", "WW./W../.../....../.../.../BBB w 0 0 0 w:pass,w:pass", "unexpected_text"),
        ("el_filja", "WW./W../.../....../.../.../BBB w 0 0 0 w:remove", "unexpected_text"),
        (
            "el_filja",
            "WW./W../.../....../.../.../BBB w 0 0 0 w:remove:no_mills,b:remove:counted_mills",
            "unexpected_text",
        ),
    ] {
        let error = Position::parse(rules.parse().unwrap(), text).unwrap_err();
        assert_eq!(error.code(), code, "{text}");
    }
    let mut setup = game(THREE_LINES, "").position().to_setup();
    setup.marks = A7.into();
    assert_eq!(setup.to_position(Rules::DA_SAN_QI).unwrap_err().code(), "impossible_mark");
    setup.marks = D4.into();
    assert_eq!(setup.to_position(Rules::DA_SAN_QI).unwrap_err().code(), "off_board");
}

#[test]
fn bytes_have_a_tail_only_under_rules_that_need_one() {
    let form = |rules: &str| {
        let bytes = Position::new(rules.parse().unwrap()).to_bytes();
        (bytes[0], bytes.len())
    };
    for rules in ["standard", "dooz", "mul_mulan", "fly_at=4,blocked=remove,board_full=loss"] {
        assert_eq!(form(rules), (1, 11), "{rules}");
    }
    let tailed = "placing_mill=mark placing_mill=count last_placer_starts=true max_captures=3 \
        board_full=both_remove blocked=remove_and_move";
    for rules in tailed.split(' ') {
        assert_eq!(form(rules), (2, 19), "{rules}");
    }

    let due = *game(THREE_LINES, "g7xa1xb2").position();
    let stored = std::fs::read(testdata_path("formats/position-v2.bin")).unwrap();
    assert_eq!(Position::from_bytes(Rules::DA_SAN_QI, &stored), Ok(due));
    assert_eq!(*due.to_bytes(), *stored);

    let code = |rules, bytes: &[u8]| Position::from_bytes(rules, bytes).unwrap_err().code();
    assert_eq!(code(Rules::TWELVE, &stored), "other_rules");
    assert_eq!(code(Rules::DA_SAN_QI, &Position::new(Rules::TWELVE).to_bytes()), "other_rules");
    for (at, byte) in [(14, 0x80), (15, 0x37), (15, 0x08)] {
        let mut damaged = stored.clone();
        damaged[at] = byte;
        assert_eq!(code(Rules::DA_SAN_QI, &damaged), "corrupt", "byte {at}");
    }
}

#[test]
fn marks_and_forced_turns_are_part_of_what_repeats() {
    let texts =
        ["WW./B../.../....../.../.../... w 5 5 0", "WW./Bx./.../....../.../.../... w 5 5 0"];
    let positions = texts.into_iter().flat_map(|text| [text.to_owned(), format!("{text} w:pass")]);
    let positions: Vec<_> = positions.map(|text| position("da_san_qi", &text)).collect();
    for (index, first) in positions.iter().enumerate() {
        for (other, second) in positions.iter().enumerate() {
            assert_eq!(first.key() == second.key(), index == other);
            assert_eq!(
                Game::from_position(*first).occurrences_of(second),
                u32::from(index == other)
            );
        }
    }
    assert_eq!(positions[0].key(), position("twelve", texts[0]).key());
}

#[test]
fn a_game_never_passes_by_itself() {
    let mut game = blockade("pass", "d3-d2");
    assert_eq!(game.check(mv("d2-d3")), Err(MustPass));
    assert_eq!([game.make_forced_passes(), game.make_forced_passes()], [1, 0]);
    game.play_text("d2-d3").unwrap();
    assert_eq!([game.undo(), game.undo()], [Some(mv("d2-d3")), Some(Move::PASS)]);
    assert_eq!((game.make_forced_passes(), game.undone_moves()), (1, &[mv("d2-d3")][..]));
}

#[test]
fn passes_stop_at_a_limit_and_are_not_begun_without_one() {
    for (limits, passes, reason) in [
        ("quiet_limit=1000,repetition=0", 2000, Some(Reason::QuietLimit)),
        ("quiet_limit=0,repetition=9", 16, Some(Reason::Repetition)),
        ("quiet_limit=0,repetition=0", 0, None),
    ] {
        let mut game = deadlock(limits);
        let (start, session) = (*game.position(), Session::from_game(game.clone()));
        assert_eq!([start.is_deadlocked(), start.is_stalled()], [reason.is_none(); 2], "{limits}");
        assert_eq!(game.make_forced_passes(), passes, "{limits}");
        assert_eq!(game.outcome().map(|outcome| outcome.reason), reason);
        assert_eq!(session.game(), &game);
        let playout = merels::Playouts::new().play(&start, || 0);
        assert_eq!((playout.outcome, playout.turns), (game.outcome(), passes as u32));
    }
    let mut session = Session::from_game(deadlock("quiet_limit=0,repetition=0"));
    assert_eq!(session.view().prompt, Prompt::Deadlock);
    assert_eq!(session.tap(B6), [Event::Ignored { point: B6, reason: MustPass.into() }]);
    assert!(!blockade("pass,quiet_limit=0", "d3-d2").position().is_deadlocked());
}

#[test]
fn an_automatic_pass_is_undone_and_redone_with_the_move_before_it() {
    let mut session = Session::from_game(blockade("pass", ""));
    let events = session.play(mv("d3-d2")).unwrap();
    let passed = [
        Event::Passed { side: Black },
        Event::TurnEnded { side: Black, mv: Move::PASS, number: 2 },
    ];
    assert!(events.ends_with(&passed), "{events:?}");
    session.play(mv("d2-d3")).unwrap();
    let end = session.clone();
    let played = [(); 2].map(|()| (session.undo(), session.game().moves().len()).1);
    assert_eq!((played, session.redo()), ([2, 0], events));
    session.redo();
    assert_eq!(session, end);

    // No move comes before this pass.
    let mut session =
        Session::from_game(Game::from_position(*blockade("pass", "d3-d2").position()));
    assert_eq!((session.undo(), session.game().moves()), (vec![], &[Move::PASS][..]));
}

#[test]
fn an_automatic_pass_lapses_no_offer() {
    let mut session = Session::from_game(blockade("pass", ""));
    session.offer_draw(White).unwrap();
    session.play(mv("d3-d2")).unwrap();
    assert_eq!(session.view().draw_offer, Some(White));
    let reopened: Game = session.game().to_string().parse().unwrap();
    assert_eq!(reopened.draw_offer(), Some(White));
    session.play(mv("d2-d3")).unwrap();
    session.play(mv("d1-d2")).unwrap();
    assert_eq!(session.view().draw_offer, None);
}

#[test]
fn an_automatic_pass_is_not_made_twice() {
    let [mut server, mut client] = [(); 2].map(|()| Session::from_game(blockade("pass", "")));
    server.play_as(White, 1, mv("d3-d2")).unwrap();
    let played = server.clone();
    assert_eq!(server.play_as(Black, 2, Move::PASS), Ok(vec![]));
    for (side, number, code) in [
        (White, 2, "wrong_move_number"),
        (White, 1, "wrong_move_number"),
        (White, 3, "cannot_pass"),
    ] {
        assert_eq!(server.play_as(side, number, Move::PASS).unwrap_err().code(), code);
    }
    assert_eq!(server, played);

    // A server that keeps only a `Game` may not have passed yet.
    assert!(
        client.adopt(&blockade("pass", "d3-d2")).unwrap().contains(&Event::Passed { side: Black })
    );
    for moves in ["d3-d2", "d3-d2 pass"] {
        assert_eq!((client.adopt(&blockade("pass", moves)), &client), (Ok(vec![]), &played));
    }
}

#[test]
fn a_pass_that_an_ending_held_back_is_made_when_the_game_reopens() {
    let mut session = Session::from_game(blockade("pass", "d3-d2 resignation:black"));
    assert_eq!(session.game().moves().len(), 1);
    assert!(session.reopen().contains(&Event::Passed { side: Black }));
}

#[test]
fn pictures_show_marks_and_removals() {
    let count = |svg: String, class: &str| svg.matches(&format!("class=\"{class}\"")).count();
    let due = game(THREE_LINES, "g7xa1xb2");
    assert_eq!(count(due.to_svg(), "mark"), 2);
    assert!(due.to_svg().contains("with black to move"));
    assert_eq!(due.position().diagram().to_string().matches('x').count(), 2);
    let removal = Turn::new(*game(THREE_LINES, "g7xa1xb2 pass").position());
    assert_eq!(count(removal.to_svg(), "capturable"), 3);
}
