#nullable enable
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>A game, a session, a part of the coach or anything else that takes requests as JSON.</summary>
    public sealed unsafe class ApiObject : NativeObject
    {
        /// <summary>The object that a request describes, such as {"kind": "ladder"}.</summary>
        public ApiObject(string request)
        {
            using var utf8 = new Utf8(request);
            merels_object* made;
            Own(merels_object_new(utf8, &made), made);
        }

        /// <summary>Makes a call, and gives its reply.</summary>
        public string Call(string request)
        {
            using var self = Borrow();
            using var utf8 = new Utf8(request);
            Check(merels_object_call(self, utf8));
            return Text((buffer, capacity, length) => merels_object_reply(self, buffer, capacity, length));
        }

        protected override bool ReleaseHandle()
        {
            merels_object_free((merels_object*)handle);
            return true;
        }
    }
}
