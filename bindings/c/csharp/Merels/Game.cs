#nullable enable
using System;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>How a game stands.</summary>
    public sealed unsafe class GameInfo
    {
        internal GameInfo(merels_game_info raw)
        {
            SideToMove = (Side)raw.side_to_move;
            Moves = (int)raw.moves;
            UndoneMoves = (int)raw.undone_moves;
            Occurrences = (int)raw.occurrences;
            DrawOffer = (Side)raw.draw_offer;
            Outcome = Merels.Outcome.OrNull(raw.outcome);
        }

        public Side SideToMove { get; }
        public int Moves { get; }
        public int UndoneMoves { get; }
        public int Occurrences { get; }
        public Side DrawOffer { get; }
        public Outcome? Outcome { get; }
    }

    /// <summary>A game with its history, draw offers and outcome.</summary>
    public sealed unsafe class Game : NativeObject
    {
        internal Game(int status, merels_game* made) => Own(status, made);

        /// <summary>A game from the text of a position, or from the empty board.</summary>
        public Game(string rules = Rules.Standard, string? position = null)
        {
            using Utf8 rulesText = new Utf8(rules), positionText = new Utf8(position);
            merels_game* made;
            Own(merels_game_new(rulesText, positionText, &made), made);
        }

        public Game(Position start)
        {
            using var position = start.Borrow();
            merels_game* made;
            Own(merels_game_from_position(position, &made), made);
        }

        /// <summary>Opens what ToJson wrote.</summary>
        public static Game FromJson(string json)
        {
            using var utf8 = new Utf8(json);
            merels_game* made;
            return new Game(merels_game_from_json(utf8, &made), made);
        }

        /// <summary>Reads what ToString wrote, or the short form "tabletop; d6 f4".</summary>
        public static Game Parse(string text)
        {
            using var utf8 = new Utf8(text);
            merels_game* made;
            return new Game(merels_game_parse(utf8, &made), made);
        }

        public Game Copy()
        {
            using var self = Borrow();
            merels_game* made;
            return new Game(merels_game_copy(self, &made), made);
        }

        /// <summary>All of it, as the versioned JSON that every binding shares.</summary>
        public string ToJson() =>
            TextOf((self, buffer, capacity, length) => merels_game_to_json(self, buffer, capacity, length));

        /// <summary>All of it, as one line of text.</summary>
        public override string ToString() =>
            TextOf((self, buffer, capacity, length) => merels_game_text(self, buffer, capacity, length));

        public string PositionText() =>
            TextOf((self, buffer, capacity, length) => merels_game_position_text(self, buffer, capacity, length));

        /// <summary>A copy of the present position.</summary>
        public Position CopyPosition()
        {
            using var self = Borrow();
            merels_position* made;
            return new Position(merels_game_position(self, &made), made);
        }

        public GameInfo Describe()
        {
            using var self = Borrow();
            var raw = new merels_game_info { size = (uint)sizeof(merels_game_info) };
            Check(merels_game_describe(self, &raw));
            return new GameInfo(raw);
        }

        /// <summary>How it has ended, or null while it goes on.</summary>
        public Outcome? Outcome
        {
            get
            {
                using var self = Borrow();
                merels_outcome raw;
                Check(merels_game_outcome(self, &raw));
                return Merels.Outcome.OrNull(raw);
            }
        }

        public Move[] Moves()
        {
            using var self = Borrow();
            return Interop.Moves((moves, capacity, count) => merels_game_moves(self, moves, capacity, count));
        }

        public Move[] LegalMoves()
        {
            using var self = Borrow();
            return Interop.Moves((moves, capacity, count) => merels_game_legal_moves(self, moves, capacity, count));
        }

        public bool IsLegal(Move move)
        {
            using var self = Borrow();
            return Succeeds(merels_game_check(self, move.Raw), MERELS_ILLEGAL_MOVE);
        }

        public void Play(Move move)
        {
            using var self = Borrow();
            Check(merels_game_play(self, move.Raw));
        }

        public void Play(string move)
        {
            using var self = Borrow();
            using var utf8 = new Utf8(move);
            Check(merels_game_play_text(self, utf8));
        }

        /// <summary>Makes the passes that are forced, which a game never does by itself, and says how many.</summary>
        public int MakeForcedPasses()
        {
            using var self = Borrow();
            UIntPtr count;
            Check(merels_game_make_forced_passes(self, &count));
            return (int)count;
        }

        /// <summary>Takes back the last move, if there is one, with any offer or ending after it.</summary>
        public bool Undo() => Succeeds(With(self => merels_game_undo(self)), MERELS_REFUSED);

        /// <summary>Brings back what was undone last, if anything was.</summary>
        public bool Redo() => Succeeds(With(self => merels_game_redo(self)), MERELS_REFUSED);

        /// <summary>Withdraws an ending off the board, if there is one.</summary>
        public bool Reopen() => Succeeds(With(self => merels_game_reopen(self)), MERELS_REFUSED);

        public void Resign(Side side) => Check(With(self => merels_game_resign(self, (int)side)));

        public void TimeOut(Side side) => Check(With(self => merels_game_time_out(self, (int)side)));

        public void Abandon(Side side) => Check(With(self => merels_game_abandon(self, (int)side)));

        /// <summary>The offer lapses when the other side moves, but not when it passes.</summary>
        public void OfferDraw(Side side) => Check(With(self => merels_game_offer_draw(self, (int)side)));

        public void AcceptDraw(Side side) => Check(With(self => merels_game_accept_draw(self, (int)side)));

        public void DeclineDraw(Side side) => Check(With(self => merels_game_decline_draw(self, (int)side)));

        protected override bool ReleaseHandle()
        {
            merels_game_free((merels_game*)handle);
            return true;
        }
    }
}
