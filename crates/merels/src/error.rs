//! The errors of positions, games, sessions, scoring and stored data, and one type for all errors.

use crate::coded::coded_error;
use crate::syntax::Excerpt;
use crate::{ForcedTurn, Line, Move, Outcome, Point, RuleOption, RulesError, Side, SyntaxError};

coded_error! {
    /// An arrangement that is no position under its rules.
    pub enum SetupError {
        #[error("{0} is not on this board")]
        OffBoard(Point) = "off_board",
        #[error("both sides have a piece on {0}")]
        SharedPoint(Point) = "shared_point",
        #[error("{side} has {total} pieces on the board and in hand, but the rules allow {allowed}")]
        TooManyPieces { side: Side, total: usize, allowed: u8 } = "too_many_pieces",
        /// The side that has just moved had lost already.
        #[error("{side} has just moved, so it needs three pieces or more, but it has {total}")]
        TooFewPieces { side: Side, total: usize } = "too_few_pieces",
        #[error("the position remembers something for {0}, which these rules have off")]
        OptionOff(RuleOption) = "option_off",
        #[error("{0} is not a line on this board")]
        LineOffBoard(Line) = "line_off_board",
        #[error("a bar from {line} needs that line open, and a {side} piece on {piece}")]
        ImpossibleBar { side: Side, line: Line, piece: Point } = "impossible_bar",
        #[error("a swing cannot both start and end on {0}")]
        ImpossibleSwing(Point) = "impossible_swing",
        #[error("a mark on {0} needs placing_mill=mark, a piece in some hand, and none on that point")]
        ImpossibleMark(Point) = "impossible_mark",
        #[error("no move under these rules leaves the forced turn {0}")]
        ImpossibleForcedTurn(ForcedTurn) = "impossible_forced_turn",
    }
}

coded_error! {
    /// Why a move or step is illegal.
    #[derive(Hash)]
    pub enum IllegalMove {
        #[error("the game is over")]
        GameOver = "game_over",
        #[error("{0} is not on this board")]
        OffBoard(Point) = "off_board",
        #[error("{0} is occupied")]
        Occupied(Point) = "occupied",
        #[error("no pieces are left in hand: move one on the board")]
        EmptyHand = "empty_hand",
        #[error("all pieces must be placed before any moves")]
        MustPlace = "must_place",
        #[error("there is no piece on {0}")]
        NoPiece(Point) = "no_piece",
        #[error("the piece on {0} is the opponent's")]
        OpponentsPiece(Point) = "opponents_piece",
        #[error("{to} is not next to {from}")]
        NotAdjacent { from: Point, to: Point } = "not_adjacent",
        /// `no_comeback` bars this piece from the line.
        #[error("the piece on {from} broke the mill at {to}, and may not close it again")]
        NoComeback { from: Point, to: Point } = "no_comeback",
        /// `no_swing` bars this shift.
        #[error("the piece on {from} may not swing straight back to {to}")]
        NoSwing { from: Point, to: Point } = "no_swing",
        #[error("a mill has closed, so a piece must be captured")]
        CaptureRequired = "capture_required",
        #[error("two lines have closed, so a second piece must be captured")]
        SecondCaptureRequired = "second_capture_required",
        #[error("no mill has closed, so nothing may be captured")]
        NoMill = "no_mill",
        /// Under `different_mills`, the line has paid already.
        #[error("this mill has been closed before, so it captures nothing")]
        RepeatedMill = "repeated_mill",
        #[error("this move captures one piece, not two")]
        TooManyCaptures = "too_many_captures",
        #[error("there is no enemy piece on {0}")]
        NoEnemy(Point) = "no_enemy",
        #[error("the piece on {0} is protected by its mill")]
        Protected(Point) = "protected",
        #[error("{0} is marked until placing ends")]
        Marked(Point) = "marked",
        #[error("the only move is to pass")]
        MustPass = "must_pass",
        #[error("a side passes only when it has no other move")]
        CannotPass = "cannot_pass",
        #[error("a piece must be removed first, as in xa1")]
        RemovalRequired = "removal_required",
        #[error("no removal is due, so nothing may be taken")]
        NoRemovalDue = "no_removal_due",
        /// Under `placing_mill=hand` or `count`.
        #[error("this placement's mill takes nothing from the board")]
        NotFromBoard = "not_from_board",
        #[error("the piece has come between two enemy pieces, so it must capture each that is unprotected")]
        InterventionCaptures = "intervention_captures",
        #[error("the piece on {0} is not one of the pair that this move has come between")]
        NotFlanking(Point) = "not_flanking",
        /// Under `blocked=remove` or `remove_and_move`.
        #[error("the piece on {0} is not next to any of the blocked side's")]
        NotBlocking(Point) = "not_blocking",
    }
}

