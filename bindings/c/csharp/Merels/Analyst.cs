#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>How the mover stands. It prints as "+0.35", "win in 5" or "loss in 4".</summary>
    public readonly unsafe struct Evaluation
    {
        private readonly string text;

        internal Evaluation(merels_hint raw)
        {
            (Kind, Value, ExpectedScore) = ((EvaluationKind)raw.kind, raw.value, raw.expected_score);
            text = Read(raw.text);
        }

        public EvaluationKind Kind { get; }

        /// <summary>An estimate in hundredths, or the turns of both sides until a forced end.</summary>
        public int Value { get; }

        /// <summary>The share of the points that it expects, from 0 to 1.</summary>
        public double ExpectedScore { get; }

        public override string ToString() => text;
    }

    /// <summary>A move, and what the search makes of it.</summary>
    public sealed class Hint
    {
        internal Hint(merels_hint raw, Move[] line) => (Move, Evaluation, Line) = (new Move(raw.whole_move), new Evaluation(raw), line);

        public Move Move { get; }
        public Evaluation Evaluation { get; }

        /// <summary>The play that the search expects, beginning with the move.</summary>
        public IReadOnlyList<Move> Line { get; }
    }

    /// <summary>Finds the best moves of a position.</summary>
    public sealed unsafe class Analyst : NativeObject
    {
        /// <summary>One with the limits of a search or a level, such as "search:ms=200".</summary>
        public Analyst(string name = "search")
        {
            using var utf8 = new Utf8(name);
            merels_analyst* made;
            Own(merels_analyst_new(utf8, &made), made);
        }

        /// <summary>The best moves, the best first. There are none if the game is over.</summary>
        public Hint[] Analyse(Game game, int lines = 1)
        {
            Start(game, lines);
            return Finish();
        }

        /// <summary>Begins an analysis, for Think or Finish to carry on. It keeps no hold on the game.</summary>
        public void Start(Game game, int lines = 1)
        {
            using Lease self = Borrow(), other = game.Borrow();
            Check(merels_analyst_start(self, other, (UIntPtr)checked((uint)lines)));
        }

        /// <summary>Thinks for about this long, and says whether it has finished.</summary>
        public bool Think(int milliseconds)
        {
            using var self = Borrow();
            int isDone;
            Check(merels_analyst_think(self, checked((uint)milliseconds), &isDone));
            return isDone != 0;
        }

        /// <summary>Thinks to the end, and gives its hints. If it is cancelled, it gives those so far.</summary>
        public Hint[] Finish(CancellationToken cancellation = default)
        {
            using var stop = new Stop(cancellation);
            using (var self = Borrow()) Check(merels_analyst_finish(self, stop.Pointer));
            return Hints();
        }

        /// <summary>What it has found so far.</summary>
        public Hint[] Hints()
        {
            using var self = Borrow();
            UIntPtr count;
            Check(merels_analyst_hint_count(self, &count));
            var hints = new Hint[(int)count];
            for (var index = 0; index < hints.Length; index++)
            {
                var at = (UIntPtr)index;
                var filled = new merels_hint { size = (uint)sizeof(merels_hint) };
                Check(merels_analyst_hint(self, at, &filled));
                hints[index] = new Hint(filled, Moves((moves, capacity, length) => merels_analyst_line(self, at, moves, capacity, length)));
            }
            return hints;
        }

        /// <summary>Judges a move as the next one of a game, beside the best one.</summary>
        public (Hint Played, Hint Best, Slip Slip) Review(Game game, Move move)
        {
            using Lease self = Borrow(), other = game.Borrow();
            int slip;
            Check(merels_analyst_review(self, other, move.Raw, &slip));
            var hints = Hints();
            return (hints[hints.Length - 1], hints[0], (Slip)slip);
        }

        protected override bool ReleaseHandle()
        {
            merels_analyst_free((merels_analyst*)handle);
            return true;
        }
    }
}
