//! Enums whose variants have a stable name and an English sentence.

/// The sentence is also the variant's documentation.
macro_rules! worded_enum {
    ($(#[$meta:meta])* $type:ident as $kind:literal { $($variant:ident = $name:literal: $english:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = $english] #[serde(rename = $name)] $variant,)+
        }

        impl $type {
            /// Every value, in the order of declaration.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            const NAMES: &'static [&'static str] = &[$($name),+];

            /// The stable name that bindings use.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// Its sentence in English.
            pub const fn english(self) -> &'static str {
                [$($english),+][self as usize]
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = merels::SyntaxError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                merels::text::find_name($kind, Self::NAMES, text).map(|index| Self::ALL[index])
            }
        }
    };
}

pub(crate) use worded_enum;
