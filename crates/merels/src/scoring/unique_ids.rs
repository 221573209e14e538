//! Reading a map whose keys must differ.

use alloc::collections::BTreeMap;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::syntax::Excerpt;

/// Reads a map. Serde's own way keeps the last of two entries with one key, and loses the first.
pub(super) fn by_unique_id<'de, D, Id, T>(deserializer: D) -> Result<BTreeMap<Id, T>, D::Error>
where
    D: Deserializer<'de>,
    Id: Deserialize<'de> + Ord + fmt::Display,
    T: Deserialize<'de>,
{
    struct Map<Id, T>(PhantomData<(Id, T)>);

    impl<'de, Id, T> Visitor<'de> for Map<Id, T>
    where
        Id: Deserialize<'de> + Ord + fmt::Display,
        T: Deserialize<'de>,
    {
        type Value = BTreeMap<Id, T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map by id")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = BTreeMap::new();
            while let Some(id) = entries.next_key::<Id>()? {
                if map.contains_key(&id) {
                    let id = Excerpt::of(id);
                    return Err(A::Error::custom(format_args!("the id \"{id}\" is given twice")));
                }
                map.insert(id, entries.next_value()?);
            }
            Ok(map)
        }
    }

    deserializer.deserialize_map(Map(PhantomData))
}
