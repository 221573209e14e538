//! Making an object of any kind.

use merels::{BySide, Game, Ladder, RatingSystem, Rules, Session, Side, Stored};
use merels_bots::{BotName, Clock, Rng, system_clock};
use merels_coach::{
    Analyst, Cursor, Exercise, Lesson, Opponent, Puzzle, PuzzleMaker, PuzzleOptions,
};
use merels_coach::{Reviewer, Theme, Words};
use merels_online::{Client, Referee, Terms};
use merels_records::Record;

use crate::call::{Json, Object, calls};
use crate::error::Result;
use crate::objects::bot::SeededBot;
use crate::objects::library::Library;
use crate::online::Millis;
use crate::start::game_at;

/// The object that `request` describes. `lent` is as for [`Object::call`].
///
/// # Errors
///
/// `bad_request` if the kind is unknown or its arguments do not fit, and otherwise whatever is
/// wrong with the rules, the position, the name or the stored form.
pub fn open(request: &str, lent: Option<&Game>) -> Result<Box<dyn Object>> {
    open_with_clock(request, lent, system_clock)
}

/// The same, where an object that thinks reads the time from `clock` rather than from the system.
///
/// # Errors
///
/// As for [`open`].
pub fn open_with_clock(
    request: &str,
    lent: Option<&Game>,
    clock: Clock,
) -> Result<Box<dyn Object>> {
    let mut made = Made { object: Box::new(Library), clock };
    made.call(request, lent)?;
    Ok(made.object)
}

/// Where a request puts what it makes.
pub struct Made {
    object: Box<dyn Object>,
    clock: Clock,
}

impl Made {
    fn set(&mut self, object: impl Object) {
        self.object = Box::new(object);
    }
}

/// A number that is too large stays so, to be refused in the words of whatever takes it.
fn small(number: Option<usize>) -> Option<u8> {
    number.map(|number| number.try_into().unwrap_or(u8::MAX))
}

calls! {
    for made: Made;

    /// What takes the calls that need no object.
    "library" {} -> () => made.set(Library);
    /// A game under `rules`, by default the standard ones, from the empty board or a `position`.
    "game" { rules: Option<Rules>, position: Option<String> } -> ()
        => made.set(game_at(rules, position)?);
    /// The game that was `saved`.
    "saved_game" { saved: Game } -> () => made.set(saved);
    /// A session under `rules`, by default the standard ones, from the empty board or a `position`.
    "session" { rules: Option<Rules>, position: Option<String> } -> ()
        => made.set(Session::from_game(game_at(rules, position)?));
    /// A session that goes on with a `game`.
    "session_of" { game: Game } -> () => made.set(Session::from_game(game));
    /// The session that was `saved`.
    "saved_session" { saved: Json } -> () => made.set(Session::from_json(&saved.0)?);
    /// An empty ladder that knows the Mill. By default its `ratings` are Glicko-2.
    "ladder" { ratings: Option<RatingSystem> } -> ()
        => made.set(Ladder::new(ratings.unwrap_or_default())?);
    /// The ladder that was `saved`.
    "saved_ladder" { saved: Json } -> () => made.set(Ladder::from_json(&saved.0)?);

    /// The bot of this `name`, such as "level:3". The same `seed` gives the same moves on every platform.
    "bot" { name: String, seed: u64 } -> () => {
        let thinker = name.parse::<BotName>()?.try_build()?.with_clock(made.clock);
        made.set(SeededBot { thinker, rng: Rng::new(seed) })
    };
    /// An analyst with the limits of the search or level of this `name`, by default "search". `words`
    /// replace the sentences of its reasons.
    "analyst" { name: Option<String>, words: Option<Words> } -> () => {
        let analyst = Analyst::named(name.as_deref().unwrap_or("search"))?;
        made.set(analyst.with_words(words.unwrap_or_default()).with_clock(made.clock))
    };
    /// A reviewer of `game`. With the `name` of a search or a level, it spends that much on each move.
    "reviewer" { game: Game, name: Option<String>, words: Option<Words> } -> () => {
        let limits = name.map(|name| name.parse::<BotName>()).transpose()?;
        let reviewer = Reviewer::new(&game, limits.as_ref())?;
        made.set(reviewer.with_words(words.unwrap_or_default()).with_clock(made.clock))
    };
    /// A cursor at the start of a `game`.
    "cursor" { game: Game } -> () => made.set(Cursor::new(&game));
    /// A cursor at the start of a `record`.
    "record_cursor" { record: Json } -> ()
        => made.set(Cursor::of_record(Record::from_json(&record.0)?)?);
    /// An exercise that plays a `lesson`.
    "lesson_exercise" { lesson: Lesson } -> ()
        => made.set(Exercise::from_lesson(lesson)?.with_clock(made.clock));
    /// An exercise that plays a `puzzle`.
    "puzzle_exercise" { puzzle: Puzzle } -> ()
        => made.set(Exercise::from_puzzle(&puzzle)?.with_clock(made.clock));
    /// A maker of `count` puzzles, by default 10, from a `seed`. They are a mix, unless their `turns`,
    /// `theme` or `difficulty` are given.
    "puzzle_maker" {
        seed: u64, count: Option<usize>, rules: Option<Rules>,
        turns: Option<usize>, theme: Option<Theme>, difficulty: Option<usize>
    } -> () => {
        let mut options = PuzzleOptions::new(count.unwrap_or(PuzzleOptions::USUAL_COUNT), seed);
        (options.rules, options.theme) = (rules.unwrap_or_default(), theme);
        (options.turns, options.difficulty) = (small(turns), small(difficulty));
        made.set(PuzzleMaker::new(options)?.with_clock(made.clock))
    };
    /// The bot of this `name` as an opponent that plays `side`. If it `resigns`, it does so once it
    /// sees that it loses by force.
    "opponent" { name: String, side: Side, resigns: Option<bool> } -> () => {
        let opponent = Opponent::new(&name.parse()?, side)?;
        made.set(opponent.resigns(resigns == Some(true)).with_clock(made.clock))
    };

    /// A referee for a match under `rules`, with a `clock` or none. It is `rated` unless this says
    /// otherwise. The wait for the first move begins at `now_ms`, or else when it is first told the
    /// time. The other arguments are its terms.
    "referee" {
        rules: Option<Rules>, clock: Option<merels_online::Clock>, rated: Option<bool>,
        players: Option<BySide<String>>, first_move_ms: Option<Millis>, grace_ms: Option<Millis>,
        draw_offers: Option<usize>, takebacks: Option<usize>, now_ms: Option<Millis>
    } -> () => {
        let usual = if rated == Some(false) { Terms::casual } else { Terms::rated };
        let mut terms = usual(rules.unwrap_or_default(), clock);
        terms.players = players;
        terms.first_move_ms = first_move_ms.map_or(terms.first_move_ms, |it| it.0);
        terms.grace_ms = grace_ms.map_or(terms.grace_ms, |it| it.0);
        terms.draw_offers = small(draw_offers).unwrap_or(terms.draw_offers);
        terms.takebacks = small(takebacks).unwrap_or(terms.takebacks);
        let mut referee = Referee::new(terms)?;
        now_ms.map(|now| referee.tick(now.0)).transpose()?;
        made.set(referee)
    };
    /// The referee that was `saved`.
    "saved_referee" { saved: Json } -> () => made.set(Referee::from_json(&saved.0)?);
    /// The client of a `side` in a match, or without one of a spectator.
    "client" { side: Option<Side> } -> () => made.set(Client::new(side));
}
