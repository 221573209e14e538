#nullable enable
using System;
using System.Threading;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>A native stop that is raised when a token is cancelled.</summary>
    internal sealed unsafe class Stop : IDisposable
    {
        public readonly merels_stop* Pointer;
        private readonly CancellationTokenRegistration registration;

        public Stop(CancellationToken cancellation)
        {
            merels_stop* made;
            Check(merels_stop_new(&made));
            Pointer = made;
            registration = cancellation.Register(() => Check(merels_stop_stop(Pointer)));
        }

        public void Dispose()
        {
            // This waits for a callback that is running, so the stop outlives it.
            registration.Dispose();
            merels_stop_free(Pointer);
        }
    }
}
