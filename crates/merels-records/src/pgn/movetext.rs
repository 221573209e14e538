//! Building a game's moves, comments and variations from its tokens.

use merels::text::{Excerpt, is_cross};
use merels::{GameResult, Move, Position, Side};

use super::lexer::Token;
use super::tags::Header;
use super::{move_number, playok};
use crate::check::Draft;
use crate::{Error, Node, Problem, Variation, Warning};

pub(super) fn read(
    mut header: Header,
    tokens: &mut Vec<(u64, Token)>,
    mut warnings: Vec<Warning>,
) -> Result<Draft, Error> {
    let opener = tokens.iter().find(|(_, token)| !matches!(token, Token::Comment { .. }));
    if !header.is_set_up && matches!(opener, Some((_, Token::Number { is_black: true, .. }))) {
        header.start = Position::with_first(header.start.rules(), Side::Black);
    }
    playok::mark_dotless_numbers(tokens);
    let mut builder = Builder {
        line: Variation { moves: Vec::with_capacity(tokens.len()), ..Variation::default() },
        outer: Vec::new(),
        move_lines: Vec::with_capacity(tokens.len()),
        is_playok: !tokens.iter().any(|(_, token)| matches!(token, Token::Move(_))),
        result: header.result,
        has_ended: false,
        first: header.start.side_to_move(),
        is_set_up: header.is_set_up,
        numbers_skipped: 0,
        numbered: None,
        doubt: None,
    };
    for (line, token) in tokens.drain(..) {
        builder.add(line, token).map_err(|problem| Error::at(line, problem))?;
    }
    if let Some(&(line, _)) = builder.outer.last() {
        return Err(Error::at(line, Problem::Unclosed("variation")));
    }
    header.result = builder.result;
    warnings.extend(builder.doubt.take());
    let Builder { line: main_line, move_lines, is_playok, .. } = builder;
    Ok(Draft {
        line: header.line,
        record: header.into_record(main_line),
        move_lines,
        is_playok,
        warnings,
    })
}

struct Builder {
    /// The line of play that is being read.
    line: Variation,
    /// The lines that it branches from, each with the line of the file where it does.
    outer: Vec<(u64, Variation)>,
    move_lines: Vec<u64>,
    is_playok: bool,
    result: GameResult,
    has_ended: bool,
    first: Side,
    is_set_up: bool,
    /// How many numbers a set-up game's first one passes over.
    numbers_skipped: usize,
    /// How many moves came before the latest move number.
    numbered: Option<usize>,
    doubt: Option<Warning>,
}

impl Builder {
    #[inline]
    fn add(&mut self, line: u64, token: Token) -> Result<(), Problem> {
        match token {
            Token::Move(mv) => self.add_move(line, mv),
            Token::Word(word) => self.add_word(line, &word)?,
            Token::Mark(mark) => self.last_node(format_args!("${mark}"))?.marks.push(mark),
            Token::Comment { text, is_doubtful } => {
                self.open_comments().push(text);
                self.doubt(is_doubtful.then_some(Warning::DoubtfulComment(line)));
            }
            Token::Number { number, is_black } => self.check_number(line, number, is_black),
            // A move number that is written as `1)`.
            Token::Close
                if self.outer.is_empty() && self.numbered == Some(self.line.moves.len()) => {}
            Token::Open => {
                self.last_node("(")?;
                self.outer.push((line, std::mem::take(&mut self.line)));
            }
            Token::Close => {
                let (_, outer) = self.outer.pop().ok_or_else(|| expected_move(")"))?;
                let variation = std::mem::replace(&mut self.line, outer);
                self.last_node(")")?.variations.push(variation);
            }
            Token::Result(result) if self.outer.is_empty() => self.end(result)?,
            Token::Result(_) | Token::Tag(_) | Token::Bad(_) => {}
        }
        Ok(())
    }

    #[inline]
    fn add_move(&mut self, line: u64, mv: Move) {
        self.line.moves.push(mv.into());
        self.move_lines.push(line);
    }

    fn add_word(&mut self, line: u64, word: &str) -> Result<(), Problem> {
        let letters = self.is_playok.then(|| playok::to_letters(word)).flatten();
        if letters.is_none() && word.starts_with(|c: char| c.is_ascii_digit()) {
            return match self.is_playok {
                true => Err(Problem::Syntax {
                    expected: "a move, with points from 1 to 24",
                    text: Excerpt::of(word),
                }),
                // A move number that has lost its dot.
                false => word
                    .parse()
                    .map(|number| self.check_number(line, number, false))
                    .map_err(|_| expected_move(word)),
            };
        }
        let word = letters.as_deref().unwrap_or(word);
        if word.starts_with(is_cross) {
            let node = self.last_node(word)?;
            node.mv = format!("{}{word}", node.mv).parse()?;
        } else {
            self.add_move(line, word.parse()?);
        }
        Ok(())
    }

    /// A number in the main line that does not fit shows that moves have been lost or misread.
    fn check_number(&mut self, line: u64, found: usize, is_marked_black: bool) {
        if !self.outer.is_empty() {
            return;
        }
        let turns = self.line.moves.len();
        let is_black = turns.is_multiple_of(2) == (self.first == Side::Black);
        if turns == 0 && self.is_set_up {
            self.numbers_skipped = found.saturating_sub(1);
        }
        let expected = move_number(turns, is_black).saturating_add(self.numbers_skipped);
        // Before Black's move a plain number can only repeat White's, as in `1. d2 1. d6`.
        let is_placed = !is_black
            || is_marked_black
            || turns == 0
            || self.numbered.is_some_and(|at| at + 1 >= turns);
        self.doubt((found != expected || !is_placed).then_some(Warning::MoveNumber {
            line,
            found,
            expected,
        }));
        self.numbered = Some(turns);
    }

    /// Keeps a game's first doubt, since the later ones most often follow from it.
    fn doubt(&mut self, warning: Option<Warning>) {
        self.doubt = self.doubt.take().or(warning);
    }

    fn end(&mut self, result: GameResult) -> Result<(), Problem> {
        self.has_ended = true;
        match (self.result, result) {
            (GameResult::Unfinished, _) => self.result = result,
            (tagged, _) if result == tagged || result == GameResult::Unfinished => {}
            (tagged, _) => {
                let (first, second) = (Excerpt::of(tagged), Excerpt::of(result));
                return Err(Problem::Conflict { what: "result", first, second });
            }
        }
        Ok(())
    }

    /// The move that `text` must follow.
    fn last_node(&mut self, text: impl std::fmt::Display) -> Result<&mut Node, Problem> {
        self.line.moves.last_mut().ok_or_else(|| expected_move(text))
    }

    /// The comments that one more would join.
    fn open_comments(&mut self) -> &mut Vec<String> {
        match self.line.moves.last_mut() {
            _ if self.has_ended => &mut self.line.comments_after,
            None => &mut self.line.comments_before,
            Some(node) => match node.variations.last_mut() {
                Some(variation) => &mut variation.comments_after,
                None => &mut node.comments,
            },
        }
    }
}

fn expected_move(text: impl std::fmt::Display) -> Problem {
    Problem::Syntax { expected: "a move", text: Excerpt::of(text) }
}
