using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>The kind of a failure.</summary>
    public enum Status
    {
        Ok = MERELS_OK,
        NullPointer = MERELS_NULL_POINTER,
        BadArgument = MERELS_BAD_ARGUMENT,
        BadUtf8 = MERELS_BAD_UTF8,
        ShortBuffer = MERELS_SHORT_BUFFER,
        BadText = MERELS_BAD_TEXT,
        BadRules = MERELS_BAD_RULES,
        BadPosition = MERELS_BAD_POSITION,
        IllegalMove = MERELS_ILLEGAL_MOVE,
        Refused = MERELS_REFUSED,
        BadMatch = MERELS_BAD_MATCH,
        BadData = MERELS_BAD_DATA,
        NotFound = MERELS_NOT_FOUND,
        Internal = MERELS_INTERNAL,
        OutOfMemory = MERELS_OUT_OF_MEMORY,
        IoError = MERELS_IO_ERROR,
    }

    /// <summary>What an evaluation's value means.</summary>
    public enum EvaluationKind
    {
        Estimate = MERELS_EVALUATION_ESTIMATE,
        Win = MERELS_EVALUATION_WIN,
        Loss = MERELS_EVALUATION_LOSS,
    }

    /// <summary>How much a move threw away.</summary>
    public enum Slip
    {
        None = MERELS_SLIP_NONE,
        Mistake = MERELS_SLIP_MISTAKE,
        Blunder = MERELS_SLIP_BLUNDER,
    }

    /// <summary>A point of the board.</summary>
    public enum Point : byte
    {
        A7 = MERELS_A7,
        D7 = MERELS_D7,
        G7 = MERELS_G7,
        G4 = MERELS_G4,
        G1 = MERELS_G1,
        D1 = MERELS_D1,
        A1 = MERELS_A1,
        A4 = MERELS_A4,
        B6 = MERELS_B6,
        D6 = MERELS_D6,
        F6 = MERELS_F6,
        F4 = MERELS_F4,
        F2 = MERELS_F2,
        D2 = MERELS_D2,
        B2 = MERELS_B2,
        B4 = MERELS_B4,
        C5 = MERELS_C5,
        D5 = MERELS_D5,
        E5 = MERELS_E5,
        E4 = MERELS_E4,
        E3 = MERELS_E3,
        D3 = MERELS_D3,
        C3 = MERELS_C3,
        C4 = MERELS_C4,
        D4 = MERELS_D4,
        None = MERELS_NO_POINT,
    }

    /// <summary>White or Black.</summary>
    public enum Side
    {
        White = MERELS_WHITE,
        Black = MERELS_BLACK,
        None = MERELS_NO_SIDE,
    }

    /// <summary>A board.</summary>
    public enum Board
    {
        Nine = MERELS_BOARD_NINE,
        Twelve = MERELS_BOARD_TWELVE,
        Six = MERELS_BOARD_SIX,
        Three = MERELS_BOARD_THREE,
    }

    /// <summary>How a side moves at present.</summary>
    public enum Phase
    {
        Placing = MERELS_PHASE_PLACING,
        Moving = MERELS_PHASE_MOVING,
        Flying = MERELS_PHASE_FLYING,
    }

    /// <summary>The result of a game.</summary>
    public enum GameResult
    {
        Unfinished = MERELS_RESULT_UNFINISHED,
        WhiteWins = MERELS_RESULT_WHITE_WINS,
        BlackWins = MERELS_RESULT_BLACK_WINS,
        Draw = MERELS_RESULT_DRAW,
    }

    /// <summary>Why a game ended.</summary>
    public enum Reason
    {
        None = MERELS_REASON_NONE,
        TwoPieces = MERELS_REASON_TWO_PIECES,
        BoardFull = MERELS_REASON_BOARD_FULL,
        Blocked = MERELS_REASON_BLOCKED,
        QuietLimit = MERELS_REASON_QUIET_LIMIT,
        Repetition = MERELS_REASON_REPETITION,
        Resignation = MERELS_REASON_RESIGNATION,
        Timeout = MERELS_REASON_TIMEOUT,
        Abandonment = MERELS_REASON_ABANDONMENT,
        Agreement = MERELS_REASON_AGREEMENT,
    }

    /// <summary>What the player is being asked for.</summary>
    public enum Prompt
    {
        Place = MERELS_PROMPT_PLACE,
        PickUp = MERELS_PROMPT_PICK_UP,
        PlaceOrPickUp = MERELS_PROMPT_PLACE_OR_PICK_UP,
        Destination = MERELS_PROMPT_DESTINATION,
        Capture = MERELS_PROMPT_CAPTURE,
        Wait = MERELS_PROMPT_WAIT,
        GameOver = MERELS_PROMPT_GAME_OVER,
    }

    /// <summary>What an event is.</summary>
    public enum EventKind
    {
        Other = MERELS_EVENT_OTHER,
        Placed = MERELS_EVENT_PLACED,
        PickedUp = MERELS_EVENT_PICKED_UP,
        PutDown = MERELS_EVENT_PUT_DOWN,
        Moved = MERELS_EVENT_MOVED,
        MillClosed = MERELS_EVENT_MILL_CLOSED,
        Captured = MERELS_EVENT_CAPTURED,
        TurnEnded = MERELS_EVENT_TURN_ENDED,
        PhaseChanged = MERELS_EVENT_PHASE_CHANGED,
        Undone = MERELS_EVENT_UNDONE,
        DrawOffered = MERELS_EVENT_DRAW_OFFERED,
        DrawOfferEnded = MERELS_EVENT_DRAW_OFFER_ENDED,
        GameOver = MERELS_EVENT_GAME_OVER,
        Reopened = MERELS_EVENT_REOPENED,
        Ignored = MERELS_EVENT_IGNORED,
    }

    /// <summary>What values an option takes.</summary>
    public enum OptionKind
    {
        Flag = MERELS_OPTION_FLAG,
        Number = MERELS_OPTION_NUMBER,
        Choice = MERELS_OPTION_CHOICE,
    }

    /// <summary>A form that records are written in.</summary>
    public enum RecordFormat
    {
        Pgn = MERELS_FORMAT_PGN,
        Json = MERELS_FORMAT_JSON,
    }

    /// <summary>Who a match was played against. Only Online counts.</summary>
    public enum Mode
    {
        Online = MERELS_MODE_ONLINE,
        Computer = MERELS_MODE_COMPUTER,
        Local = MERELS_MODE_LOCAL,
    }

    /// <summary>How a match moves ratings.</summary>
    public enum Ratings
    {
        None = MERELS_RATINGS_NONE,
        Glicko2 = MERELS_RATINGS_GLICKO2,
        Elo = MERELS_RATINGS_ELO,
    }
}
