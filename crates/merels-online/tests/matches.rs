//! What the vectors in `testdata/referee.jsonl` leave out: the client, records and the stored form.

use merels::{BySide, Event, Point, Prompt, Rules, Side, Stored};
use merels_online::MessageKind::*;
use merels_online::{Client, Clock, MatchEvent, Message, Referee, Stage, Terms};
use merels_records::Format;

/// A casual match after 1. d6 f4, at the time 2,000, with White's client.
fn begun(clock: Clock) -> (Referee, Client) {
    let mut terms = Terms::casual(Rules::STANDARD, Some(clock));
    terms.players = Some(BySide { white: "Ada \"A\"".into(), black: "Bo".into() });
    let (mut referee, mut client) = (Referee::new(terms).unwrap(), Client::new(Some(Side::White)));
    play(&mut referee, "d6", 1000);
    client.receive(&play(&mut referee, "f4", 2000), 0);
    (referee, client)
}

fn play(referee: &mut Referee, mv: &str, now_ms: u64) -> Vec<MatchEvent> {
    let (side, revision) = (referee.game().position().side_to_move(), referee.revision());
    referee.receive(side, Message::play(mv.parse().unwrap(), revision), now_ms).unwrap()
}

#[test]
fn a_client_shows_its_move_at_once_and_takes_it_back_if_it_is_refused() {
    let (mut referee, mut client) = begun(Clock::new(60_000, 0));
    client.tap(Point::B4);
    let [sent] = client.outgoing(0)[..] else { panic!() };
    let offer = referee.receive(Side::Black, Message::new(OfferDraw, 2), 2000).unwrap();
    client.receive(&offer, 0);
    assert_eq!((client.view().last_move, client.view().prompt), (sent.mv, Prompt::Wait));

    let sent = serde_json::to_string(&sent).unwrap();
    let text = serde_json::to_string(&[MatchEvent::Refused { code: "busy".into(), sent }]).unwrap();
    let events = client.receive(&MatchEvent::read_for_client(&text).unwrap(), 0);
    assert!(matches!(events[0], Event::Undone { .. }));
    assert_eq!((client.session().game(), client.view().prompt), (referee.game(), Prompt::Place));
    assert!(client.outgoing(5000).is_empty());
}

#[test]
fn a_client_retries_until_it_hears_and_keeps_a_half_turn() {
    let (mut referee, mut client) = begun(Clock::new(60_000, 0));
    for mv in ["b6", "f2"] {
        client.receive(&play(&mut referee, mv, 2000), 0);
    }
    client.tap(Point::F6);
    client.receive(&referee.leave(Side::Black, 2000).unwrap(), 0);
    client.tap(Point::F4);
    let [sent] = client.outgoing(0)[..] else { panic!() };
    assert_eq!(sent.mv, "f6xf4".parse().ok());
    referee.receive(Side::White, sent, 2000).unwrap();
    assert!(client.outgoing(1999).is_empty());
    assert_eq!(client.outgoing(2000), [sent, Message::new(AskState, 5)]);
    assert!(client.receive(&[referee.state(4000)], 2000).is_empty());
    assert!(client.outgoing(5000).is_empty());
}

#[test]
fn a_client_counts_down_by_the_quickest_state_and_never_rules() {
    let (referee, mut client) = begun(Clock::with_delay(10_000, 1000));
    // This one took five seconds to come.
    client.receive(&[referee.state(3000)], 6000);
    let status = client.status(6000).unwrap();
    assert_eq!(status.remaining_ms, BySide { white: Some(5000), black: Some(10_000) });
    let late = client.status(99_000).unwrap();
    assert_eq!((late.remaining_ms.white, late.stage), (Some(0), Stage::Playing));
}

