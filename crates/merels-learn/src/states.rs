//! Many states that step together, and keep no history.

use merels::lanes::{LaneSteps, Width};
use merels::{FormatError, Outcome, Rules, Stored, Turn};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::lanes::{Lanes, Runner};
use crate::{Actions, Element, Encoder, Error, MaskElement, memory};

/// An array of states under one rule set, for a search of your own. Where the rules allow, they
/// lie in vector lanes. Like a [`Turn`], they cannot see a repetition.
///
/// ```
/// use merels::{Position, Rules};
/// use merels_learn::States;
///
/// let start = States::new(Rules::STANDARD, [Position::default().into()])?;
/// let children = start.select(&[0; 3])?.apply(&[0, 1, 2])?;
/// let second = children.get(1).expect("there are three");
/// assert_eq!(second.pieces(merels::Side::White).to_string(), "d7");
/// # Ok::<(), merels_learn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct States {
    rules: Rules,
    store: Store,
}

#[derive(Clone, Debug)]
enum Store {
    Lanes(Lanes),
    Turns(Vec<Turn>),
}

impl States {
    /// These turns, after any passes that are forced in them.
    ///
    /// # Errors
    /// If one is under other rules, or memory runs out.
    pub fn new(rules: Rules, turns: impl IntoIterator<Item = Turn>) -> Result<States, Error> {
        States::with_width(rules, turns, Some(Width::default()))
    }

    /// For tests: the same in lanes of this width, or with `None` one by one.
    ///
    /// # Errors
    /// As [`new`](States::new).
    #[doc(hidden)]
    pub fn with_width(
        rules: Rules,
        turns: impl IntoIterator<Item = Turn>,
        width: Option<Width>,
    ) -> Result<States, Error> {
        let mut store = match width.and_then(|width| Runner::new(rules, width)) {
            Some(runner) => Store::Lanes(Lanes::new(runner, 0)?),
            None => Store::Turns(Vec::new()),
        };
        for (index, mut turn) in turns.into_iter().enumerate() {
            Error::check_rules(rules, turn.position().rules())
                .map_err(|error| error.in_game(index, false))?;
            turn.make_forced_passes();
            match &mut store {
                Store::Lanes(lanes) => lanes.push(lanes.runner.rules.lane(&turn))?,
                Store::Turns(turns) => memory::push(turns, turn)?,
            }
        }
        Ok(States { rules, store })
    }

