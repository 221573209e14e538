#nullable enable
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>A computer player.</summary>
    public sealed unsafe class Bot : NativeObject
    {
        /// <summary>A bot by name, such as "greedy". A seed gives the same play on every platform.</summary>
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

        protected override bool ReleaseHandle()
        {
            merels_bot_free((merels_bot*)handle);
            return true;
        }
    }
}
