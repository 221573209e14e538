#nullable enable
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>The games of some text or a file, one at a time. The rules apply to those that name none.</summary>
    public sealed unsafe class Reader : NativeObject
    {
        private Reader(int status, merels_reader* made) => Own(status, made);

        public Reader(string text, string? rules = null)
        {
            using Utf8 utf8 = new Utf8(text), fallback = new Utf8(rules);
            merels_reader* made;
            Own(merels_reader_new(utf8, fallback, &made), made);
        }

        /// <summary>Streams a file in UTF-8.</summary>
        public static Reader Open(string path, string? rules = null)
        {
            using Utf8 utf8 = new Utf8(path), fallback = new Utf8(rules);
            merels_reader* made;
            return new Reader(merels_reader_open(utf8, fallback, &made), made);
        }

        /// <summary>The next game, or null after the last. A bad one throws, and the next call goes on after it.</summary>
        public Record? Next()
        {
            using var self = Borrow();
            merels_record* made;
            var status = merels_reader_next(self, &made);
            return status == MERELS_NOT_FOUND ? null : new Record(status, made);
        }

        protected override bool ReleaseHandle()
        {
            merels_reader_free((merels_reader*)handle);
            return true;
        }
    }
}
