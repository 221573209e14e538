//! Points, badges and ratings.

use std::ffi::c_char;

use merels::{Award, BySide, Match, Mode, RatingSystem, Side, Standing, Title};

use crate::ffi::{field, guard};
use crate::status::{Failure, Result};
use crate::values::{RESULTS, numbered, of_result};
use crate::{MERELS_BAD_MATCH, merels_game, merels_result, merels_status};

/// Who a match was played against.
pub type merels_mode = i32;

/// Another person, on their own device. Only these matches count.
pub const MERELS_MODE_ONLINE: merels_mode = 0;
/// The computer.
pub const MERELS_MODE_COMPUTER: merels_mode = 1;
/// Another person, on the same device.
pub const MERELS_MODE_LOCAL: merels_mode = 2;

/// How a match moves ratings.
pub type merels_ratings = i32;

/// It does not.
pub const MERELS_RATINGS_NONE: merels_ratings = 0;
/// By Glicko-2.
pub const MERELS_RATINGS_GLICKO2: merels_ratings = 1;
/// By Elo.
pub const MERELS_RATINGS_ELO: merels_ratings = 2;

/// What a title pays, and how its matches are rated.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_title {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// Points for a win.
    pub win: u32,
    /// Points for a draw.
    pub draw: u32,
    /// Points for a loss, unless the loser left.
    pub loss: u32,
    /// The win that earns the badge, or 0 if there is none.
    pub badge_wins: u32,
    /// The badge's name, for you to show.
    pub badge_name: [c_char; 64],
    /// How ratings move. Use the same for all titles, since a player has one rating.
    pub ratings: merels_ratings,
    /// For Glicko-2, the seconds without a match that widen a deviation once, or 0.
    pub idle_period: u32,
    /// For Elo, the most that one match can move a rating.
    pub k: u32,
}

/// A player's standing in one title. The rating, deviation, volatility and last_played are the
/// player's for all titles.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_standing {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// Whether the title's badge has been awarded.
    pub has_badge: u32,
    /// The rating.
    pub rating: f64,
    /// How unsure Glicko-2 is of it.
    pub deviation: f64,
    /// How erratic Glicko-2 finds the player.
    pub volatility: f64,
    /// The time of the latest rated match. 0 and -1 mean none.
    pub last_played: i64,
    /// Points in this title.
    pub points: u64,
    /// Wins in this title.
    pub wins: u32,
    /// Draws in this title.
    pub draws: u32,
    /// Losses in this title.
    pub losses: u32,
    /// Unused.
    pub reserved: u32,
}

/// How a match of any title ended.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_match {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// Its result.
    pub result: merels_result,
    /// Who it was played against.
    pub mode: merels_mode,
    /// Whether the loser left, and so gets no points.
    pub abandoned: u32,
    /// When it ended, in seconds. 0 and -1 mean that it is not known. Only inactivity needs it.
    pub time: i64,
}

/// What to announce after a match. The arrays are indexed by side.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_awards {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// Whether ratings were moved.
    pub is_rated: u32,
    /// The points earned.
    pub points: [u32; 2],
    /// Whether the badge was earned just now.
    pub badge: [u32; 2],
    /// How far the rating moved.
    pub rating_change: [f64; 2],
}

/// A C standing only says whether it has the badge, so any name will do.
const BADGE: &str = "badge";

/// Zero is what a field holds when it is left out, so it is no time either.
fn to_time(time: i64) -> Result<Option<u64>> {
    let negative = |_| Failure::argument(format!("{time} is not a time, nor -1"));
    (!matches!(time, -1 | 0)).then(|| u64::try_from(time).map_err(negative)).transpose()
}

fn to_mode(mode: merels_mode) -> Result<Mode> {
    numbered(Mode::ALL, mode, "a mode")
}

impl merels_title {
    fn to_title(self) -> Result<(Title, RatingSystem)> {
        let elo = RatingSystem::Elo { k: self.k.try_into().unwrap_or(u16::MAX) };
        let systems =
            [RatingSystem::None, RatingSystem::Glicko2 { idle_period: self.idle_period }, elo];
        let title = Title::new("title", self.win, self.draw, self.loss);
        let title =
            if self.badge_wins == 0 { title } else { title.with_badge(BADGE, self.badge_wins) };
        Ok((title, numbered(&systems, self.ratings, "a rating system")?))
    }
}

