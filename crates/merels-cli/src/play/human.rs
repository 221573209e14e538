//! Asking a person for a move.

use std::io::{self, BufRead, Read, Write};

use merels::{Error, Game, IllegalMove, Move, Step, SteppedGame};
use merels_coach::Analyst;

use super::words;
use crate::screen::{self, title};

const LONGEST_LINE: u64 = 1000;

const HELP: &str = "\
Line up three pieces to capture one. You win when the other side has two left, or cannot move.

  d6          place a piece
  d6-d5       move a piece
  d6-d5xa1    move and capture; without the capture, you are asked for it
  a1, xa1     take a piece, when you are asked for one
  moves       list the legal moves
  hint        show the three best moves, and why
  undo, redo  take your last move back, or play it again
  draw        offer a draw, or accept one
  resign      give up
  quit        leave the game unfinished";

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Play(Move),
    Undo,
    Redo,
    Draw,
    Resign,
    Quit,
}

/// Asks until it gets a legal move or a command. The end of the input quits.
pub fn choose(game: &Game, input: &mut impl BufRead, out: &mut impl Write) -> io::Result<Choice> {
    let (mut stepped, mut drawn) = (SteppedGame::new(game.clone()), None);
    loop {
        let turn = *stepped.turn();
        if drawn.replace(turn) != Some(turn) {
            writeln!(out)?;
            screen::draw(out, game, &turn)?;
            if let Some(offerer) = game.draw_offer() {
                writeln!(
                    out,
                    "{} offers a draw, which {} can accept on their turn by typing draw.",
                    title(offerer),
                    title(!offerer)
                )?;
            }
        }
        write!(out, "{}", words::prompt(&turn))?;
        out.flush()?;
        let Some(line) = read_line(input)? else { return writeln!(out).map(|()| Choice::Quit) };
        match line.trim_matches(merels::text::is_space).to_lowercase().as_str() {
            "" => {}
            "help" | "?" => writeln!(out, "{HELP}")?,
            "moves" => {
                let mut steps: Vec<String> =
                    turn.legal_steps().map(|step| step.to_string()).collect();
                steps.sort();
                writeln!(out, "{}", steps.join(" "))?;
            }
            "hint" => match Analyst::named("search") {
                Ok(mut analyst) => {
                    for hint in analyst.analyse(&stepped, 3).hints {
                        let reasons = screen::sentences(&hint.reasons);
                        writeln!(out, "{} ({}){reasons}", hint.mv, hint.evaluation)?;
                    }
                }
                Err(error) => writeln!(out, "There is no hint: {error}.")?,
            },
            "undo" if stepped.drop_half_turn().is_some() => {}
            "undo" => return Ok(Choice::Undo),
            "redo" => return Ok(Choice::Redo),
            "draw" => return Ok(Choice::Draw),
            "resign" => return Ok(Choice::Resign),
            "quit" | "exit" => return Ok(Choice::Quit),
            text => match enter(&mut stepped, text) {
                Ok(Some(mv)) => return Ok(Choice::Play(mv)),
                Ok(None) => {}
                Err(Error::IllegalMove(why)) => writeln!(out, "That is illegal: {why}.")?,
                Err(error) => writeln!(out, "{error}. Type help for the commands.")?,
            },
        }
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE
        && !line.ends_with(b"\n")
    {
        return Err(io::Error::other(format!(
            "a line of input is longer than {LONGEST_LINE} bytes"
        )));
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

/// Takes a whole move, the start of one, or the capture or removal that is due.
fn enter(stepped: &mut SteppedGame, text: &str) -> Result<Option<Move>, Error> {
    if stepped.turn().awaits_capture() {
        let point = text.trim_start_matches(merels::text::is_cross).parse()?;
        return Ok(stepped.play(Step::Capture(point))?);
    }
    let mv: Move = text.parse()?;
    match stepped.game().check(mv) {
        Ok(()) => Ok(Some(mv)),
        Err(
            IllegalMove::CaptureRequired
            | IllegalMove::SecondCaptureRequired
            | IllegalMove::InterventionCaptures,
        ) => {
            for step in mv.written_steps() {
                stepped.play(step)?;
            }
            Ok(None)
        }
        Err(why) => Err(why.into()),
    }
}
