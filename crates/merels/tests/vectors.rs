//! The answers in `testdata/`, which independent implementations computed.

mod support;

use merels::{Game, Position, Rules};
use serde_json::{Value, json};
use support::{json_rows, position, testdata};

/// The deepest counts are the benchmarks' work.
const MOST_LEAVES: u64 = 100_000_000;

fn start_of(row: &Value) -> Game {
    let rules: Rules = row["rules"].as_str().unwrap().parse().unwrap();
    match row["position"].as_str() {
        Some(text) => Game::from_position(Position::parse(rules, text).unwrap()),
        None => Game::new(rules),
    }
}

fn assert_end(game: &Game, row: &Value) {
    let text = game.position().to_string();
    let five_fields: Vec<_> = text.split(' ').take(5).collect();
    assert_eq!(five_fields.join(" "), row["end"], "{row}");
    assert_eq!(json!(game.result()), row["result"], "{row}");
    assert_eq!(json!(game.outcome().map(|outcome| outcome.reason)), row["reason"], "{row}");
}

#[test]
fn edge_cases() {
    let rows = json_rows("cases.jsonl");
    assert_eq!(rows.len(), 128);
    for row in rows {
        let mut game = start_of(&row);
        for text in row["moves"].as_str().unwrap().split_whitespace() {
            game.play_text(text).unwrap_or_else(|error| panic!("{text}: {error} in {row}"));
        }
        assert_end(&game, &row);
        let mut legal: Vec<_> = game.legal_moves().collect();
        legal.sort();
        assert_eq!(json!(legal), row["legal"], "{}", row["name"]);
    }
}

#[test]
fn whole_games() {
    let rows = json_rows("games.jsonl");
    assert_eq!(rows.len(), 284);
    for row in rows {
        let mut game = start_of(&row);
        let mut counts = Vec::new();
        for text in row["moves"].as_str().unwrap().split_whitespace() {
            counts.push(game.legal_moves().len().to_string());
            assert_eq!(game.play_text(text).unwrap().to_string(), text);
        }
        assert_eq!(counts.join(" "), row["legal_counts"]);
        assert_end(&game, &row);
    }
}

#[test]
fn perft() {
    let table = testdata("perft.tsv");
    assert_eq!(table.lines().count(), 152);
    for row in table.lines().skip(1) {
        let [rules, text, counts] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let counts = counts.split(' ').map(|count| count.parse::<u64>().unwrap());
        for (depth, count) in (1..).zip(counts.take_while(|&count| count < MOST_LEAVES)) {
            assert_eq!(position(rules, text).perft(depth), count, "{row} at depth {depth}");
        }
    }
}
