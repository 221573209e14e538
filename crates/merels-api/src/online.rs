//! The arguments that only online matches have.

use crate::arguments::{Argument, Given};
use crate::error::Result;

/// Milliseconds. Many clocks give a fraction too, which is dropped.
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct Millis(#[cfg_attr(feature = "schema", schemars(with = "f64"))] pub u64);

impl Argument for Millis {
    fn read(given: Given<'_>) -> Result<Millis> {
        let ms = serde_json::from_str::<f64>(given.json).ok().filter(|&ms| ms >= 0.0);
        ms.map(|ms| Millis(ms as u64)).ok_or_else(|| given.refuse("milliseconds from 0 up"))
    }
}

/// What came from the network: its text, or the JSON value that it holds. Its reader refuses it if
/// need be, since a peer's mistake is not the host's.
pub struct Received(pub String);

impl Argument for Received {
    fn read(given: Given<'_>) -> Result<Received> {
        Ok(Received(given.text().unwrap_or(given.json.into()).into()))
    }
}
