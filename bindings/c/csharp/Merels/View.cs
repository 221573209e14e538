#nullable enable
using System.Collections.Generic;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>A piece on the board. Its id, from 0 to 23, stays with it through moves and undo.</summary>
    public readonly struct Piece
    {
        internal Piece(int id, Side side, Point point) => (Id, Side, Point) = (id, side, point);

        public int Id { get; }
        public Side Side { get; }
        public Point Point { get; }
    }

    /// <summary>All that a screen shows.</summary>
    public sealed unsafe class View
    {
        internal View(merels_view raw)
        {
            var pieces = new List<Piece>();
            for (var side = 0; side < 2; side++)
                foreach (var point in new PointSet(raw.pieces[side]))
                    pieces.Add(new Piece(raw.piece_at[(int)point], (Side)side, point));

            Board = (Board)raw.board;
            Pieces = pieces;
            Hands = new BySide<int>((int)raw.hands[0], (int)raw.hands[1]);
            Lost = new BySide<int>((int)raw.lost[0], (int)raw.lost[1]);
            Phases = new BySide<Phase>((Phase)raw.phases[0], (Phase)raw.phases[1]);
            SideToMove = (Side)raw.side_to_move;
            MoveNumber = (int)raw.move_number;
            Prompt = (Prompt)raw.prompt;
            Held = (Point)raw.held;
            PartialMove = Move.OrNull(raw.partial_move);
            LastMove = Move.OrNull(raw.last_move);
            DrawOffer = (Side)raw.draw_offer;
            TurnsUntilDraw = raw.turns_until_draw < 0 ? (int?)null : raw.turns_until_draw;
            Outcome = Merels.Outcome.OrNull(raw.outcome);
            Targets = new PointSet(raw.targets);
            Movable = new PointSet(raw.movable);
            Capturable = new PointSet(raw.capturable);
            InMill = new PointSet(raw.in_mill);
            Marks = new PointSet(raw.marks);
        }

        public Board Board { get; }
        public IReadOnlyList<Piece> Pieces { get; }
        public BySide<int> Hands { get; }
        public BySide<int> Lost { get; }
        public BySide<Phase> Phases { get; }
        public Side SideToMove { get; }
        public int MoveNumber { get; }
        public Prompt Prompt { get; }
        public Point Held { get; }
        public Move? PartialMove { get; }
        public Move? LastMove { get; }
        public Side DrawOffer { get; }
        public int? TurnsUntilDraw { get; }
        public Outcome? Outcome { get; }

        /// <summary>Lit: where a piece may be placed, or the held one may go.</summary>
        public PointSet Targets { get; }

        /// <summary>Ringed: the pieces that can move.</summary>
        public PointSet Movable { get; }

        /// <summary>Red: the pieces that may be taken, which can be the mover's own.</summary>
        public PointSet Capturable { get; }

        /// <summary>Gold: the pieces in a mill.</summary>
        public PointSet InMill { get; }

        /// <summary>The marked points, where nothing may go until placing ends.</summary>
        public PointSet Marks { get; }
    }

    /// <summary>Something that happened. merels.h says which properties each kind uses.</summary>
    public sealed unsafe class SessionEvent
    {
        private const int FirstBlackId = 12;

        internal SessionEvent(merels_event raw)
        {
            var (lines, restored) = (new List<PointSet>(), new List<Piece>());
            for (var index = 0; index < 4 && raw.lines[index] != 0; index++)
                lines.Add(new PointSet(raw.lines[index]));
            for (var index = 0; index < 2 && raw.restored[index] != MERELS_NO_PIECE; index++)
            {
                var point = index == 0 ? raw.whole_move.capture : raw.whole_move.second_capture;
                // A side can remove a piece of its own, so only the id tells whose it is.
                var id = raw.restored[index];
                restored.Add(new Piece(id, id < FirstBlackId ? Side.White : Side.Black, (Point)point));
            }

            Kind = (EventKind)raw.kind;
            Piece = raw.piece == MERELS_NO_PIECE ? (int?)null : raw.piece;
            Side = (Side)raw.side;
            From = (Point)raw.from;
            Point = (Point)raw.point;
            Lines = lines;
            Move = Merels.Move.OrNull(raw.whole_move);
            Number = (int)raw.number;
            Phase = (Phase)raw.phase;
            Outcome = Merels.Outcome.OrNull(raw.outcome);
            Restored = restored;
            Code = Read(raw.code);
            Message = Read(raw.message);
            Marks = new PointSet(raw.marks);
        }

        public EventKind Kind { get; }
        public int? Piece { get; }
        public Side Side { get; }
        public Point From { get; }
        public Point Point { get; }
        public IReadOnlyList<PointSet> Lines { get; }
        public Move? Move { get; }
        public int Number { get; }
        public Phase Phase { get; }
        public Outcome? Outcome { get; }

        /// <summary>All the points that are now marked.</summary>
        public PointSet Marks { get; }

        /// <summary>The captured or removed pieces that an undo brings back.</summary>
        public IReadOnlyList<Piece> Restored { get; }

        /// <summary>The stable name of why a tap was ignored, for translating.</summary>
        public string Code { get; }

        /// <summary>The same in English.</summary>
        public string Message { get; }
    }
}
