//! What learning agents need of [`merels`]: action ids, observations, many games at once,
//! [`States`] and [`rollouts`] for your own search, and [`SelfPlay`] with ours.
//!
//! An agent acts in steps, so its state is a [`Turn`](merels::Turn), and a capture is a second
//! action by the same player.
//!
//! ```
//! use merels::Rules;
//! use merels_learn::{BatchEnv, Encoder, Layout, Opponent};
//!
//! let mut env = BatchEnv::new(Rules::STANDARD, 64, 7)?;
//! let actions = env.random_actions();
//! env.step(&actions, Opponent::<merels_learn::Error>::Nobody)?;
//!
//! let encoder = Encoder::new(Rules::STANDARD, Layout::Flat);
//! let mut observation = vec![0_f32; encoder.size()];
//! let turn = env.turns().next().expect("there are 64");
//! encoder.encode(turn, turn.position().side_to_move(), &mut observation)?;
//! # Ok::<(), merels_learn::Error>(())
//! ```

#![deny(clippy::missing_errors_doc)]

mod actions;
mod batch;
mod element;
mod encoder;
mod episode;
mod error;
mod features;
mod lanes;
mod mask;
#[doc(hidden)]
pub mod memory;
mod rollouts;
mod search;
mod self_play;
mod states;

pub use actions::Actions;
pub use batch::{BatchEnv, Finished, Opponent, Output};
pub use element::Element;
pub use encoder::{Encoder, Layout};
pub use episode::{Episode, rewards};
pub use error::Error;
pub use mask::MaskElement;
pub use rollouts::rollouts;
pub use search::{Decision, Gumbel, Network, Predictions, Puct, Search};
pub use self_play::{Sample, SelfPlay, Trajectory};
pub use states::States;
