//! Sequences of matches and imported standings on a ladder.
#![no_main]

use arbitrary::Arbitrary;
use merels::{GameResult, Ladder, Match, Mode, RatingSystem, Standing, Title};

#[derive(Arbitrary, Debug)]
enum Call {
    Record {
        id: u8,
        players: [u8; 2],
        is_chess: bool,
        result: u8,
        mode: u8,
        abandoned: bool,
        time: Option<u64>,
    },
    Import {
        player: u8,
        rating: i16,
        deviation: u16,
        volatility: u16,
        wins: u32,
        points: u64,
    },
    ImportFloats {
        player: u8,
        floats: [f64; 3],
    },
}

const PLAYERS: [&str; 3] = ["ada", "bo", "cy"];
const RESULTS: [GameResult; 4] =
    [GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw, GameResult::Unfinished];

fn pick<T: Copy>(from: &[T], byte: u8) -> T {
    from[usize::from(byte) % from.len()]
}

libfuzzer_sys::fuzz_target!(|input: (u8, u16, Vec<Call>)| {
    let (system, number, calls) = input;
    let systems = [
        RatingSystem::None,
        RatingSystem::Elo { k: number },
        RatingSystem::Glicko2 { idle_period: number.into() },
    ];
    let Ok(mut ladder) = Ladder::new(pick(&systems, system)) else { return };
    ladder.add_title(Title::new("chess", u32::MAX, 1, 0).with_badge("Mate", 1)).unwrap();
    for call in calls {
        let (before, mut standing) = (ladder.clone(), Standing::default());
        let may_change = match call {
            Call::Record { id, players, is_chess, result, mode, abandoned, time } => {
                let mut played = Match::new(pick(&RESULTS, result), pick(Mode::ALL, mode));
                (played.abandoned, played.time) = (abandoned, time);
                let ([white, black], title) = (
                    players.map(|byte| pick(&PLAYERS, byte)),
                    if is_chess { "chess" } else { Title::MILL },
                );
                ladder
                    .record(&id.to_string(), title, white, black, played)
                    .is_ok_and(|awards| !awards.is_empty())
            }
            Call::Import { player, rating, deviation, volatility, wins, points } => {
                (standing.rating, standing.deviation) = (rating.into(), f64::from(deviation % 351));
                (standing.volatility, standing.wins, standing.points) =
                    (f64::from(volatility) / 65535.0, wins, points);
                ladder.set_standing(Title::MILL, pick(&PLAYERS, player), standing).is_ok()
            }
            Call::ImportFloats { player, floats } => {
                [standing.rating, standing.deviation, standing.volatility] = floats;
                ladder.set_standing(Title::MILL, pick(&PLAYERS, player), standing).is_ok()
            }
        };
        assert!(may_change || ladder == before);
        for player in PLAYERS {
            let standing = ladder.standing(Title::MILL, player).unwrap();
            standing.check().unwrap();
            assert!(standing.badges.len() <= 1);
        }
    }
    merels_fuzz::check_json(&ladder);
});