coded_error! {
    /// Why an ending or a draw offer is refused.
    pub enum GameError {
        #[error("the game is over")]
        GameOver = "game_over",
        #[error("no draw has been offered to {0}")]
        NoDrawOffer(Side) = "no_draw_offer",
        /// Only the board can give this outcome, or its winner does not suit its reason.
        #[error("{} by {} cannot be declared", outcome.result(), outcome.reason)]
        NotDeclarable { outcome: Outcome } = "not_declarable",
    }
}

coded_error! {
    /// Why a session ignores a touch or refuses a call, where no rule of the game is the reason.
    pub enum SessionError {
        #[error("it is {0}'s turn, and {0} cannot be played here now")]
        Locked(Side) = "locked",
        #[error("the piece on {0} cannot move")]
        Immobile(Point) = "immobile",
        #[error("it is not {0}'s turn")]
        OutOfTurn(Side) = "out_of_turn",
        /// The move is stale, or early.
        #[error("this is sent as move {given}, but the game is at move {expected}")]
        WrongMoveNumber { expected: usize, given: usize } = "wrong_move_number",
        #[error("the game has other rules, or another first position")]
        OtherGame = "other_game",
        /// The move is legal, and a lesson does not allow it.
        #[error("the lesson asks for another move")]
        NotAllowed = "not_allowed",
    }
}

coded_error! {
    /// Why a match cannot be settled.
    pub enum ScoreError {
        #[error("the match is not finished")]
        Unfinished = "unfinished",
        #[error("an abandoned match is lost by the one who left, and cannot be a draw")]
        AbandonedDraw = "abandoned_draw",
        #[error("\"{0}\" cannot play against themselves")]
        SamePlayer(Excerpt) = "same_player",
        #[error("match \"{0}\" is recorded already, with another result, mode, title or players")]
        MatchConflict(Excerpt) = "match_conflict",
        #[error("unknown title \"{0}\": add it to the ladder first")]
        UnknownTitle(Excerpt) = "unknown_title",
        #[error("the id of a {0} cannot be empty")]
        EmptyId(&'static str) = "empty_id",
        #[error("{field} must be from {range}")]
        OutOfRange { field: &'static str, range: &'static str } = "out_of_range",
    }
}

coded_error! {
    /// Stored data that cannot be opened.
    pub enum FormatError {
        /// It comes from a later release, or is not this format.
        #[error("unknown {format} format version {found}: the newest that this release reads is {newest}")]
        UnknownVersion { format: &'static str, found: u32, newest: u32 } = "unknown_version",
        #[error("the position was written for another board, or options that keep other things")]
        OtherRules = "other_rules",
        #[error("move {number} of the game, {mv}, is illegal: {reason}")]
        IllegalMove { number: usize, mv: Move, reason: IllegalMove } = "illegal_stored_move",
        /// A game is past [`Game::MAX_SAVED_MOVES`](crate::Game::MAX_SAVED_MOVES).
        #[error("a saved game may have a million moves, and this one has more")]
        TooLong = "over_limit",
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

macro_rules! any_error {
    ($($variant:ident($type:ident)),+ $(,)?) => {
        /// Any error of this crate, for calls that can fail in several ways, and for `?`.
        #[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
        #[non_exhaustive]
        pub enum Error {
            $(#[doc = concat!("[`", stringify!($type), "`]")] #[error(transparent)] $variant(#[from] $type),)+
        }

        impl Error {
            /// The stable name of this error, which every binding carries.
            pub const fn code(&self) -> &'static str {
                match self { $(Error::$variant(error) => error.code(),)+ }
            }
        }
    };
}

any_error! {
    Syntax(SyntaxError), Rules(RulesError), Setup(SetupError), IllegalMove(IllegalMove),
    Game(GameError), Session(SessionError), Score(ScoreError), Format(FormatError),
}
