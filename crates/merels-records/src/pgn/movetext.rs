//! Building a game's moves, comments and variations from its tokens.

use merels::text::{Excerpt, is_cross};
use merels::{GameResult, Move, Position, Side};

use super::lexer::Token;
use super::playok;
use super::tags::Header;
use crate::check::Draft;
use crate::{Error, Node, Problem, Variation, Warning};

pub(super) fn read(
    mut header: Header,
    tokens: &mut Vec<(u64, Token)>,
    warnings: Vec<Warning>,
) -> Result<Draft, Error> {
    let opener = tokens.iter().find(|(_, token)| !matches!(token, Token::Comment(_)));
    if !header.is_set_up && matches!(opener, Some((_, Token::Number { is_black: true, .. }))) {
        header.start = Position::with_first(header.start.rules(), Side::Black);
    }
    let mut builder = Builder {
        line: Variation { moves: Vec::with_capacity(tokens.len()), ..Variation::default() },
        outer: Vec::new(),
        move_lines: Vec::with_capacity(tokens.len()),
        is_playok: !tokens.iter().any(|(_, token)| matches!(token, Token::Move(_))),
        result: header.result,
        has_ended: false,
    };
    for (line, token) in tokens.drain(..) {
        builder.add(line, token).map_err(|problem| Error::at(line, problem))?;
    }
    if let Some(&(line, _)) = builder.outer.last() {
        return Err(Error::at(line, Problem::Unclosed("variation")));
    }
    header.result = builder.result;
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
}

impl Builder {
    #[inline]
    fn add(&mut self, line: u64, token: Token) -> Result<(), Problem> {
        match token {
            Token::Move(mv) => self.add_move(line, mv),
            Token::Word(word) => self.add_word(line, &word)?,
            Token::Mark(mark) => self.last_node(format_args!("${mark}"))?.marks.push(mark),
            Token::Comment(comment) => self.open_comments().push(comment),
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
            Token::Result(_) | Token::Number { .. } | Token::Tag(_) | Token::Bad(_) => {}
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
                false if word.bytes().all(|byte| byte.is_ascii_digit()) => Ok(()),
                false => Err(expected_move(word)),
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
