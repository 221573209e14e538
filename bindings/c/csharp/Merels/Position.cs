#nullable enable
using System;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>What a position holds.</summary>
    public sealed unsafe class PositionInfo
    {
        internal PositionInfo(merels_position_info raw)
        {
            Board = (Board)raw.board;
            SideToMove = (Side)raw.side_to_move;
            Pieces = new BySide<PointSet>(new PointSet(raw.pieces[0]), new PointSet(raw.pieces[1]));
            InMill = new BySide<PointSet>(new PointSet(raw.in_mill[0]), new PointSet(raw.in_mill[1]));
            Hands = new BySide<int>((int)raw.hands[0], (int)raw.hands[1]);
            Phases = new BySide<Phase>((Phase)raw.phases[0], (Phase)raw.phases[1]);
            QuietTurns = (int)raw.quiet_turns;
            Outcome = Merels.Outcome.OrNull(raw.outcome);
            Key = raw.key;
            Marks = new PointSet(raw.marks);
            RemovalDue = (RemovalCause)raw.removal_due;
            Removable = new PointSet(raw.removable);
            MustPass = raw.must_pass != 0;
        }

        public Board Board { get; }
        public Side SideToMove { get; }
        public BySide<PointSet> Pieces { get; }
        public BySide<PointSet> InMill { get; }
        public BySide<int> Hands { get; }
        public BySide<Phase> Phases { get; }
        public int QuietTurns { get; }
        public Outcome? Outcome { get; }

        /// <summary>A hash of what the repetition rule compares, the same on every platform.</summary>
        public ulong Key { get; }

        /// <summary>The marked points, where nothing may go until placing ends.</summary>
        public PointSet Marks { get; }

        /// <summary>Why the legal moves are removals, or RemovalCause.None.</summary>
        public RemovalCause RemovalDue { get; }

        /// <summary>The pieces that they take, which can be the mover's own.</summary>
        public PointSet Removable { get; }

        /// <summary>Whether the one legal move is a pass.</summary>
        public bool MustPass { get; }
    }

    /// <summary>The state of a game between two turns, with its rules and without its history.</summary>
    public sealed unsafe class Position : NativeObject
    {
        internal Position(int status, merels_position* made) => Own(status, made);

        /// <summary>A position from its text or Sanmill's FEN, or the empty board.</summary>
        public Position(string rules = Rules.Standard, string? position = null)
        {
            using Utf8 rulesText = new Utf8(rules), positionText = new Utf8(position);
            merels_position* made;
            Own(merels_position_new(rulesText, positionText, &made), made);
        }

        /// <summary>The empty board, with either side to move.</summary>
        public Position(string rules, Side first)
        {
            using var utf8 = new Utf8(rules);
            merels_position* made;
            Own(merels_position_with_first(utf8, (int)first, &made), made);
        }

        public static Position FromBytes(string rules, byte[] bytes)
        {
            using var utf8 = new Utf8(rules);
            merels_position* made;
            fixed (byte* start = bytes)
                return new Position(merels_position_from_bytes(utf8, start, (UIntPtr)bytes.Length, &made), made);
        }

        public Position Copy()
        {
            using var self = Borrow();
            merels_position* made;
            return new Position(merels_position_copy(self, &made), made);
        }

        public byte[] ToBytes()
        {
            using var self = Borrow();
            return List<byte>((bytes, capacity, count) => merels_position_to_bytes(self, bytes, capacity, count));
        }

        public override string ToString() =>
            TextOf((self, buffer, capacity, length) => merels_position_text(self, buffer, capacity, length));

        public string RulesText() =>
            TextOf((self, buffer, capacity, length) => merels_position_rules(self, buffer, capacity, length));

        public string ToSvg() =>
            TextOf((self, buffer, capacity, length) => merels_position_to_svg(self, buffer, capacity, length));

        public PositionInfo Describe()
        {
            using var self = Borrow();
            var raw = new merels_position_info { size = (uint)sizeof(merels_position_info) };
            Check(merels_position_describe(self, &raw));
            return new PositionInfo(raw);
        }

        public Move[] LegalMoves()
        {
            using var self = Borrow();
            return Interop.Moves((moves, capacity, count) => merels_position_legal_moves(self, moves, capacity, count));
        }

        /// <summary>Where the mover's piece on a point may go.</summary>
        public PointSet Destinations(Point from)
        {
            using var self = Borrow();
            uint points;
            Check(merels_position_destinations(self, (byte)from, &points));
            return new PointSet(points);
        }

        /// <summary>Plays a move in place.</summary>
        public void Play(Move move)
        {
            using var self = Borrow();
            Check(merels_position_play(self, move.Raw));
        }

        protected override bool ReleaseHandle()
        {
            merels_position_free((merels_position*)handle);
            return true;
        }
    }
}
