//! Enums whose variants have stable lower-case names.

/// Defines an enum with `ALL`, `name`, `Display`, `FromStr` and serde from one list of names.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $type:ident as $kind:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $name:expr,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename_all = "snake_case"))]
        pub enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            /// Every value, in the order of declaration.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            pub(crate) const NAMES: &'static [&'static str] = &[$($name),+];

            /// The stable name that text forms and bindings use.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// As `ALL[index]`, but with no table to read and no panic.
            #[inline(always)]
            pub(crate) const fn nth(index: usize) -> Self {
                $(if index == Self::$variant as usize { Self::$variant } else)+ { Self::ALL[0] }
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $type {
            type Err = $crate::SyntaxError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::text::find_name($kind, Self::NAMES, text).map(Self::nth)
            }
        }

        $crate::text::serde_as_text!($type, $kind);
    };
}

pub(crate) use named_enum;
