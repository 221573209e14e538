//! The standard traits of a type, from its text or its name.

/// Defines an enum with names, which is also read and stored by them.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $type:ident as $kind:literal { $($variants:tt)+ }) => {
        $crate::named::enum_with_names! { $(#[$meta])* pub enum $type { $($variants)+ } }
        $crate::syntax::read_by_name!($type, $kind);
    };
}

/// Implements `FromStr` and serde for an enum with names.
macro_rules! read_by_name {
    ($type:ty, $kind:literal) => {
        impl core::str::FromStr for $type {
            type Err = $crate::SyntaxError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::syntax::find_name($kind, Self::NAMES, text).map(Self::nth)
            }
        }

        $crate::syntax::serde_as_text!($type, $kind);
    };
}

/// Implements `Debug` as the name of the type, and its text.
macro_rules! debug_as_text {
    ($($type:ident),+) => {$(
        impl core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({self})", stringify!($type))
            }
        }
    )+};
}

/// Implements serde for a type through its `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($type:ty, $kind:literal) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::syntax::from_text(deserializer, $kind, str::parse)
            }
        }
    };
}

pub(crate) use {debug_as_text, named_enum, read_by_name, serde_as_text};

/// Deserializes a string with `parse`, without needing an allocator.
#[cfg(feature = "serde")]
pub(crate) fn from_text<'de, D: serde::Deserializer<'de>, T, E: core::fmt::Display>(
    deserializer: D,
    kind: &'static str,
    parse: fn(&str) -> Result<T, E>,
) -> Result<T, D::Error> {
    use core::fmt;

    struct Text<T, E>(&'static str, fn(&str) -> Result<T, E>);

    impl<T, E: fmt::Display> serde::de::Visitor<'_> for Text<T, E> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "the text of a {}", self.0)
        }

        fn visit_str<F: serde::de::Error>(self, text: &str) -> Result<T, F> {
            (self.1)(text).map_err(F::custom)
        }
    }

    deserializer.deserialize_str(Text(kind, parse))
}
