//! Serde support. It goes through the text forms, and validates on the way in.

#[cfg(feature = "alloc")]
pub(crate) mod forms;
#[cfg(feature = "json")]
pub(crate) mod json;

use core::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Lines, PointSet};

impl Serialize for PointSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut points = serializer.serialize_seq(Some(self.len()))?;
        self.alphabetical().try_for_each(|point| points.serialize_element(&point))?;
        points.end()
    }
}

impl<'de> Deserialize<'de> for PointSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Points;

        impl<'de> Visitor<'de> for Points {
            type Value = PointSet;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of points")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut points: A) -> Result<PointSet, A::Error> {
                core::iter::from_fn(|| points.next_element().transpose()).collect()
            }
        }

        deserializer.deserialize_seq(Points)
    }
}

impl Serialize for Lines {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}
