//! Points, badges, ratings and the ladder.

mod support;

use merels::GameResult::{BlackWins, Draw, Unfinished, WhiteWins};
use merels::{
    Award, BySide, Game, Ladder, Match, Mode, Ranking, RatingSystem, Side, Standing, Title, settle,
};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, from_value, json};

const WIN: Match = Match::new(WhiteWins, Mode::Online);

fn is_close(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-4
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_close(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| is_close(a, &b[key]))
        }
        _ => a == b,
    }
}

#[test]
fn settlements() {
    let rows = support::json_rows("settlements.jsonl");
    assert_eq!(rows.len(), 19);
    for row in rows {
        let title = from_value(row["title"].clone()).unwrap();
        let system = from_value(row["rating_system"].clone()).unwrap();
        let (before, played) =
            (from_value(row["before"].clone()).unwrap(), from_value(row["match"].clone()).unwrap());
        match settle(&title, system, &before, &played) {
            Ok(settled) => {
                assert!(is_close(&json!(settled), &row["settled"]), "{}: {settled:?}", row["name"])
            }
            Err(error) => assert_eq!(error.code(), row["error"], "{}", row["name"]),
        }
    }
}

#[test]
fn the_usual_idle_period_is_a_week() {
    assert_eq!(RatingSystem::GLICKO2, RatingSystem::Glicko2 { idle_period: 604_800 });
}

#[test]
fn a_match_with_a_time_says_when_its_players_last_played() {
    let played = Match::new(Draw, Mode::Online).at(1_800_000_000);
    let settled = settle(&Title::mill(), RatingSystem::GLICKO2, &BySide::default(), &played);
    assert_eq!(settled.unwrap().standings.black.last_played, Some(1_800_000_000));
}

#[test]
fn a_match_pays_once_and_its_id_cannot_be_reused() {
    let mut ladder = Ladder::default();
    assert!(!ladder.record("m", "mill", "a", "b", WIN).unwrap().is_empty());
    let before = ladder.clone();
    assert_eq!(ladder.record("m", "mill", "a", "b", WIN.at(5)), Ok(vec![]));
    for (id, title, black, played, code) in [
        ("m", "mill", "b", Match::new(Draw, Mode::Online), "match_conflict"),
        ("m", "mill", "b", Match::new(WhiteWins, Mode::Local), "match_conflict"),
        ("m", "mill", "c", WIN, "match_conflict"),
        ("n", "mill", "a", WIN, "same_player"),
        ("n", "mill", "", WIN, "empty_id"),
        ("n", "dama", "b", WIN, "unknown_title"),
        ("n", "mill", "b", Match::of(&Game::default(), Mode::Online), "unfinished"),
        ("n", "mill", "b", Match::new(Unfinished, Mode::Computer), "unfinished"),
    ] {
        assert_eq!(ladder.record(id, title, "a", black, played).unwrap_err().code(), code);
    }
    assert_eq!(ladder, before);
}

#[test]
fn one_who_leaves_gets_nothing_and_one_who_resigns_is_paid() {
    for (ending, points) in [("abandonment", 0), ("resignation", 3), ("timeout", 3)] {
        let game: Game = format!("standard; d6 {ending}:white").parse().unwrap();
        let settled = settle(
            &Title::mill(),
            RatingSystem::None,
            &BySide::default(),
            &Match::of(&game, Mode::Online),
        )
        .unwrap();
        assert_eq!((settled.standings.white.points, settled.standings.black.points), (points, 18));
    }
}

#[test]
fn titles_share_a_rating_and_keep_their_own_points() {
    let mut ladder = Ladder::new(RatingSystem::ELO).unwrap();
    ladder.add_title(Title::new("chess", 5, 2, 1)).unwrap();
    ladder.record("1", "chess", "c", "a", WIN).unwrap();
    ladder.record("2", "mill", "a", "b", WIN).unwrap();
    let board = |title, by| {
        let rows = ladder.leaderboard(title, by, 10).unwrap();
        rows.into_iter()
            .map(|(id, standing)| (id, standing.rating.round(), standing.points))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        board("mill", Ranking::Rating),
        [("c", 1516.0, 0), ("a", 1501.0, 18), ("b", 1483.0, 3)]
    );
    assert_eq!(board("chess", Ranking::Points), [("c", 1516.0, 5), ("a", 1501.0, 1)]);
}

#[test]
fn a_ladder_keeps_its_settings_and_a_standing_from_elsewhere() {
    let (mut ladder, chess) =
        (Ladder::new(RatingSystem::ELO).unwrap(), Title::new("chess", 5, 2, 1));
    ladder.add_title(chess.clone()).unwrap();
    assert_eq!(ladder.rating_system(), RatingSystem::ELO);
    assert_eq!(ladder.titles().collect::<Vec<_>>(), [&chess, &Title::mill()]);

    let mut standing = Standing::default();
    (standing.rating, standing.points) = (1800.0, 40);
    ladder.set_standing("chess", "ada", standing.clone()).unwrap();
    assert_eq!(ladder.standing("chess", "ada"), Ok(standing.clone()));
    standing.points = 0;
    assert_eq!(ladder.standing("mill", "ada"), Ok(standing));
}

