//! Points, badges and ratings.

#[cfg(feature = "ratings")]
mod ladder;
mod played;
mod rating;
#[cfg(all(feature = "ratings", feature = "serde"))]
mod saved;
mod settle;
mod standing;
mod title;
#[cfg(all(feature = "ratings", feature = "serde"))]
mod unique_ids;

#[cfg(feature = "ratings")]
pub use ladder::{Ladder, Ranking};
pub use played::{Match, Mode};
pub use rating::RatingSystem;
pub use settle::{Award, Settlement, settle};
pub use standing::Standing;
pub use title::{Badge, Title};
