//! The tokens of a game's text, which PGN and every dialect yield alike.

use std::fmt;

use merels::text::is_cross;
use merels::{GameResult, Move, Point, Rules, SyntaxError};

use crate::Problem;

pub(crate) enum Token {
    Tag(Box<(String, String)>),
    /// A rule that is given as `Name = value`.
    Setting(Box<(String, String)>),
    /// The rules that a title names.
    Rules(Rules),
    /// A position on a line of its own.
    Position(String),
    /// A line that names rules in a way that only its own program knows.
    UnknownRules(String),
    Comment(Comment),
    Open,
    Close,
    Mark(u8),
    /// `7.`, or `7...` before Black's move.
    Number {
        number: usize,
        is_black: bool,
    },
    Result(GameResult),
    Move(Move),
    /// Pieces that are taken, in the order of the text: captures of the move before, or removals.
    Captures(Vec<Point>),
    /// A forced pass that the text leaves out.
    UnwrittenPass,
    /// One of PlayOK's moves, a move number without its dot, or a mistake. Only the whole game
    /// tells which.
    Word(Box<str>),
    Bad(Box<Problem>),
}

pub(crate) struct Comment {
    pub text: String,
    pub writing: Writing,
    /// Whether it seems to hold a part of the game.
    pub is_doubtful: bool,
}

/// How a comment was written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Writing {
    /// In braces, or after a semicolon.
    Marked,
    /// As a line of plain words, which may be the title of the next game.
    Title,
    /// As plain words among the moves.
    Remark,
}

/// A game's tokens, each with its line.
pub(crate) type Tokens = Vec<(u64, Token)>;

impl Token {
    pub fn comment(text: impl Into<String>) -> Token {
        Token::Comment(Comment { text: text.into(), writing: Writing::Marked, is_doubtful: false })
    }

    pub fn title(text: impl Into<String>, is_doubtful: bool) -> Token {
        Token::Comment(Comment { text: text.into(), writing: Writing::Title, is_doubtful })
    }

    /// Reads a word of play, such as `d6`, `pass`, `xa1` or `e4xe5xa1xb2`. A [`Move`] would forget
    /// the order of its captures, so all but the first are a token of their own.
    pub fn of_play(word: &str) -> Result<impl Iterator<Item = Token> + use<>, SyntaxError> {
        let second_cross = word.match_indices(is_cross).nth(1).map_or(word.len(), |(at, _)| at);
        let (head, tail) = word.split_at(if word.starts_with(is_cross) { 0 } else { second_cross });
        let mv =
            (head.len() == word.len() || !head.is_empty()).then(|| head.parse()).transpose()?;
        let points = tail.split(is_cross).skip(1).map(str::parse).collect::<Result<Vec<_>, _>>()?;
        let captures = (!points.is_empty()).then_some(Token::Captures(points));
        Ok(mv.map(Token::Move).into_iter().chain(captures))
    }

    pub fn is_title(&self) -> bool {
        matches!(self, Token::Comment(Comment { writing: Writing::Title, .. }))
    }

    /// Whether it is neither play nor a fact about the game, and so could belong to any.
    pub fn is_aside(&self) -> bool {
        match self {
            Token::Bad(problem) => matches!(**problem, Problem::Undecodable),
            token => matches!(token, Token::Comment(_)),
        }
    }
}

impl From<Problem> for Token {
    fn from(problem: Problem) -> Token {
        Token::Bad(Box::new(problem))
    }
}

/// As it would stand among moves.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Token::Tag(it) | Token::Setting(it) => write!(f, "{}: {}", it.0, it.1),
            Token::Position(text) | Token::UnknownRules(text) => f.write_str(text),
            Token::Comment(comment) => f.write_str(&comment.text),
            Token::Rules(rules) => rules.fmt(f),
            Token::Open => f.write_str("("),
            Token::Close => f.write_str(")"),
            Token::Mark(mark) => write!(f, "${mark}"),
            Token::Number { number, is_black: false } => write!(f, "{number}."),
            Token::Number { number, is_black: true } => write!(f, "{number}..."),
            Token::Result(result) => result.fmt(f),
            Token::Move(mv) => mv.fmt(f),
            Token::Captures(points) => points.iter().try_for_each(|point| write!(f, "x{point}")),
            Token::UnwrittenPass => Move::PASS.fmt(f),
            Token::Word(word) => f.write_str(word),
            Token::Bad(problem) => problem.fmt(f),
        }
    }
}