#[test]
fn a_spectator_catches_up_from_nothing_and_cannot_act() {
    let mut referee = Referee::new(Terms::rated(Rules::SIX, None)).unwrap();
    let (old, mut client) = (play(&mut referee, "d6", 0), Client::new(None));
    assert_eq!((client.status(0), client.outgoing(0)), (None, vec![Message::new(AskState, 0)]));
    let text = serde_json::to_string(&play(&mut referee, "b4", 0)).unwrap();
    let text = text.replacen('[', r#"[{"kind": "chat", "code": 5}, "#, 1);
    assert_eq!(client.receive(&MatchEvent::read_for_client(&text).unwrap(), 0).len(), 4);
    assert!(client.receive(&old, 0).is_empty());
    assert_eq!((client.session().game(), client.view().prompt), (referee.game(), Prompt::Wait));
    assert_eq!(client.send(Resign).unwrap_err().code(), "not_seated");
    assert_eq!(client.play("b2".parse().unwrap()).unwrap_err().code(), "locked");
}

#[test]
fn a_client_says_that_it_has_not_heard_from_the_server() {
    let error = Client::new(Some(Side::White)).send(Resign).unwrap_err();
    assert_eq!(error.code(), "not_started");
    assert!(error.to_string().contains("first state"), "{error}");
}

#[test]
fn the_status_follows_a_pause_an_offer_and_the_end() {
    let (mut referee, _) = begun(Clock::new(60_000, 0));
    referee.receive(Side::Black, Message::new(OfferDraw, 2), 2000).unwrap();
    let status = referee.status(2000);
    assert_eq!((status.running, status.draw_offer), (Some(Side::White), Some(Side::Black)));
    referee.pause(2000).unwrap();
    assert_eq!(referee.status(2000).running, None);

    referee.receive(Side::White, Message::new(Resign, 4), 2000).unwrap();
    referee.receive(Side::White, Message::new(Rematch, 5), 2000).unwrap();
    let status = referee.status(2000);
    assert_eq!(status.wants_rematch, BySide { white: true, black: false });
    assert_eq!(status.allowed, BySide { white: vec![AskState], black: vec![Rematch, AskState] });
}

#[test]
fn only_the_record_of_an_aborted_match_says_so() {
    let mut referee = Referee::new(Terms::rated(Rules::STANDARD, None)).unwrap();
    assert!(referee.record().main_line.comments_after.is_empty());
    referee.receive(Side::White, Message::new(Abort, 0), 0).unwrap();
    assert_eq!(referee.record().main_line.comments_after, ["The match was aborted."]);
}

#[test]
fn a_record_has_the_players_and_the_times() {
    for (clock, control, third) in [
        (Clock::new(300_000, 2000), "300+2", "0:05:00.75"),
        (Clock::new(10_500, 0), "10.5", "0:00:09.25"),
        (Clock::new(11_250, 0), "11.25", "0:00:10"),
        (Clock::with_delay(60_000, 5000), "60d5", "0:01:00"),
        (Clock::days(2), "1/172800", "48:00:00"),
    ] {
        let (mut referee, _) = begun(clock);
        play(&mut referee, "b4", 3250);
        referee.tick(1_000_000_000).unwrap();
        let read = merels_records::read_one(&referee.record().write(Format::Pgn).unwrap()).unwrap();
        assert_eq!(read.game.outcome(), referee.game().outcome());
        assert_eq!(read.record.tag("White"), Some("Ada \"A\""));
        assert_eq!(read.record.tag("TimeControl"), Some(control));
        assert_eq!(read.record.main_line.moves[2].comments, [format!("[%clk {third}]")]);
    }
}

#[test]
fn a_rematch_swaps_the_colours() {
    let next = begun(Clock::days(1)).0.rematch();
    assert_eq!(next.terms().players.as_ref().unwrap().white, "Bo");
    assert_eq!(
        (next.revision(), next.terms().clock, next.terms().rated),
        (0, Some(Clock::days(1)), false)
    );
}

#[test]
fn a_deadlock_is_drawn_rather_than_lost_on_time() {
    let rules = "six,pieces=8,protection=always,board_full=remove,quiet_limit=0,repetition=0";
    // Mills that take from the hand or the board would keep it from filling, so these are only counted.
    let rules = format!("{rules},placing_mill=count").parse().unwrap();
    let mut referee = Referee::new(Terms::rated(rules, None)).unwrap();
    for mv in "b6 c5 d6 d5 f6 e5 b4 c4 f4 e4 b2 c3 d2 d3 f2 e3".split(' ') {
        play(&mut referee, mv, 0);
    }
    assert!(referee.game().position().is_deadlocked());
    assert_eq!(referee.to_match().unwrap().result, merels::GameResult::Draw);
}

#[test]
fn bad_terms_are_refused() {
    let mut both = Clock::days(1);
    both.initial_ms = 1000;
    for clock in [
        Clock::default(),
        Clock::new(0, 1000),
        both,
        Clock::days(u64::MAX),
        Clock::new(1, u64::MAX),
    ] {
        let error = Referee::new(Terms::rated(Rules::STANDARD, Some(clock))).unwrap_err();
        assert_eq!(error.code(), "out_of_range");
    }
    let mut terms = Terms::rated(Rules::STANDARD, None);
    terms.players = Some(BySide::from_fn(|_| "Ada".into()));
    assert_eq!(Referee::new(terms).unwrap_err().code(), "same_player");
}

#[test]
fn version_1_opens_whole_and_damage_is_refused() {
    let stored = include_str!("../../../testdata/formats/referee-v1.json").trim();
    let referee = Referee::from_json(stored).unwrap();
    assert_eq!(
        (referee.to_json().unwrap().as_str(), referee.deadline_ms()),
        (stored, Some(64_000))
    );
    let repeated = format!(r#""accepted":[{}"#, r#"["move",1],"#.repeat(20));
    for (old, new, code) in [
        (r#""accepted":["#, &*repeated, "corrupt"),
        (r#"{"version":1,"terms""#, r#"{"version":2,"terms""#, "unknown_version"),
        (r#""stage":"playing""#, r#""stage":"finished""#, "corrupt"),
        (r#""clocks_ms":["#, r#""clocks_ms":[1,"#, "corrupt"),
        (r#""turn_ms":1000"#, r#""turn_ms":9007199254740992"#, "corrupt"),
    ] {
        assert_eq!(
            Referee::from_json(&stored.replace(old, new)).unwrap_err().code(),
            code,
            "{new}"
        );
    }
    let too_early = begun(Clock::days(1)).0.to_json().unwrap().replace("playing", "starting");
    assert_eq!(Referee::from_json(&too_early).unwrap_err().code(), "corrupt");
}
