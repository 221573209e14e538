#nullable enable
using System;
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
    /// <remarks>It has fields, which Unity's serialiser stores; LastPlayed is -1 for never.</remarks>
    [Serializable]
    public sealed unsafe class Standing
    {
        public double Rating, Deviation, Volatility;
        public long LastPlayed, Points;
        public int Wins, Draws, Losses;
        public bool HasBadge;

        public Standing()
        {
            var raw = new merels_standing { size = (uint)sizeof(merels_standing) };
            Check(merels_standing_init(&raw));
            Take(raw);
        }

        internal void Take(merels_standing raw)
        {
            (Rating, Deviation, Volatility) = (raw.rating, raw.deviation, raw.volatility);
            (LastPlayed, Points, HasBadge) = (raw.last_played, (long)raw.points, raw.has_badge != 0);
            (Wins, Draws, Losses) = ((int)raw.wins, (int)raw.draws, (int)raw.losses);
        }

        internal merels_standing ToRaw() => checked(new merels_standing
        {
            size = (uint)sizeof(merels_standing),
            has_badge = HasBadge ? 1u : 0u,
            rating = Rating,
            deviation = Deviation,
            volatility = Volatility,
            last_played = LastPlayed,
            points = (ulong)Points,
            wins = (uint)Wins,
            draws = (uint)Draws,
            losses = (uint)Losses,
        });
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
            var (first, second) = (white.ToRaw(), black.ToRaw());
            Check(merels_settle(&pays, &match, &first, white == black ? &first : &second, &awards));
            white.Take(first);
            black.Take(second);
            return new Awards(awards);
        }
    }
}