fn played() -> impl Strategy<Value = Match> {
    let modes = select(&[Mode::Online, Mode::Online, Mode::Computer, Mode::Local][..]);
    (select(&[WhiteWins, BlackWins, Draw][..]), modes, any::<bool>(), any::<Option<u32>>())
        .prop_map(|(result, mode, left, time)| {
            let mut played = Match::new(result, mode);
            (played.abandoned, played.time) = (left && result != Draw, time.map(u64::from));
            played
        })
}

fn extreme_standing() -> impl Strategy<Value = Standing> {
    let within = |low: f64, high: f64| prop_oneof![Just(low), Just(high), low..high];
    (within(-10_000.0, 10_000.0), within(1.0, 350.0), within(0.001, 1.0)).prop_map(|rated| {
        let mut standing = Standing::default();
        (standing.rating, standing.deviation, standing.volatility) = rated;
        standing
    })
}

proptest! {
    #![proptest_config(support::seeded())]

    #[test]
    fn payouts_add_up_and_the_badge_comes_with_the_fifth_win(matches in prop::collection::vec(played(), 0..80)) {
        let (mut ladder, mut points, mut wins) = (Ladder::default(), 0, 0);
        for (id, played) in matches.into_iter().enumerate() {
            let before = ladder.clone();
            let awards = ladder.record(&id.to_string(), "mill", "a", "b", played).unwrap();
            if played.mode != Mode::Online {
                prop_assert_eq!((&ladder, awards), (&before, vec![]));
                continue;
            }
            wins += u32::from(played.result == WhiteWins);
            points += match played.result { WhiteWins => 18, Draw => 8, _ if played.abandoned => 0, _ => 3 };
            let badge = Award::Badge { side: Side::White, name: "Three in a Row".into() };
            prop_assert_eq!(awards.contains(&badge), played.result == WhiteWins && wins == 5);
            let standing = ladder.standing("mill", "a").unwrap();
            prop_assert_eq!((standing.points, standing.wins, standing.badges.len()), (points, wins, usize::from(wins >= 5)));
        }
        prop_assert_eq!(serde_json::from_str::<Ladder>(&json!(ladder).to_string()).unwrap(), ladder);
    }

    #[test]
    fn ratings_stay_finite_and_a_winner_never_falls(
        white in extreme_standing(),
        black in extreme_standing(),
        system in select(&[RatingSystem::GLICKO2, RatingSystem::ELO][..]),
        matches in prop::collection::vec(played(), 1..40),
    ) {
        let mut standings = BySide { white, black };
        for played in matches {
            let after = settle(&Title::mill(), system, &standings, &played).unwrap().standings;
            prop_assert_eq!((after.white.check(), after.black.check()), (Ok(()), Ok(())));
            if let Some(winner) = played.result.winner() {
                prop_assert!(after[winner].rating >= standings[winner].rating - 1e-9);
                prop_assert!(after[!winner].rating <= standings[!winner].rating + 1e-9);
            }
            standings = after;
        }
    }
}

#[test]
fn a_badge_is_awarded_once_whatever_it_is_called() {
    let won = Match::new(WhiteWins, Mode::Online);
    let badges = |title: &Title, wins, held: &[&str]| {
        let mut before = BySide::<Standing>::default();
        (before.white.wins, before.white.badges) =
            (wins, held.iter().map(|&id| id.into()).collect());
        settle(title, RatingSystem::None, &before, &won).unwrap().standings.white.badges
    };
    let translated = Title::mill().with_badge_name("Drei in einer Reihe");
    let made_anew = Title::mill().with_badge("Trois alignés", 5);
    assert_eq!(badges(&translated, 4, &[]), ["Three in a Row"]);
    assert_eq!(badges(&translated, 9, &[]), ["Three in a Row"]);
    for title in [&translated, &made_anew] {
        assert_eq!(badges(title, 5, &["Three in a Row"]), ["Three in a Row"]);
        assert_eq!(badges(title, 5, &["Tre i rad"]), ["Tre i rad"]);
    }
    let next = Title::mill().with_badge("veteran", 10);
    assert_eq!(badges(&next, 9, &["Three in a Row"]), ["Three in a Row", "veteran"]);
}

#[test]
fn milliseconds_and_a_stored_zero_never_move_a_rating() {
    let (now, won) = (1_800_000_000, Match::new(WhiteWins, Mode::Online));
    let mut before = BySide::<Standing>::default();
    before.white.deviation = 50.0;
    let after = |before: &BySide<Standing>, time| {
        settle(&Title::mill(), RatingSystem::GLICKO2, before, &won.at(time)).map(|it| it.standings)
    };
    assert_eq!(after(&before, 1000 * now).unwrap_err().code(), "out_of_range");

    // One that was stored is not known to be any time, and gives way to the next.
    let expected = after(&before, now).unwrap();
    for stored in [1000 * now, 0] {
        before.white.last_played = Some(stored);
        assert_eq!(after(&before, now).unwrap(), expected);
    }
}
