//! The errors. Each has a message in English, and a stable code for programs and translations.

use crate::text::{Alternatives, Excerpt};
use crate::{Board, Line, Move, Outcome, Point, RuleOption, Side};

/// Defines an error enum whose variants each carry a code after `=`.
macro_rules! coded_error {
    (
        $(#[$meta:meta])*
        pub enum $type:ident {
            $(
                $(#[$variant_meta:meta])*
                $variant:ident $(($($tuple:ty),+))? $({ $($field:ident: $field_type:ty),+ })?
                    = $code:literal,
            )+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant's message shows what its fields are")]
        pub enum $type {
            $($(#[$variant_meta])* $variant $(($($tuple),+))? $({ $($field: $field_type),+ })?,)+
        }

        impl $type {
            /// The stable name of this error, which every binding carries.
            pub const fn code(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $code,)+
                }
            }
        }
    };
}

coded_error! {
    /// Text that cannot be read, as opposed to text that means something illegal.
    #[derive(Copy)]
    pub enum SyntaxError {
        /// It names no point.
        #[error("\"{0}\" is not a point")]
        Point(Excerpt) = "bad_point",
        /// It is not shaped like a move or step.
        #[error("\"{0}\" is not a move: write d6, d6-d5, d6xa1 or d6-d5xa1")]
        Move(Excerpt) = "bad_move",
        /// It is none of the names that can stand here.
        #[error("unknown {kind} \"{text}\": expected {}", Alternatives(expected))]
        Name { kind: &'static str, text: Excerpt, expected: &'static [&'static str] } = "bad_name",
        /// A row of a position is wrong for the board.
        #[error("row {rank} of board {board} is {points} points of W, B or a dot, not \"{text}\"")]
        Row { board: Board, rank: u8, points: u8, text: Excerpt } = "bad_row",
        /// A position has the wrong number of rows for the board.
        #[error("a position on board {board} has {expected} rows between slashes, not {found}")]
        Rows { board: Board, expected: u8, found: usize } = "bad_rows",
        /// Some other part is wrong.
        #[error("expected {expected}, not \"{text}\"")]
        Unexpected { expected: &'static str, text: Excerpt } = "unexpected_text",
        /// The text ends too soon.
        #[error("the text ends before {0}")]
        Missing(&'static str) = "missing_text",
    }
}

coded_error! {
    /// Options that do not make a rule set.
    #[derive(Copy)]
    pub enum RulesError {
        /// An option cannot take this value.
        #[error("{option} must be {}, not \"{value}\"", option.values())]
        BadValue { option: RuleOption, value: Excerpt } = "bad_value",
        /// The board is too small for both sides' pieces.
        #[error("{pieces} pieces a side do not fit on board {board}: set pieces to {} or fewer",
            board.points().len() / 2)]
        PiecesDoNotFit { board: Board, pieces: u8 } = "pieces_do_not_fit",
    }
}

coded_error! {
    /// An arrangement that is no position under its rules.
    #[derive(Copy)]
    pub enum SetupError {
        /// The board lacks this point.
        #[error("{0} is not on this board")]
        OffBoard(Point) = "off_board",
        /// Two pieces stand on one point.
        #[error("both sides have a piece on {0}")]
        SharedPoint(Point) = "shared_point",
        /// A side has more pieces than the rules give it.
        #[error("{side} has {total} pieces on the board and in hand, but the rules allow {allowed}")]
        TooManyPieces { side: Side, total: usize, allowed: u8 } = "too_many_pieces",
        /// The side that has just moved had lost already.
        #[error("{side} has just moved, so it needs three pieces or more, but it has {total}")]
        TooFewPieces { side: Side, total: usize } = "too_few_pieces",
        /// Something is remembered for an option that is off.
        #[error("the position remembers something for {0}, which these rules have off")]
        OptionOff(RuleOption) = "option_off",
        /// The board lacks a remembered line.
        #[error("{0} is not a line on this board")]
        LineOffBoard(Line) = "line_off_board",
        /// A bar names no piece of its side, or a line that is complete.
        #[error("a bar from {line} needs that line open, and a {side} piece on {piece}")]
        ImpossibleBar { side: Side, line: Line, piece: Point } = "impossible_bar",
        /// A remembered swing goes nowhere.
        #[error("a swing cannot both start and end on {0}")]
        ImpossibleSwing(Point) = "impossible_swing",
    }
}

coded_error! {
    /// Why a move or step is illegal.
    #[derive(Copy, Hash)]
    pub enum IllegalMove {
        /// The game has ended.
        #[error("the game is over")]
        GameOver = "game_over",
        /// The board lacks this point.
        #[error("{0} is not on this board")]
        OffBoard(Point) = "off_board",
        /// The destination is taken.
        #[error("{0} is occupied")]
        Occupied(Point) = "occupied",
        /// A placement needs a piece in hand.
        #[error("no pieces are left in hand: move one on the board")]
        EmptyHand = "empty_hand",
        /// A shift must wait until the hand is empty.
        #[error("all pieces must be placed before any moves")]
        MustPlace = "must_place",
        /// The origin is empty.
        #[error("there is no piece on {0}")]
        NoPiece(Point) = "no_piece",
        /// The origin holds an enemy piece.
        #[error("the piece on {0} is the opponent's")]
        OpponentsPiece(Point) = "opponents_piece",
        /// No edge joins the two points, and the side does not fly.
        #[error("{to} is not next to {from}")]
        NotAdjacent { from: Point, to: Point } = "not_adjacent",
        /// `no_comeback` bars this piece from the line.
        #[error("the piece on {from} broke the mill at {to}, and may not close it again")]
        NoComeback { from: Point, to: Point } = "no_comeback",
        /// `no_swing` bars this shift.
        #[error("the piece on {from} may not swing straight back to {to}")]
        NoSwing { from: Point, to: Point } = "no_swing",
        /// A mill has closed, and no capture was named.
        #[error("a mill has closed, so a piece must be captured")]
        CaptureRequired = "capture_required",
        /// Two captures are due, and one was named.
        #[error("two lines have closed, so a second piece must be captured")]
        SecondCaptureRequired = "second_capture_required",
        /// A capture was named without a mill.
        #[error("no mill has closed, so nothing may be captured")]
        NoMill = "no_mill",
        /// Under `different_mills`, the line has paid already.
        #[error("this mill has been closed before, so it captures nothing")]
        RepeatedMill = "repeated_mill",
        /// Two captures were named, and one is due.
        #[error("this move captures one piece, not two")]
        TooManyCaptures = "too_many_captures",
        /// The capture names a point without an enemy piece.
        #[error("there is no enemy piece on {0}")]
        NoEnemy(Point) = "no_enemy",
        /// The capture names a piece that a mill protects.
        #[error("the piece on {0} is protected by its mill")]
        Protected(Point) = "protected",
    }
}

coded_error! {
    /// Why an ending or a draw offer is refused.
    #[derive(Copy)]
    pub enum GameError {
        /// The game has ended.
        #[error("the game is over")]
        GameOver = "game_over",
        /// This side has no offer to answer.
        #[error("no draw has been offered to {0}")]
        NoDrawOffer(Side) = "no_draw_offer",
        /// Only the board can give this outcome, or its winner does not suit its reason.
        #[error("{} by {} cannot be declared", outcome.result(), outcome.reason)]
        NotDeclarable { outcome: Outcome } = "not_declarable",
    }
}

coded_error! {
    /// Why a session ignores a touch or refuses a call, where no rule of the game is the reason.
    #[derive(Copy)]
    pub enum SessionError {
        /// The host has locked the side to move.
        #[error("it is {0}'s turn, and {0} is not played here")]
        Locked(Side) = "locked",
        /// The piece has nowhere to go.
        #[error("the piece on {0} cannot move")]
        Immobile(Point) = "immobile",
        /// The move comes from the side that is not to move.
        #[error("it is not {0}'s turn")]
        OutOfTurn(Side) = "out_of_turn",
        /// The move is stale, or early.
        #[error("this is sent as move {given}, but the game is at move {expected}")]
        WrongMoveNumber { expected: usize, given: usize } = "wrong_move_number",
        /// The game to adopt is not this one.
        #[error("the game has other rules, or another first position")]
        OtherGame = "other_game",
    }
}

coded_error! {
    /// Why a match cannot be settled.
    #[derive(Copy)]
    pub enum ScoreError {
        /// It has no result yet.
        #[error("the match is not finished")]
        Unfinished = "unfinished",
        /// It is marked as abandoned, but nobody lost.
        #[error("an abandoned match is lost by the one who left, and cannot be a draw")]
        AbandonedDraw = "abandoned_draw",
        /// Both sides are one player.
        #[error("\"{0}\" cannot play against themselves")]
        SamePlayer(Excerpt) = "same_player",
        /// Its id has been used.
        #[error("match \"{0}\" is recorded already, with another result, mode, title or players")]
        MatchConflict(Excerpt) = "match_conflict",
        /// The ladder lacks this title.
        #[error("unknown title \"{0}\": add it to the ladder first")]
        UnknownTitle(Excerpt) = "unknown_title",
        /// An id is empty.
        #[error("the id of a {0} cannot be empty")]
        EmptyId(&'static str) = "empty_id",
        /// A number in a match, a standing or a rating system is out of range, or not a number.
        #[error("{field} must be from {range}")]
        OutOfRange { field: &'static str, range: &'static str } = "out_of_range",
    }
}

coded_error! {
    /// Stored data that cannot be opened.
    #[derive(Copy)]
    pub enum FormatError {
        /// It comes from a later release, or is not this format.
        #[error("unknown {format} format version {found}: the newest that this release reads is {newest}")]
        UnknownVersion { format: &'static str, found: u32, newest: u32 } = "unknown_version",
        /// The bytes of a position were written under other rules.
        #[error("the position was written for another board, or other remembering options")]
        OtherRules = "other_rules",
        /// A move of a stored game is illegal.
        #[error("move {number} of the game, {mv}, is illegal: {reason}")]
        IllegalMove { number: usize, mv: Move, reason: IllegalMove } = "illegal_stored_move",
        /// A game is past [`Game::MAX_SAVED_MOVES`](crate::Game::MAX_SAVED_MOVES).
        #[error("a saved game may have a million moves, and this one has more")]
        TooLong = "over_limit",
        /// Its parts do not fit together.
        #[error("the data is damaged: {0}")]
        Corrupt(&'static str) = "corrupt",
    }
}

impl FormatError {
    /// Refuses a stored `format` whose version this release does not read.
    #[doc(hidden)]
    pub fn check_version(format: &'static str, found: u32, newest: u32) -> Result<(), Self> {
        let is_known = (1..=newest).contains(&found);
        if is_known { Ok(()) } else { Err(Self::UnknownVersion { format, found, newest }) }
    }
}

/// Any error of this crate, for calls that can fail in several ways, and for `?`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text that cannot be read.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// Options that do not make a rule set.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// An arrangement that is no position.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// An illegal move or step.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// A refused ending or offer.
    #[error(transparent)]
    Game(#[from] GameError),
    /// A touch or a call that a session does not take.
    #[error(transparent)]
    Session(#[from] SessionError),
    /// A match that cannot be settled.
    #[error(transparent)]
    Score(#[from] ScoreError),
    /// Stored data that cannot be opened.
    #[error(transparent)]
    Format(#[from] FormatError),
}

impl Error {
    /// The stable name of this error, which every binding carries.
    pub const fn code(&self) -> &'static str {
        match self {
            Error::Syntax(error) => error.code(),
            Error::Rules(error) => error.code(),
            Error::Setup(error) => error.code(),
            Error::IllegalMove(error) => error.code(),
            Error::Game(error) => error.code(),
            Error::Session(error) => error.code(),
            Error::Score(error) => error.code(),
            Error::Format(error) => error.code(),
        }
    }
}
