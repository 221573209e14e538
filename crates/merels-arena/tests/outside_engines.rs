//! Outside engines that misbehave. They are shell scripts, so these tests need Unix.
#![cfg(unix)]

use std::time::Duration;

use merels::{Position, Reason, Rules};
use merels_arena::uci::Settings;
use merels_arena::{Abort, Arena, Entrant, Played};

/// Two games of an engine that does `on_go` when it is asked to move.
fn against_greedy(start: Position, on_go: &str) -> Result<Vec<Played>, Abort> {
    let cases = format!("uci) echo uciok;; isready) echo readyok;; go*) {on_go};;");
    play(start, &format!("uci:sh -c 'while read line; do case $line in {cases} esac; done'"))
}

fn play(start: Position, name: &str) -> Result<Vec<Played>, Abort> {
    let entrants = [name, "greedy"].map(|name| name.parse::<Entrant>().unwrap());
    let (mut settings, mut games) = (Settings::default(), Vec::new());
    (settings.time, settings.patience) = (Duration::from_millis(1), Duration::from_secs(1));
    let keep = |played| {
        games.push(played);
        Ok(())
    };
    Arena::new(start).games(2).play(|| entrants.each_ref().map(|it| it.seat(&settings)), keep)?;
    Ok(games)
}

#[test]
fn an_engine_that_hangs_dies_or_cheats_forfeits_each_game() {
    for (on_go, cause, reason) in [
        (":", "hung: it did not answer stop", Reason::Timeout),
        ("exec yes info", "hung: it did not answer stop", Reason::Timeout),
        ("exit 3", "died (exit status: 3)", Reason::Abandonment),
        ("echo bestmove d4", "played d4, which is illegal", Reason::Abandonment),
        ("echo bestmove none", "answered \"none\", which is no step", Reason::Abandonment),
        ("exec cat /dev/zero", "wrote a line of over", Reason::Abandonment),
    ] {
        let games = against_greedy(Position::default(), on_go).unwrap();
        assert_eq!(games.len(), 2);
        for played in games {
            let forfeit = played.forfeit.unwrap();
            assert!(forfeit.cause.starts_with(cause), "{on_go}: {forfeit}");
            assert_eq!(forfeit.side, played.first_side);
            assert_eq!(played.game.outcome().unwrap().reason, reason);
        }
    }
}

#[test]
fn a_move_at_the_end_of_an_info_line_is_taken() {
    let start = Position::parse(Rules::STANDARD, "BWB/.../.../.W...W/.../.../BWB w 0 0 0").unwrap();
    let games = against_greedy(start, "echo info depth 1 bestmove b4-a4").unwrap();
    assert_eq!((games[0].game.result().to_string(), &games[0].forfeit), ("1-0".into(), &None));
}

#[test]
fn a_command_that_cannot_start_ends_the_match() {
    let error = play(Position::default(), "uci:no-such-engine").unwrap_err();
    assert!(error.to_string().starts_with("cannot start no-such-engine"), "{error}");
}

#[test]
fn an_engine_that_never_gets_ready_ends_the_match() {
    for (command, cause) in [
        ("false", "it died (exit status: 1)"),
        ("sleep 60", "it hung: it did not answer uci within 1s"),
        ("sh -c 'echo uciok; sleep 60'", "it hung: it did not answer isready within 1s"),
    ] {
        let error = play(Position::default(), &format!("uci:{command}")).unwrap_err();
        assert_eq!(error.to_string(), format!("cannot start {command}: {cause}"));
    }
}

#[test]
fn space_around_a_command_is_no_part_of_it() {
    for text in ["uci:engine -v\r\n", "\u{feff}UCI:\u{a0}engine -v", "uci:\u{c}engine -v"] {
        assert_eq!(text.parse::<Entrant>(), Ok("uci:engine -v".parse().unwrap()), "{text:?}");
    }
}
