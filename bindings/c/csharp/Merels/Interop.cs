#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>A failed call, which has changed nothing.</summary>
    public sealed class MerelsException : Exception
    {
        internal MerelsException(Status status, string code, string message) : base(message)
        {
            Status = status;
            Code = code;
        }

        public Status Status { get; }

        /// <summary>The stable name of the cause, such as "occupied", for translating.</summary>
        public string Code { get; }
    }

    /// <summary>The native library that is loaded.</summary>
    public static unsafe class Library
    {
        public static string Version => Interop.Read(merels_version());

        /// <summary>Whether it has all that this wrapper calls.</summary>
        public static bool IsNewEnough => merels_version_number() >= MERELS_VERSION_NUMBER;
    }

    /// <summary>Owns a native object. Dispose it, or leave it to the garbage collector.</summary>
    public abstract unsafe class NativeObject : SafeHandle
    {
        private protected NativeObject() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        private protected void Own(int status, void* made)
        {
            Interop.Check(status);
            SetHandle((IntPtr)made);
        }

        /// <summary>Keeps the object from being freed until the lease is disposed.</summary>
        internal Lease Borrow()
        {
            var taken = false;
            DangerousAddRef(ref taken);
            return new Lease(this);
        }

        /// <summary>Makes a call under a lease.</summary>
        private protected T With<T>(Func<Lease, T> call)
        {
            using var self = Borrow();
            return call(self);
        }

        /// <summary>The same for a call that writes text.</summary>
        private protected string TextOf(TextCall write) =>
            With(self => Interop.Text((buffer, capacity, length) => write(self, buffer, capacity, length)));

        private protected delegate int TextCall(Lease self, byte* buffer, UIntPtr capacity, UIntPtr* length);
    }

    internal readonly unsafe struct Lease : IDisposable
    {
        private readonly NativeObject owner;

        public Lease(NativeObject owner) => this.owner = owner;

        public void Dispose() => owner.DangerousRelease();

        private void* Pointer => (void*)owner.DangerousGetHandle();

        public static implicit operator merels_analyst*(Lease lease) => (merels_analyst*)lease.Pointer;
        public static implicit operator merels_bot*(Lease lease) => (merels_bot*)lease.Pointer;
        public static implicit operator merels_game*(Lease lease) => (merels_game*)lease.Pointer;
        public static implicit operator merels_object*(Lease lease) => (merels_object*)lease.Pointer;
        public static implicit operator merels_position*(Lease lease) => (merels_position*)lease.Pointer;
        public static implicit operator merels_reader*(Lease lease) => (merels_reader*)lease.Pointer;
        public static implicit operator merels_record*(Lease lease) => (merels_record*)lease.Pointer;
        public static implicit operator merels_session*(Lease lease) => (merels_session*)lease.Pointer;
    }

    /// <summary>A string as native UTF-8, until it is disposed. Null stays null.</summary>
    internal readonly unsafe struct Utf8 : IDisposable
    {
        private readonly IntPtr bytes;

        public Utf8(string? text)
        {
            if (text != null && text.Contains("\0"))
                throw new ArgumentException("The text has a NUL in it, where C would cut it short.");
            bytes = Marshal.StringToCoTaskMemUTF8(text);
        }

        public void Dispose() => Marshal.FreeCoTaskMem(bytes);

        public static implicit operator byte*(Utf8 text) => (byte*)text.bytes;
    }

    internal static unsafe class Interop
    {
        public delegate int Fill<T>(T* items, UIntPtr capacity, UIntPtr* count) where T : unmanaged;

        public static void Check(int status)
        {
            if (status != MERELS_OK)
                throw new MerelsException((Status)status, Read(merels_last_error_code()), Read(merels_last_error()));
        }

        /// <summary>Checks a status, but takes one kind of failure for a plain "no".</summary>
        public static bool Succeeds(int status, int no)
        {
            if (status != no) Check(status);
            return status != no;
        }

        public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        public static T[] List<T>(Fill<T> fill, int spare = 0) where T : unmanaged
        {
            UIntPtr count;
            Check(fill(null, UIntPtr.Zero, &count));
            var items = new T[(int)count + spare];
            fixed (T* start = items) Check(fill(start, (UIntPtr)items.Length, &count));
            return items;
        }

        public static string Text(Fill<byte> fill)
        {
            var bytes = List(fill, spare: 1);
            return Encoding.UTF8.GetString(bytes, 0, bytes.Length - 1);
        }

        public static Move[] Moves(Fill<merels_move> fill) => Array.ConvertAll(List(fill), move => new Move(move));
    }
}
