//! Points, badges and ratings.

#[cfg(feature = "ratings")]
mod ladder;
mod rating;
#[cfg(all(feature = "ratings", feature = "serde"))]
mod saved;
mod settle;
mod standing;
mod title;

#[cfg(feature = "ratings")]
pub use ladder::{Ladder, Ranking};
pub use rating::RatingSystem;
#[cfg(all(feature = "ratings", feature = "json"))]
pub(crate) use saved::VERSION as LADDER_VERSION;
pub use settle::{Award, Match, Mode, Settlement, settle};
pub use standing::Standing;
pub use title::{Badge, Title};
