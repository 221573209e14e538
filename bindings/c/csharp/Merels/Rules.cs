#nullable enable
using System;
using System.Linq;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>A rule set with a name, which is also the text of its rules.</summary>
    public sealed unsafe class Preset
    {
        internal Preset(int index)
        {
            var raw = new merels_preset { size = (uint)sizeof(merels_preset) };
            Check(merels_preset_get((uint)index, &raw));
            (Name, Description) = (Read(raw.name), Read(raw.description));
        }

        public string Name { get; }
        public string Description { get; }
    }

    /// <summary>One option of the rules, for a settings screen.</summary>
    public sealed unsafe class RuleOption
    {
        internal RuleOption(int index)
        {
            var raw = new merels_option { size = (uint)sizeof(merels_option) };
            Check(merels_option_get((uint)index, &raw));
            (Name, Description, DefaultValue) = (Read(raw.name), Read(raw.description), Read(raw.default_value));
            (Kind, Min, Max, ZeroIsOff) = ((OptionKind)raw.kind, (int)raw.min, (int)raw.max, raw.zero_is_off != 0);
            Choices = Read(raw.choices).Split(',', StringSplitOptions.RemoveEmptyEntries);
        }

        public string Name { get; }
        public string Description { get; }
        public string DefaultValue { get; }
        public OptionKind Kind { get; }
        public int Min { get; }
        public int Max { get; }
        public bool ZeroIsOff { get; }
        public string[] Choices { get; }
    }

    /// <summary>Rule sets are text, such as "tabletop,flying=false".</summary>
    public static unsafe class Rules
    {
        public const string Standard = "standard";

        public static Preset[] Presets() =>
            Enumerable.Range(0, (int)merels_preset_count()).Select(index => new Preset(index)).ToArray();

        public static RuleOption[] Options() =>
            Enumerable.Range(0, (int)merels_option_count()).Select(index => new RuleOption(index)).ToArray();

        /// <summary>Checks some rules, and gives their shortest text.</summary>
        public static string Normalise(string rules)
        {
            using var text = new Utf8(rules);
            return Text((buffer, capacity, length) => merels_rules_text(text, buffer, capacity, length));
        }

        public static string Value(string rules, string option)
        {
            using Utf8 text = new Utf8(rules), name = new Utf8(option);
            return Text((buffer, capacity, length) => merels_rules_value(text, name, buffer, capacity, length));
        }

        public static Board BoardOf(string rules)
        {
            using var text = new Utf8(rules);
            int board;
            Check(merels_rules_board(text, &board));
            return (Board)board;
        }
    }
}
