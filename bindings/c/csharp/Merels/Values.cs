#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>A set of points.</summary>
    public readonly struct PointSet : IEnumerable<Point>
    {
        public PointSet(uint bits) => Bits = bits;

        public uint Bits { get; }

        public bool Contains(Point point) => (int)point < 32 && (Bits >> (int)point & 1) != 0;

        public static PointSet operator |(PointSet a, PointSet b) => new PointSet(a.Bits | b.Bits);

        public IEnumerator<Point> GetEnumerator()
        {
            for (var point = Point.A7; point <= Point.D4; point++)
                if (Contains(point)) yield return point;
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public override string ToString() => string.Join(" ", this).ToLowerInvariant();
    }

    /// <summary>One value for each side.</summary>
    public readonly struct BySide<T>
    {
        public BySide(T white, T black) => (White, Black) = (white, black);

        public T White { get; }
        public T Black { get; }

        public T this[Side side] =>
            side == Side.White ? White : side == Side.Black ? Black : throw new ArgumentOutOfRangeException(nameof(side));
    }

    /// <summary>A whole turn. The parts that it lacks are Point.None. A pass or a removal goes to Point.Nowhere.</summary>
    public readonly unsafe struct Move : IEquatable<Move>
    {
        internal readonly merels_move Raw;

        internal Move(merels_move raw) => Raw = raw;

        public Move(Point from, Point to, Point capture = Point.None, Point secondCapture = Point.None) =>
            Raw = new merels_move
            {
                from = (byte)from,
                to = (byte)to,
                capture = Math.Min((byte)capture, (byte)secondCapture),
                second_capture = Math.Max((byte)capture, (byte)secondCapture),
            };

        /// <summary>Does nothing. It is legal only when it is the only move.</summary>
        public static Move Pass => new Move(Point.None, Point.Nowhere);

        /// <summary>Takes the piece on a point, as a turn of its own.</summary>
        public static Move Removal(Point point) =>
            point == Point.None ? throw new ArgumentOutOfRangeException(nameof(point)) : new Move(Point.None, Point.Nowhere, point);

        public MoveKind Kind
        {
            get
            {
                int kind;
                Check(merels_move_get_kind(Raw, &kind));
                return (MoveKind)kind;
            }
        }

        public Point From => (Point)Raw.from;
        public Point To => (Point)Raw.to;
        public Point Capture => (Point)Raw.capture;
        public Point SecondCapture => (Point)Raw.second_capture;

        /// <summary>Reads a move as people type it, such as "d6-d5xa1", "xa1" or "pass".</summary>
        public static Move Parse(string text)
        {
            using var utf8 = new Utf8(text);
            merels_move move;
            Check(merels_move_parse(utf8, &move));
            return new Move(move);
        }

        internal static Move? OrNull(merels_move raw) => raw.to == MERELS_NO_POINT ? (Move?)null : new Move(raw);

        public bool Equals(Move other) => GetHashCode() == other.GetHashCode();
        public override bool Equals(object? other) => other is Move move && Equals(move);
        public override int GetHashCode() => Raw.from | Raw.to << 8 | Raw.capture << 16 | Raw.second_capture << 24;
        public static bool operator ==(Move a, Move b) => a.Equals(b);
        public static bool operator !=(Move a, Move b) => !a.Equals(b);

        public override string ToString()
        {
            var raw = Raw;
            UIntPtr needed;
            if (merels_move_text(raw, null, UIntPtr.Zero, &needed) != MERELS_OK) return "(no move)";
            return Text((buffer, capacity, length) => merels_move_text(raw, buffer, capacity, length));
        }
    }

    /// <summary>The end of a game. It prints as an English sentence.</summary>
    public readonly unsafe struct Outcome
    {
        private readonly merels_outcome raw;

        private Outcome(merels_outcome raw) => this.raw = raw;

        public GameResult Result => (GameResult)raw.result;
        public Reason Reason => (Reason)raw.reason;
        public Side Winner => Result == GameResult.WhiteWins ? Side.White : Result == GameResult.BlackWins ? Side.Black : Side.None;

        internal static Outcome? OrNull(merels_outcome raw) =>
            raw.result == MERELS_RESULT_UNFINISHED ? (Outcome?)null : new Outcome(raw);

        public override string ToString()
        {
            var outcome = raw;
            if (Result == GameResult.Unfinished) return "(no outcome)";
            return Text((buffer, capacity, length) => merels_outcome_text(outcome, buffer, capacity, length));
        }
    }
}
