#nullable enable
using System;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>A game as a touch screen plays it: send taps, animate the events, and draw the view.</summary>
    public sealed unsafe class Session : NativeObject
    {
        internal Session(int status, merels_session* made) => Own(status, made);

        public Session(string rules = Rules.Standard, string? position = null)
        {
            using Utf8 rulesText = new Utf8(rules), positionText = new Utf8(position);
            merels_session* made;
            Own(merels_session_new(rulesText, positionText, &made), made);
        }

        /// <summary>A session that goes on with a copy of a game.</summary>
        public Session(Game game)
        {
            using var other = game.Borrow();
            merels_session* made;
            Own(merels_session_from_game(other, &made), made);
        }

        /// <summary>Resumes what ToJson wrote.</summary>
        public static Session FromJson(string json)
        {
            using var utf8 = new Utf8(json);
            merels_session* made;
            return new Session(merels_session_from_json(utf8, &made), made);
        }

        /// <summary>All of it, in mid-turn too, as versioned JSON.</summary>
        public string ToJson() =>
            TextOf((self, buffer, capacity, length) => merels_session_to_json(self, buffer, capacity, length));

        /// <summary>A copy of its game, for a bot or a record.</summary>
        public Game CopyGame()
        {
            using var self = Borrow();
            merels_game* made;
            return new Game(merels_session_game(self, &made), made);
        }

        /// <summary>What to draw now.</summary>
        public View View()
        {
            using var self = Borrow();
            var raw = new merels_view { size = (uint)sizeof(merels_view) };
            Check(merels_session_view(self, &raw));
            return new View(raw);
        }

        public string ToSvg() =>
            TextOf((self, buffer, capacity, length) => merels_session_to_svg(self, buffer, capacity, length));

        /// <summary>Locks a side that a bot or a remote player moves against taps, or unlocks it.</summary>
        public void SetLocked(Side side, bool locked) =>
            Check(With(self => merels_session_set_locked(self, (int)side, locked ? 1 : 0)));

        public bool IsLocked(Side side)
        {
            using var self = Borrow();
            int locked;
            Check(merels_session_is_locked(self, (int)side, &locked));
            return locked != 0;
        }

        /// <summary>A tap. One that does nothing gives an Ignored event, which says why.</summary>
        public SessionEvent[] Tap(Point point) => Act(self => merels_session_tap(self, (byte)point));

        /// <summary>A drag from a point, or with Point.None from the hand.</summary>
        public SessionEvent[] Drag(Point from, Point to) =>
            Act(self => merels_session_drag(self, (byte)from, (byte)to));

        /// <summary>Plays a whole move from a bot or the network.</summary>
        public SessionEvent[] Play(Move move) => Act(self => merels_session_play(self, move.Raw));

        /// <summary>Plays a client's move as the game's move of this number. A stale one is refused.</summary>
        public SessionEvent[] PlayAs(Side side, int number, Move move) =>
            Act(self => merels_session_play_as(self, (int)side, (ulong)number, move.Raw));

        /// <summary>Takes a copy of the server's game after a reconnect.</summary>
        public SessionEvent[] Adopt(Game game)
        {
            using var other = game.Borrow();
            return Act(self => merels_session_adopt(self, other));
        }

        /// <summary>Takes back the half turn if there is one, and otherwise the last move.</summary>
        public SessionEvent[] Undo() => Act(self => merels_session_undo(self));

        public SessionEvent[] Redo() => Act(self => merels_session_redo(self));

        /// <summary>Withdraws an ending off the board.</summary>
        public SessionEvent[] Reopen() => Act(self => merels_session_reopen(self));

        public SessionEvent[] Resign(Side side) => Act(self => merels_session_resign(self, (int)side));

        public SessionEvent[] TimeOut(Side side) => Act(self => merels_session_time_out(self, (int)side));

        public SessionEvent[] Abandon(Side side) => Act(self => merels_session_abandon(self, (int)side));

        /// <summary>The offer lapses when the other side moves.</summary>
        public SessionEvent[] OfferDraw(Side side) => Act(self => merels_session_offer_draw(self, (int)side));

        public SessionEvent[] AcceptDraw(Side side) => Act(self => merels_session_accept_draw(self, (int)side));

        public SessionEvent[] DeclineDraw(Side side) => Act(self => merels_session_decline_draw(self, (int)side));

        private SessionEvent[] Act(Func<Lease, int> act)
        {
            using var self = Borrow();
            Check(act(self));
            UIntPtr count;
            Check(merels_session_event_count(self, &count));
            var events = new SessionEvent[(int)count];
            for (var index = 0; index < events.Length; index++)
            {
                var raw = new merels_event { size = (uint)sizeof(merels_event) };
                Check(merels_session_event(self, (UIntPtr)index, &raw));
                events[index] = new SessionEvent(raw);
            }
            return events;
        }

        protected override bool ReleaseHandle()
        {
            merels_session_free((merels_session*)handle);
            return true;
        }
    }
}
