//! `merels play`

mod human;
mod player;
mod save;
mod words;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use merels::text::Excerpt;
use merels::{BySide, Game, Move, Position, Side, Turn};
use merels_bots::{Bot, BotName, Rng};
use merels_coach::{ActionKind, Opponent};
use merels_records::{Entry, Record};

use self::human::Choice;
use self::player::Player;
use self::save::{SaveFile, record_of};
use crate::files::Input;
use crate::options::fresh_seed;
use crate::screen::{self, title};

/// Play a game in the terminal
#[derive(clap::Args)]
pub struct Args {
    /// Who plays White: human, or a bot such as level:3 (from 1 to 10) or greedy [default: human]
    #[arg(long, value_name = "PLAYER")]
    white: Option<Player>,
    /// Who plays Black [default: greedy]
    #[arg(long, value_name = "PLAYER")]
    black: Option<Player>,
    /// The same seed makes the bots play the same way [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the game after every move: as JSON if the name ends in .json, and otherwise as PGN.
    /// Whatever that would lose of the file is first copied to FILE.1.bak
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, with its rules and players, where a name that is no bot's is a
    /// person's. Add --save to keep saving
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

/// Who plays `side`: the one who was asked for, or else the one whom the record names.
fn seat(side: Side, asked: Option<Player>, record: &Record) -> anyhow::Result<Player> {
    let name = record.tag(title(side)).filter(|name| !matches!(name.trim(), "" | "?"));
    let named = name.map(|name| {
        let hint =
            || format!("cannot seat \"{}\", so choose a player with --{side}", Excerpt::of(name));
        Player::named(name).with_context(hint)
    });
    match (asked, named) {
        (Some(Player::Human(_)), Some(Ok(person @ Player::Human(_)))) => Ok(person),
        (Some(asked), _) => Ok(asked),
        (None, Some(named)) => named,
        (None, None) if side == Side::White => Ok(Player::human()),
        (None, None) => Ok(Player::Bot(BotName::Greedy)),
    }
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    let mut file = args.save.map(SaveFile::claim).transpose()?;
    let (first_game, mut first) = match &args.resume {
        Some(path) => {
            let Entry { game, record, .. } = args.input.read_one(path, start)?;
            file.as_mut().map_or(Ok(()), |file| file.resume(&record))?;
            (game, record)
        }
        None => (Game::from_position(start), Record::from_game(&Game::from_position(start))),
    };
    let mut game = first_game.clone();
    if start != Position::default() && start != first.start {
        writeln!(out, "The saved game has its own rules and first position, so those are used.")?;
    }
    if !game.is_over() && first.result != game.result() {
        let result = first.result;
        writeln!(out, "The record says {result}, but the board is undecided, so play goes on.")?;
    }
    let players = BySide {
        white: seat(Side::White, args.white, &first)?,
        black: seat(Side::Black, args.black, &first)?,
    };
    for side in Side::BOTH {
        first.set_tag(title(side), players[side].to_string());
    }
    let mut bots = BySide { white: players.white.bot()?, black: players.black.bot()? };
    let is_human = BySide::from_fn(|side| bots[side].is_none());
    let is_watched = is_human.white || is_human.black;

    let seed = args.seed.unwrap_or_else(fresh_seed);
    let mut rng = Rng::new(seed);
    let shown = |side| players[side].to_string().replace(char::is_control, " ");
    writeln!(
        out,
        "White: {}. Black: {}. Rules: {}. Seed: {seed}.",
        shown(Side::White),
        shown(Side::Black),
        game.rules()
    )?;
    if is_watched {
        writeln!(out, "Type a move such as d6 or d6-d5, or help.")?;
    }
    // Quick bots can make thousands of moves a second, which are not worth a save each.
    let mut saved_at = Instant::now();
    let mut save = |game: &Game| {
        file.as_mut().map_or(Ok(()), |file| file.write(&record_of(game, &first, &first_game)))
    };
    make_passes(&mut game, out)?;
    save(&game)?;
    // People may play on for as long as they like, if they have anything to play.
    let is_given_up =
        |now: &Position| if is_watched { now.is_deadlocked() } else { now.is_stalled() };
    while !game.is_over() && !is_given_up(game.position()) {
        let side = game.position().side_to_move();
        let choice = match &mut bots[side] {
            Some(bot) => {
                let chosen = bot.choose(&game, &mut rng);
                bot.failure().map_or(Ok(()), Err)?;
                Choice::Play(chosen.context("the bot found no move")?)
            }
            None => human::choose(&game, &mut io::stdin().lock(), out)?,
        };
        if choice == Choice::Quit {
            return Ok(writeln!(out, "The game is left unfinished.")?);
        }
        match &players[!side] {
            Player::Bot(name) if choice == Choice::Draw => offer_to_bot(name, &mut game, out)?,
            _ => carry_out(choice, &mut game, is_human, out)?,
        }
        make_passes(&mut game, out)?;
        if is_watched || saved_at.elapsed() > Duration::from_millis(100) {
            out.flush()?;
            save(&game)?;
            saved_at = Instant::now();
        }
    }
    save(&game)?;
    writeln!(out)?;
    screen::draw(out, &game, &Turn::new(*game.position()))?;
    match game.outcome() {
        Some(outcome) => writeln!(out, "{outcome} ({})", outcome.result())?,
        None if game.position().is_deadlocked() => {
            writeln!(out, "Neither side can ever move, so the game is given up (*)")?
        }
        None => writeln!(out, "The game has no limit and is going nowhere, so it is given up (*)")?,
    }
    Ok(())
}

/// An offer that is declined leaves the game as it was, with its undone moves.
fn offer_to_bot(name: &BotName, game: &mut Game, out: &mut impl Write) -> anyhow::Result<()> {
    let (person, mut offered) = (game.position().side_to_move(), game.clone());
    offered.offer_draw(person)?;
    match Opponent::new(name, !person)?.decide(&offered, 0).map(|action| action.kind) {
        Some(ActionKind::AcceptDraw) => {
            offered.accept_draw(!person)?;
            *game = offered;
        }
        _ => writeln!(out, "The bot plays on.")?,
    }
    Ok(())
}

fn make_passes(game: &mut Game, out: &mut impl Write) -> io::Result<()> {
    let passes = game.make_forced_passes();
    let positions: Vec<_> = game.positions().rev().take(passes + 1).collect();
    let mut pairs = positions.windows(2).rev();
    pairs.try_for_each(|pair| words::announce(out, pair[1], Move::PASS, pair[0]))
}

fn carry_out(
    choice: Choice,
    game: &mut Game,
    is_human: BySide<bool>,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let side: Side = game.position().side_to_move();
    // Passes and a bot's moves go and come back along with the person's choice before them.
    let is_persons_choice = |at: &Position| is_human[at.side_to_move()] && !at.must_pass();
    match choice {
        Choice::Play(mv) => {
            let before = *game.position();
            game.play(mv)?;
            words::announce(out, &before, mv, game.position())?;
        }
        Choice::Undo => {
            let earlier = game.positions().rev().skip(1).position(is_persons_choice);
            let Some(later_moves) = earlier else {
                return Ok(writeln!(out, "There is nothing to undo.")?);
            };
            for mv in (0..=later_moves).filter_map(|_| game.undo()).filter(|&mv| mv != Move::PASS) {
                writeln!(out, "Took back {mv}")?;
            }
        }
        Choice::Redo if game.undone_moves().is_empty() => {
            writeln!(out, "There is nothing to redo.")?
        }
        Choice::Redo => {
            while let Some(mv) = game.redo() {
                if mv != Move::PASS {
                    writeln!(out, "Played {mv} again")?;
                }
                if is_persons_choice(game.position()) {
                    break;
                }
            }
        }
        Choice::Resign => drop(game.resign(side)?),
        Choice::Draw => game.offer_draw(side)?,
        Choice::Quit => {}
    }
    Ok(())
}