    /// The rules of them all.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        match &self.store {
            Store::Lanes(lanes) => lanes.len,
            Store::Turns(turns) => turns.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The one at `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<Turn> {
        (index < self.len()).then(|| self.turn(index))
    }

    /// Each in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Turn> {
        (0..self.len()).map(|index| self.turn(index))
    }

    /// How each one's game has ended, if it has.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Option<Outcome>> {
        (0..self.len()).map(|index| match &self.store {
            Store::Lanes(lanes) if lanes.runner.rules.goes_on(lanes.get(index)) => None,
            _ => self.turn(index).position().outcome(),
        })
    }

    /// The state after one action in each, and any passes that are then forced.
    ///
    /// # Errors
    /// If an action is missing or illegal, or memory runs out.
    pub fn apply(&self, actions: &[i64]) -> Result<States, Error> {
        Error::check_length("the list of actions", self.len(), actions.len())?;
        let store = match &self.store {
            Store::Lanes(lanes) => {
                let mut steps = memory::repeat(LaneSteps::default(), lanes.blocks.len())?;
                lanes.check(actions, &mut steps)?;
                let mut blocks = memory::collect(lanes.blocks.iter().copied())?;
                lanes.runner.play(&mut blocks, &steps);
                Store::Lanes(Lanes { blocks, ..*lanes })
            }
            Store::Turns(turns) => {
                let mut turns = memory::collect(turns.iter().copied())?;
                let ids = Actions::of(self.rules.board());
                for (index, (turn, &action)) in turns.iter_mut().zip(actions).enumerate() {
                    ids.apply(turn, action).map_err(|error| error.in_game(index, false))?;
                }
                Store::Turns(turns)
            }
        };
        Ok(States { rules: self.rules, store })
    }

    /// Those at `indices`, which may repeat.
    ///
    /// # Errors
    /// If an index is out of range, or memory runs out.
    pub fn select(&self, indices: &[usize]) -> Result<States, Error> {
        self.check_indices(indices)?;
        let store = match &self.store {
            Store::Lanes(lanes) => {
                let mut chosen = Lanes::new(lanes.runner, indices.len())?;
                indices.iter().enumerate().for_each(|(to, &from)| chosen.set(to, lanes.get(from)));
                Store::Lanes(chosen)
            }
            Store::Turns(turns) => {
                Store::Turns(memory::collect(indices.iter().map(|&index| turns[index]))?)
            }
        };
        Ok(States { rules: self.rules, store })
    }

    /// Replaces those at `indices` by `others`, in order.
    ///
    /// # Errors
    /// If an index is out of range, or `others` have another number or other rules.
    pub fn assign(&mut self, indices: &[usize], others: &States) -> Result<(), Error> {
        Error::check_rules(self.rules, others.rules)?;
        Error::check_length("the list of states", indices.len(), others.len())?;
        self.check_indices(indices)?;
        for (from, &to) in indices.iter().enumerate() {
            match (&mut self.store, &others.store) {
                (Store::Lanes(lanes), Store::Lanes(others)) => lanes.set(to, others.get(from)),
                (Store::Lanes(lanes), _) => {
                    lanes.set(to, lanes.runner.rules.lane(&others.turn(from)))
                }
                (Store::Turns(turns), _) => turns[to] = others.turn(from),
            }
        }
        Ok(())
    }

    /// Writes the side to move in each: 0 for White, 1 for Black.
    ///
    /// # Errors
    /// If `out` has the wrong length.
    pub fn write_players(&self, out: &mut [i8]) -> Result<(), Error> {
        Error::check_length("the list of players", self.len(), out.len())?;
        match &self.store {
            Store::Lanes(lanes) => lanes.write_players(out),
            Store::Turns(turns) => {
                let sides = turns.iter().map(|turn| turn.position().side_to_move());
                out.iter_mut().zip(sides).for_each(|(out, side)| *out = side as i8);
            }
        }
        Ok(())
    }

    /// Writes what the side to move sees of each.
    ///
    /// # Errors
    /// If the encoder has other rules, or `out` has the wrong length.
    pub fn write_observations<T: Element>(
        &self,
        encoder: &Encoder,
        out: &mut [T],
    ) -> Result<(), Error> {
        Error::check_rules(encoder.rules(), self.rules)?;
        Error::check_length("the observations", self.len() * encoder.size(), out.len())?;
        match &self.store {
            Store::Lanes(lanes) => {
                lanes.runner.observe(encoder, &lanes.blocks, out);
                encoder.write_occurrences(std::iter::repeat(1), out);
            }
            Store::Turns(turns) => {
                for (turn, out) in turns.iter().zip(out.chunks_mut(encoder.size())) {
                    encoder.encode(turn, turn.position().side_to_move(), out)?;
                }
            }
        }
        Ok(())
    }

    /// Writes which actions are legal in each.
    ///
    /// # Errors
    /// If `out` has the wrong length.
    pub fn write_masks<M: MaskElement>(&self, out: &mut [M]) -> Result<(), Error> {
        let ids = Actions::of(self.rules.board());
        Error::check_length("the masks", self.len() * ids.mask_len::<M>(), out.len())?;
        match &self.store {
            Store::Lanes(lanes) => lanes.runner.write_masks(&lanes.blocks, out),
            Store::Turns(turns) => {
                let rows = turns.iter().zip(out.chunks_mut(ids.mask_len::<M>()));
                rows.for_each(|(turn, out)| M::write_turn(ids, turn, out));
            }
        }
        Ok(())
    }

    fn turn(&self, index: usize) -> Turn {
        match &self.store {
            Store::Lanes(lanes) => lanes.turn(index),
            Store::Turns(turns) => turns[index],
        }
    }

    fn check_indices(&self, indices: &[usize]) -> Result<(), Error> {
        let highest = indices.iter().max().map(|&index| index as f64);
        let last = self.len() as f64 - 1.0;
        highest.map_or(Ok(()), |index| Error::check_number("an index", index, 0.0, last))
    }
}

impl PartialEq for States {
    fn eq(&self, other: &States) -> bool {
        self.rules == other.rules && self.iter().eq(other.iter())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "States", deny_unknown_fields)]
struct Saved {
    version: u32,
    rules: Rules,
    #[serde(deserialize_with = "memory::deserialize_list")]
    turns: Vec<Turn>,
}

impl Stored for States {
    const FORMAT: &'static str = "list of states";
    const VERSION: u32 = 1;
}

impl Serialize for States {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let turns = memory::collect(self.iter()).map_err(serde::ser::Error::custom)?;
        Saved { version: States::VERSION, rules: self.rules, turns }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for States {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { version, rules, turns } = Saved::deserialize(deserializer)?;
        FormatError::check_version(States::FORMAT, version, States::VERSION)
            .map_err(D::Error::custom)?;
        States::new(rules, turns).map_err(D::Error::custom)
    }
}
