//! The calls that need no object: geometry, patterns, the course, scoring a match, and records.

use merels::{Board, BySide, Game, GameResult, Match, Mode, Move, RatingSystem, Rules, Side};
use merels::{Settlement, Standing, Stored, Title};
use merels_coach::Lesson;
use merels_records::Record;

use crate::call::{Json, calls};
use crate::error::Error;
use crate::records::{self, Entry, Found, RecordFormat};
use crate::settings;
use crate::start::game_at;
use crate::{geometry, patterns};

/// What these calls are made on. It holds nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Library;

calls! {
    for _: Library;

    /// The presets, the options of the rules, the defaults of scoring, and the words of the reasons.
    "settings" {} -> settings::Settings => Default::default();
    /// The points, edges and lines of a `board`.
    "geometry" { board: Board } -> geometry::Geometry => geometry::Geometry::of(board);
    /// The kind and the points of a `move`.
    "parse_move" { r#move: Move } -> geometry::MoveParts => geometry::MoveParts::of(r#move);
    /// The lessons that teach the standard game, in order.
    "course" {} -> Vec<Lesson> => Lesson::course();

    /// The patterns of `side` where a `game` stands, or else in a `position` under `rules`.
    "patterns" {
        side: Side, game: Option<Game>, rules: Option<Rules>, position: Option<String>
    } -> patterns::Patterns => match (game, rules, position) {
        (Some(game), None, None) => patterns::Patterns::of(game.position(), side),
        (None, rules, position @ Some(_)) => patterns::Patterns::of(game_at(rules, position)?.position(), side),
        _ => return Err(Error::request(format_args!("give either a game, or a position and its rules"))),
    };

    /// The match that a `game` was, or one with this `result`. Only the `mode` "online" counts.
    /// `abandoned` says that the loser left, if the game does not. `time` is in whole seconds.
    "match_of" {
        game: Option<Game>, result: Option<GameResult>, mode: Mode, abandoned: Option<bool>, time: Option<u64>
    } -> Match => {
        let mut played = match (game, result) {
            (Some(game), None) => Match::of(&game, mode),
            (None, Some(result)) => Match::new(result, mode),
            _ => return Err(Error::request(format_args!("give either a game or a result"))),
        };
        played.abandoned |= abandoned == Some(true);
        played.time = time;
        played
    };
    /// What a `match` does to the standings `before` it. By default the `title` is the Mill, and
    /// the `ratings` are Glicko-2.
    "settle" {
        before: BySide<Standing>, r#match: Match, title: Option<Title>, ratings: Option<RatingSystem>
    } -> Settlement => {
        let title = title.unwrap_or_else(Title::mill);
        merels::settle(&title, ratings.unwrap_or_default(), &before, &r#match)?
    };

    /// The only game in a `text` of PGN, PlayOK or JSON. The `rules` apply if it names none.
    "read_record" { text: String, rules: Option<Rules> } -> Entry
        => records::read_only(&text, rules)?;
    /// Each game in such a `text`, or why it is bad. The `rules` apply to those that name none.
    "read_records" { text: String, rules: Option<Rules> } -> Vec<Found>
        => records::read_all(&text, rules);
    /// The record of a `game`, with the tags of an `earlier` one and all that it says of the moves
    /// that both share.
    "record_of" { game: Game, earlier: Option<Json> } -> Json
        => records::following(&game, earlier)?;
    /// The main line of a `record`, as a stored game.
    "record_game" { record: Json } -> Json
        => Json(Record::from_json(&record.0)?.to_game()?.to_json()?);
    /// Checks a `record`, and writes it in a `format`. Several can be joined into one file.
    "write_record" { record: Json, format: RecordFormat } -> String
        => records::write(&record, format)?;
}
