//! Events as front ends get them.

use merels::Point;
use serde::{Serialize, Serializer};

/// An event of the core. In JSON, an ignored touch also has its `message` in English.
pub struct Event(pub merels::Event);

#[derive(Serialize)]
#[serde(tag = "kind", rename = "ignored")]
struct Ignored {
    point: Point,
    code: &'static str,
    message: String,
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            merels::Event::Ignored { point, ref reason } => {
                Ignored { point, code: reason.code(), message: reason.to_string() }
                    .serialize(serializer)
            }
            ref event => event.serialize(serializer),
        }
    }
}

pub(crate) fn events(events: Vec<merels::Event>) -> Vec<Event> {
    events.into_iter().map(Event).collect()
}
