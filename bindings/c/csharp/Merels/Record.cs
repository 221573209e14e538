#nullable enable
using System;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>A game with its tags, comments and variations, for files that people share.</summary>
    public sealed unsafe class Record : NativeObject
    {
        internal Record(int status, merels_record* made) => Own(status, made);

        public Record(Game game)
        {
            using var other = game.Borrow();
            merels_record* made;
            Own(merels_record_from_game(other, &made), made);
        }

        /// <summary>One game of some text by its index, or null past the last. For all, use a Reader.</summary>
        public static Record? Read(string text, int index = 0, string? rules = null)
        {
            using Utf8 utf8 = new Utf8(text), fallback = new Utf8(rules);
            merels_record* made;
            var status = merels_record_read(utf8, fallback, (UIntPtr)(uint)index, &made);
            return status == MERELS_NOT_FOUND ? null : new Record(status, made);
        }

        /// <summary>Its main line.</summary>
        public Game ToGame()
        {
            using var self = Borrow();
            merels_game* made;
            return new Game(merels_record_to_game(self, &made), made);
        }

        /// <summary>The result that it declares, which the board need not show.</summary>
        public GameResult Result()
        {
            using var self = Borrow();
            int result;
            Check(merels_record_result(self, &result));
            return (GameResult)result;
        }

        /// <summary>What was untidy when it was read, a line each.</summary>
        public string Warnings() =>
            TextOf((self, buffer, capacity, length) => merels_record_warnings(self, buffer, capacity, length));

        public string? Tag(string name)
        {
            using var self = Borrow();
            using var utf8 = new Utf8(name);
            UIntPtr needed;
            if (!Succeeds(merels_record_tag(self, utf8, null, UIntPtr.Zero, &needed), MERELS_NOT_FOUND)) return null;
            return Text((buffer, capacity, length) => merels_record_tag(self, utf8, buffer, capacity, length));
        }

        public void SetTag(string name, string value)
        {
            using var self = Borrow();
            using Utf8 nameText = new Utf8(name), valueText = new Utf8(value);
            Check(merels_record_set_tag(self, nameText, valueText));
        }

        public string Write(RecordFormat format) =>
            TextOf((self, buffer, capacity, length) => merels_record_write(self, (int)format, buffer, capacity, length));

        protected override bool ReleaseHandle()
        {
            merels_record_free((merels_record*)handle);
            return true;
        }
    }
}
