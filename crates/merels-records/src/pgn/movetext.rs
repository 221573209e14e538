//! Building a game's moves, comments and variations from its tokens.

use merels::text::Excerpt;
use merels::{GameResult, Move};

use super::tags::Header;
use crate::token::{Comment, Token, Tokens, Writing};
use crate::{Error, Node, Problem, Record, Variation, Warning};

/// Gives the record, and the line of each of its moves in the order of the text.
pub(super) fn read(
    mut header: Header,
    tokens: &mut Tokens,
    warnings: &mut Vec<Warning>,
) -> Result<(Record, Vec<u64>), Error> {
    let moves = tokens.iter().filter(|(_, token)| matches!(token, Token::Move(_))).count();
    let mut builder = Builder {
        line: Variation { moves: Vec::with_capacity(moves), ..Variation::default() },
        outer: Vec::new(),
        move_lines: Vec::with_capacity(moves),
        result: header.result,
        has_ended: false,
        doubt: None,
    };
    for (line, token) in tokens.drain(..) {
        builder.add(line, token).map_err(|problem| Error::at(line, problem))?;
    }
    if let Some(&(line, _)) = builder.outer.last() {
        return Err(Error::at(line, Problem::Unclosed("variation")));
    }
    header.result = builder.result;
    warnings.extend(builder.doubt);
    Ok((header.into_record(builder.line), builder.move_lines))
}

struct Builder {
    /// The line of play that is being read.
    line: Variation,
    /// The lines that it branches from, each with the line of the file where it does.
    outer: Vec<(u64, Variation)>,
    move_lines: Vec<u64>,
    result: GameResult,
    has_ended: bool,
    /// The first doubtful comment. The later ones are kept too, for whoever then looks.
    doubt: Option<Warning>,
}

impl Builder {
    #[inline]
    fn add(&mut self, line: u64, token: Token) -> Result<(), Problem> {
        match token {
            Token::Number { .. } => {}
            Token::Move(mv) => self.add_move(line, mv),
            Token::UnwrittenPass => self.add_move(line, Move::PASS),
            Token::Captures(_) => {
                let node = self.last_node(&token)?;
                node.mv = format!("{}{token}", node.mv).parse()?;
            }
            Token::Mark(mark) => self.last_node(&token)?.marks.push(mark),
            Token::Comment(comment) => self.add_comment(line, comment),
            Token::Open => {
                self.last_node(&token)?;
                self.outer.push((line, std::mem::take(&mut self.line)));
            }
            Token::Close => {
                let (_, outer) = self.outer.pop().ok_or_else(|| expected_move(&token))?;
                let mut variation = std::mem::replace(&mut self.line, outer);
                variation.moves.shrink_to_fit();
                self.last_node(&token)?.variations.push(variation);
            }
            Token::Result(result) if self.outer.is_empty() => self.end(result)?,
            // A record has no other place for these, such as the result of a variation.
            other => self.open_comments().push(other.to_string()),
        }
        Ok(())
    }

    #[inline(always)]
    fn add_move(&mut self, line: u64, mv: Move) {
        self.line.moves.push(mv.into());
        self.move_lines.push(line);
    }

    fn add_comment(&mut self, line: u64, Comment { text, writing, is_doubtful }: Comment) {
        let is_title = writing == Writing::Title;
        let warning =
            if is_title { Warning::DoubtfulTitle(line) } else { Warning::DoubtfulComment(line) };
        self.doubt = self.doubt.take().or(is_doubtful.then_some(warning));
        // A rule of dashes says nothing.
        if !is_title || text.contains(char::is_alphanumeric) {
            self.open_comments().push(text);
        }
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
