//! The coach, under every preset.

mod cursor;
mod lessons;
mod opponent;
mod puzzles;
mod reasons;
mod review;

use merels::{Event, Game, Move, Point, Position, Preset, Rules, Step, View};
use merels_bots::{Bot, BotName, Rng};

/// The presets, and mixtures in which a blocked side is not lost.
fn all_rules() -> impl Iterator<Item = Rules> {
    let mixed = ["six,blocked=pass", "six,blocked=remove", "standard,repetition=2,quiet_limit=6"];
    Preset::ALL.iter().map(|preset| preset.rules()).chain(mixed.map(|it| it.parse().unwrap()))
}

/// Up to 80 moves of a weak bot against itself.
fn played(rules: Rules, seed: u64) -> Game {
    let mut bot = "level:1".parse::<BotName>().unwrap().build();
    let (mut game, mut rng) = (Game::new(rules), Rng::new(seed));
    while game.moves().len() < 80
        && let Some(mv) = bot.choose(&game, &mut rng)
    {
        game.play(mv).unwrap();
        game.make_forced_passes();
    }
    game
}

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn position(rules: &str, text: &str) -> Position {
    Position::parse(rules.parse().unwrap(), text).unwrap()
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

fn taps(position: &Position, mv: Move) -> Vec<Point> {
    let points = |step| match step {
        Step::Place(point) | Step::Capture(point) => vec![point],
        Step::Shift(from, to) => vec![from, to],
        Step::Pass => vec![],
    };
    position.steps(mv).unwrap().flat_map(points).collect()
}

/// A front end that knows only the events.
#[derive(Debug, PartialEq)]
struct Sprites {
    points: [Option<Point>; 24],
    is_over: bool,
}

impl Sprites {
    fn of(view: &View) -> Sprites {
        let mut points = [None; 24];
        view.pieces.iter().for_each(|piece| points[usize::from(piece.id)] = Some(piece.point));
        Sprites { points, is_over: view.outcome.is_some() }
    }

    fn follow(&mut self, events: Vec<Event>) {
        for event in events {
            let mut put = |id: u8, point| self.points[usize::from(id)] = point;
            match event {
                Event::Placed { piece, point: to, .. } | Event::Moved { piece, to, .. } => {
                    put(piece, Some(to))
                }
                Event::Captured { piece, .. } => put(piece, None),
                Event::Undone { piece, mv, restored, .. } => {
                    put(piece, mv.from());
                    restored.iter().for_each(|it| put(it.id, Some(it.point)));
                }
                Event::ForcedTurnUndone { restored, .. } => {
                    restored.iter().for_each(|it| put(it.id, Some(it.point)))
                }
                Event::GameOver { .. } => self.is_over = true,
                Event::Reopened => self.is_over = false,
                _ => {}
            }
        }
    }
}
