//! What can be wrong with a record, and what is only untidy.

use std::fmt;

use merels::text::Excerpt;
use merels::{GameResult, IllegalMove, RuleOption, Rules, Side};

use crate::{MAX_BYTES, MAX_DEPTH, MAX_MOVES, MAX_NOTES};

/// A [`Problem`], with where it was found.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// The line of the file, from 1. It is `None` where no file is being read.
    pub line: Option<u64>,
    /// What is wrong.
    pub problem: Problem,
}

impl Error {
    pub(crate) fn at(line: u64, problem: impl Into<Problem>) -> Error {
        Error { line: Some(line), problem: problem.into() }
    }

    /// The stable name of this error. For an illegal move, it is the core's.
    pub fn code(&self) -> &'static str {
        match &self.problem {
            Problem::Io(_) => "io",
            Problem::Undecodable => "undecodable",
            Problem::UnknownEncoding(_) => "unknown_encoding",
            Problem::Core(error) => error.code(),
            Problem::IllegalMove { reason, .. } => reason.code(),
            Problem::Syntax { .. }
            | Problem::MoveNumber { .. }
            | Problem::Unclosed(_)
            | Problem::Json(_) => "bad_record",
            Problem::Conflict { .. } => "conflicting_record",
            Problem::UnsupportedVariant(_) | Problem::UnsupportedSetting(_) => {
                "unsupported_variant"
            }
            Problem::Fen(_) => "bad_fen",
            Problem::UnknownVersion(_) => "unknown_version",
            Problem::TooManyMoves | Problem::TooManyNotes | Problem::TooLong | Problem::TooDeep => {
                "over_limit"
            }
            Problem::NoGame | Problem::OnlyProse(_) => "no_game",
            Problem::SeveralGames => "several_games",
        }
    }
}

impl<P: Into<Problem>> From<P> for Error {
    fn from(problem: P) -> Error {
        Error { line: None, problem: problem.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        self.problem.fmt(f)
    }
}

/// What is wrong with a record.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum Problem {
    /// The source failed. Nothing more is read from it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The bytes are not text in the chosen encoding.
    #[error(
        "the bytes cannot be decoded as text: save the file as UTF-8, or name its encoding where you can, such as windows-1252"
    )]
    Undecodable,
    /// The name of an encoding is unknown.
    #[error("unknown encoding \"{0}\": use a label such as utf-8, windows-1252 or utf-16le")]
    UnknownEncoding(Excerpt),
    /// The core refuses the rules, the position, the ending or the text of a move.
    #[error(transparent)]
    Core(#[from] merels::Error),
    /// A move is illegal. `number` is as records count: one for each pair of moves.
    #[error("move {number}{} {text} is illegal: {reason}", if *is_black { "..." } else { "." })]
    IllegalMove { number: usize, is_black: bool, text: Excerpt, reason: IllegalMove },
    /// Something stands where it cannot.
    #[error("expected {expected}, not \"{text}\"")]
    Syntax { expected: &'static str, text: Excerpt },
    /// A move number does not fit the moves before it, so it is in doubt whose each move is.
    #[error(
        "\"{found}\" stands where {side}'s move {expected} should: a move is missing, or there is one too many"
    )]
    MoveNumber { found: Excerpt, expected: usize, side: Side },
    /// A tag, comment, variation or JSON object never ends.
    #[error("a {0} is never closed")]
    Unclosed(&'static str),
    /// The JSON is not a record.
    #[error("the JSON is not a record: {0}")]
    Json(String),
    /// The record says two things about one matter.
    #[error("the {what} is given as both \"{first}\" and \"{second}\"")]
    Conflict { what: &'static str, first: Excerpt, second: Excerpt },
    /// The variant needs rules that this library lacks.
    #[error("the variant \"{0}\" needs rules that merels does not have")]
    UnsupportedVariant(Excerpt),
    /// A setting above the moves needs rules that this library lacks.
    #[error("the setting \"{0}\" needs rules that merels does not have")]
    UnsupportedSetting(String),
    /// A FEN is wrong, or cannot carry this position.
    #[error("FEN: {0}")]
    Fen(String),
    /// The record comes from a later release.
    #[error("unknown record format version {0}: this release reads version 1")]
    UnknownVersion(u64),
    /// The game is past [`MAX_MOVES`].
    #[error("the game has more than {MAX_MOVES} moves, which is the limit")]
    TooManyMoves,
    /// The game is past [`MAX_NOTES`].
    #[error(
        "the game has more than {MAX_NOTES} tags, comments, marks and variations, or more than {MAX_MOVES} moves, which are the limits"
    )]
    TooManyNotes,
    /// The game is past [`MAX_BYTES`].
    #[error("the game is longer than {} MB, which is the limit", MAX_BYTES / 1_000_000)]
    TooLong,
    /// The game is past [`MAX_DEPTH`].
    #[error("variations nest more than {MAX_DEPTH} deep, which is the limit")]
    TooDeep,
    /// One game was asked for, and there is none.
    #[error("no game was found")]
    NoGame,
    /// There is text that belongs to no game.
    #[error("no game was found in \"{0}\"")]
    OnlyProse(Excerpt),
    /// One game was asked for, and there are more.
    #[error("one game was expected, but there are several")]
    SeveralGames,
}

impl From<merels::SyntaxError> for Problem {
    fn from(error: merels::SyntaxError) -> Problem {
        Problem::Core(error.into())
    }
}

/// Something untidy in a record that was read all the same.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The record stops between a move and the capture that it earns.
    #[error("the record stops before the capture that {0} earns, so that move is left out")]
    MissingCapture(Excerpt),
    /// The game plays on past a draw, so it was read with that option off.
    #[error("the game plays on past a draw by {0}, so it is read with that limit off")]
    PlayedPastDraw(RuleOption),
    /// The variant is `Custom`, which has lost its options.
    #[error("the variant Custom does not say its rules, so the game is read as {0}")]
    CustomVariant(Rules),
    /// The record states rules that this library cannot follow or look up.
    #[error("\"{0}\" gives rules that merels does not know, so the game is read as {1}")]
    UnknownRules(Excerpt, Rules),
    /// The record stops without its result, so it is read as unfinished.
    #[error(
        "the record seems cut off, since no result follows its moves, so it is read as unfinished"
    )]
    CutOff,
    /// The text stops in one of PlayOK's numbers, which may have lost a digit.
    #[error("the text stops in \"{word}\", which may be cut off from a longer move{}", if *is_left_out { ", so it is left out" } else { "" })]
    OpenEnded {
        /// The move as it is written.
        word: Excerpt,
        /// Whether the game was read without it.
        is_left_out: bool,
    },
    /// A line of plain words was kept as a comment, though it may say something about the game.
    #[error("the text on line {0} is kept as a comment, though it may be part of a game")]
    DoubtfulTitle(u64),
    /// A comment looks as if it has swallowed moves.
    #[error("the comment on line {0} seems to hold moves, which are not played")]
    DoubtfulComment(u64),
    /// A variation's numbers do not fit its place, so it is in doubt whose its moves are.
    #[error(
        "the move numbers of the variation on line {0} do not fit, so it is kept as a comment, as is any other such"
    )]
    VariationNumbers(u64),
    /// The file's result is not the one that the board gives.
    #[error("the record says {declared}, but the board says {board}")]
    ResultDiffers {
        /// The file's result.
        declared: GameResult,
        /// The board's result.
        board: GameResult,
    },
}