impl merels_standing {
    fn of(size: u32, standing: &Standing) -> merels_standing {
        let &Standing { rating, deviation, volatility, points, wins, draws, losses, .. } = standing;
        let (has_badge, last_played) = (
            u32::from(!standing.badges.is_empty()),
            standing.last_played.map_or(-1, |time| time as i64),
        );
        merels_standing {
            size,
            has_badge,
            rating,
            deviation,
            volatility,
            last_played,
            points,
            wins,
            draws,
            losses,
            reserved: 0,
        }
    }

    fn to_standing(self) -> Result<Standing> {
        let mut standing = Standing::default();
        (standing.rating, standing.deviation, standing.volatility) =
            (self.rating, self.deviation, self.volatility);
        (standing.wins, standing.draws, standing.losses) = (self.wins, self.draws, self.losses);
        (standing.points, standing.last_played) = (self.points, to_time(self.last_played)?);
        standing.badges.extend((self.has_badge != 0).then(|| BADGE.to_owned()));
        Ok(standing)
    }
}

impl merels_match {
    fn to_match(self) -> Result<Match> {
        let mut played =
            Match::new(numbered(&RESULTS, self.result, "a result")?, to_mode(self.mode)?);
        (played.abandoned, played.time) = (self.abandoned != 0, to_time(self.time)?);
        Ok(played)
    }
}

impl merels_awards {
    fn of(size: u32, awards: &[Award]) -> merels_awards {
        let mut all = merels_awards {
            size,
            is_rated: 0,
            points: [0; 2],
            badge: [0; 2],
            rating_change: [0.0; 2],
        };
        for award in awards {
            match *award {
                Award::Points { side, points } => all.points[side as usize] = points,
                Award::Badge { side, .. } => all.badge[side as usize] = 1,
                Award::Rating { side, before, after } => {
                    (all.is_rated, all.rating_change[side as usize]) = (1, after - before)
                }
                _ => {}
            }
        }
        all
    }
}

/// Fills the caller's struct with the Mill's points and badge, rated by Glicko-2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_title_init_mill(out: *mut merels_title) -> merels_status {
    guard(|| {
        let Title { win, draw, loss, badge, .. } = Title::mill();
        let (badge_wins, badge_name) =
            badge.map(|badge| (badge.wins, badge.name)).unwrap_or_default();
        sized_out!(out).set(|size| merels_title {
            size,
            win,
            draw,
            loss,
            badge_wins,
            badge_name: field(&badge_name),
            ratings: MERELS_RATINGS_GLICKO2,
            idle_period: RatingSystem::USUAL_IDLE_PERIOD,
            k: RatingSystem::USUAL_K.into(),
        })
    })
}

/// Fills the caller's struct with a newcomer's standing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_standing_init(out: *mut merels_standing) -> merels_status {
    guard(|| sized_out!(out).set(|size| merels_standing::of(size, &Standing::default())))
}

/// Fills the caller's struct with the match that a game was, at no particular time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_match(
    game: *const merels_game,
    mode: merels_mode,
    out: *mut merels_match,
) -> merels_status {
    guard(|| {
        let played = Match::of(&shared!(game).0, to_mode(mode)?);
        sized_out!(out).set(|size| merels_match {
            size,
            result: of_result(played.result),
            mode,
            abandoned: played.abandoned.into(),
            time: -1,
        })
    })
}

/// Settles a finished match: updates the caller's two standings in place, and fills `awards`.
/// It keeps nothing, so see to it that a match is settled once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_settle(
    title: *const merels_title,
    played: *const merels_match,
    white: *mut merels_standing,
    black: *mut merels_standing,
    awards: *mut merels_awards,
) -> merels_status {
    guard(|| {
        let ((title, system), played) =
            (sized_in!(title).to_title()?, sized_in!(played).to_match()?);
        let before = BySide {
            white: sized_in!(white).to_standing()?,
            black: sized_in!(black).to_standing()?,
        };
        if white == black {
            return Err(Failure::new(
                MERELS_BAD_MATCH,
                "same_player",
                "white and black are one standing",
            ));
        }
        for side in Side::BOTH.into_iter().filter(|_| system != RatingSystem::None) {
            before[side].check().map_err(|error| {
                let message =
                    format!("{side}'s {error}: begin a standing with merels_standing_init");
                Failure::new(MERELS_BAD_MATCH, error.code(), message)
            })?;
        }
        let (white, black, awards) = (sized_out!(white), sized_out!(black), sized_out!(awards));
        let settled = merels::settle(&title, system, &before, &played)?;
        white.set(|size| merels_standing::of(size, &settled.standings.white))?;
        black.set(|size| merels_standing::of(size, &settled.standings.black))?;
        awards.set(|size| merels_awards::of(size, &settled.awards))
    })
}
