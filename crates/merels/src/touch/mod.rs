//! Playing by touch: taps go in, and events and a view come out.

mod changes;
mod event;
mod identity;
mod online;
#[cfg(feature = "serde")]
pub(crate) mod saved;
mod session;
mod tap;
mod view;

pub use event::Event;
pub use identity::Piece;
pub use session::Session;
pub use view::{Prompt, View};
