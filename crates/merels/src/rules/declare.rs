//! All that follows from the list of options.

/// Makes the getters, the builder, and the names, values and descriptions that text forms and
/// bindings read.
macro_rules! options {
    (@value Flag, $value:expr) => { OptionValue::Flag($value) };
    (@value Number, $value:expr) => { OptionValue::Number($value as u16) };
    (@value Choice, $value:expr) => { OptionValue::Choice($value.name()) };
    (@unpack Flag $type:ty, $bits:expr) => { $bits != 0 };
    (@unpack Number $type:ty, $bits:expr) => { $bits as $type };
    (@unpack Choice $type:ty, $bits:expr) => { <$type>::nth($bits as usize) };
    ($(
        $description:literal:
        $option:ident $name:ident: $type:ty = $standard:expr, $kind:ident $({ $($values:tt)+ })?;
    )+) => {
        /// Options that have yet to be judged together. It comes from [`Rules::to_builder`].
        #[derive(Clone, Copy, Debug)]
        #[must_use]
        pub struct RulesBuilder { $($name: $type,)+ }

        impl Rules {
            /// Nine Men's Morris: the default everywhere.
            pub const STANDARD: Rules = RulesBuilder { $($name: $standard,)+ }.pack();

            $(
                #[doc = concat!($description, ".")]
                #[inline(always)]
                pub const fn $name(self) -> $type {
                    let mask = const { RuleOption::$option.mask() };
                    options!(@unpack $kind $type, (self.0 & mask) >> mask.trailing_zeros())
                }
            )+

            /// A builder that starts from these rules.
            pub const fn to_builder(self) -> RulesBuilder {
                RulesBuilder { $($name: self.$name(),)+ }
            }
        }

        impl RulesBuilder {
            $(
                #[doc = concat!($description, ".")]
                pub const fn $name(self, $name: $type) -> Self {
                    RulesBuilder { $name, ..self }
                }
            )+

            /// The rules, if every number is known to be in its range.
            pub(crate) const fn pack(self) -> Rules {
                let options = $((self.$name as u64) << const { RuleOption::$option.mask().trailing_zeros() })|+;
                Rules(if self.is_regional() { options | Rules::REGIONAL } else { options })
            }

            const fn get(self, option: RuleOption) -> OptionValue {
                match option { $(RuleOption::$option => options!(@value $kind, self.$name),)+ }
            }

            fn parse_into(self, option: RuleOption, text: &str) -> Option<Self> {
                Some(match option { $(RuleOption::$option => self.$name(text.parse().ok()?),)+ })
            }
        }

        named_enum! {
            /// One option of the [`Rules`].
            ///
            /// ```
            /// use merels::{RuleOption, Rules};
            ///
            /// for &option in RuleOption::ALL {
            ///     println!("{option} = {}, of {}", Rules::LASKER.get(option), option.values());
            /// }
            /// let rules = Rules::LASKER.to_builder().set(RuleOption::Flying, "false")?.build()?;
            /// assert!(!rules.flying());
            /// # Ok::<(), merels::Error>(())
            /// ```
            #[non_exhaustive]
            pub enum RuleOption as "option" {
                $(#[doc = concat!($description, ".")] $option = stringify!($name),)+
            }
        }

        impl RuleOption {
            /// The values that it can take.
            pub const fn values(self) -> OptionValues {
                match self { $(Self::$option => OptionValues::$kind $({ $($values)+ })?,)+ }
            }

            /// A line about it, in English.
            pub const fn description(self) -> &'static str {
                [$($description),+][self as usize]
            }
        }
    };
}

pub(super) use options;
