#nullable enable
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>What a title pays, and how it is rated. A new one is the Mill, rated by Glicko-2.</summary>
    public sealed unsafe class Title
    {
        internal merels_title Raw = new merels_title { size = (uint)sizeof(merels_title) };

        public Title()
        {
            fixed (merels_title* raw = &Raw)
            {
                Check(merels_title_init_mill(raw));
                BadgeName = Read(raw->badge_name);
            }
        }

        public string BadgeName { get; set; }
        public int BadgeWins { get => (int)Raw.badge_wins; set => Raw.badge_wins = checked((uint)value); }
        public int Win { get => (int)Raw.win; set => Raw.win = checked((uint)value); }
        public int Draw { get => (int)Raw.draw; set => Raw.draw = checked((uint)value); }
        public int Loss { get => (int)Raw.loss; set => Raw.loss = checked((uint)value); }
        public Ratings Ratings { get => (Ratings)Raw.ratings; set => Raw.ratings = (int)value; }
        public int IdlePeriod { get => (int)Raw.idle_period; set => Raw.idle_period = checked((uint)value); }
        public int K { get => (int)Raw.k; set => Raw.k = checked((uint)value); }
    }

    /// <summary>A player's standing in one title. A new one is a newcomer's.</summary>
    public sealed unsafe class Standing
    {
        internal merels_standing Raw = new merels_standing { size = (uint)sizeof(merels_standing) };

        public Standing()
        {
            fixed (merels_standing* raw = &Raw) Check(merels_standing_init(raw));
        }

        public double Rating { get => Raw.rating; set => Raw.rating = value; }
        public double Deviation { get => Raw.deviation; set => Raw.deviation = value; }
        public double Volatility { get => Raw.volatility; set => Raw.volatility = value; }
        public long? LastPlayed { get => Raw.last_played < 0 ? (long?)null : Raw.last_played; set => Raw.last_played = value ?? -1; }
        public long Points { get => (long)Raw.points; set => Raw.points = checked((ulong)value); }
        public int Wins { get => (int)Raw.wins; set => Raw.wins = checked((uint)value); }
        public int Draws { get => (int)Raw.draws; set => Raw.draws = checked((uint)value); }
        public int Losses { get => (int)Raw.losses; set => Raw.losses = checked((uint)value); }
        public bool HasBadge { get => Raw.has_badge != 0; set => Raw.has_badge = value ? 1u : 0u; }
    }

    /// <summary>How a match of any title ended. Time is in seconds, and only inactivity needs it.</summary>
    public sealed unsafe class Match
    {
        internal merels_match Raw = new merels_match { size = (uint)sizeof(merels_match) };

        public Match(GameResult result, Mode mode) => (Result, Mode, Time) = (result, mode, null);

        public Match(Game game, Mode mode)
        {
            using var other = game.Borrow();
            fixed (merels_match* raw = &Raw) Check(merels_game_match(other, (int)mode, raw));
        }

        public GameResult Result { get => (GameResult)Raw.result; set => Raw.result = (int)value; }
        public Mode Mode { get => (Mode)Raw.mode; set => Raw.mode = (int)value; }
        public bool Abandoned { get => Raw.abandoned != 0; set => Raw.abandoned = value ? 1u : 0u; }
        public long? Time { get => Raw.time < 0 ? (long?)null : Raw.time; set => Raw.time = value ?? -1; }
    }

    /// <summary>What to announce after a match.</summary>
    public sealed unsafe class Awards
    {
        internal Awards(merels_awards raw)
        {
            IsRated = raw.is_rated != 0;
            Points = new BySide<int>((int)raw.points[0], (int)raw.points[1]);
            Badge = new BySide<bool>(raw.badge[0] != 0, raw.badge[1] != 0);
            RatingChange = new BySide<double>(raw.rating_change[0], raw.rating_change[1]);
        }

        public bool IsRated { get; }
        public BySide<int> Points { get; }
        public BySide<bool> Badge { get; }
        public BySide<double> RatingChange { get; }
    }

    public static unsafe class Scoring
    {
        /// <summary>Settles a finished match, and updates the two standings in place.</summary>
        public static Awards Settle(Title title, Match played, Standing white, Standing black)
        {
            var (pays, match) = (title.Raw, played.Raw);
            var awards = new merels_awards { size = (uint)sizeof(merels_awards) };
            fixed (merels_standing* first = &white.Raw, second = &black.Raw)
                Check(merels_settle(&pays, &match, first, second, &awards));
            return new Awards(awards);
        }
    }
}
