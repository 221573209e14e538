#nullable enable
using System.Threading;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>A computer player.</summary>
    public sealed unsafe class Bot : NativeObject
    {
        /// <summary>A bot by name, such as "level:3" or "search:ms=100".</summary>
        public Bot(string name, ulong seed)
        {
            using var utf8 = new Utf8(name);
            merels_bot* made;
            Own(merels_bot_new(utf8, seed, &made), made);
        }

        /// <summary>Its move, which it does not play, or null if the game is over.</summary>
        public Move? Choose(Game game)
        {
            using Lease self = Borrow(), other = game.Borrow();
            merels_move move;
            return Succeeds(merels_bot_choose(self, other, &move), MERELS_REFUSED) ? new Move(move) : (Move?)null;
        }

        /// <summary>Begins on a move, for Think or Finish to carry on. It keeps no hold on the game.</summary>
        public void Start(Game game)
        {
            using Lease self = Borrow(), other = game.Borrow();
            Check(merels_bot_start(self, other));
        }

        /// <summary>Thinks for about this long, and says whether the move is decided.</summary>
        public bool Think(int milliseconds)
        {
            using var self = Borrow();
            int isDone;
            Check(merels_bot_think(self, checked((uint)milliseconds), &isDone));
            return isDone != 0;
        }

        /// <summary>Thinks to the end, and gives its move. If it is cancelled, it gives the best so far.</summary>
        public Move? Finish(CancellationToken cancellation = default)
        {
            using var stop = new Stop(cancellation);
            using (var self = Borrow()) Check(merels_bot_finish(self, stop.Pointer));
            return BestMove();
        }

        /// <summary>The best move so far, or null if the game is over or it has not started.</summary>
        public Move? BestMove()
        {
            using var self = Borrow();
            merels_move move;
            return Succeeds(merels_bot_best_move(self, &move), MERELS_REFUSED) ? new Move(move) : (Move?)null;
        }

        protected override bool ReleaseHandle()
        {
            merels_bot_free((merels_bot*)handle);
            return true;
        }
    }
}
