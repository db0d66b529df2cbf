//! Enums that flags and records spell by name.

use crate::base::words::quoted;
use crate::base::{Error, Result};

/// Implements serde's traits for a type that is written as the text from its method `$spell`, and parses from that.
macro_rules! as_text {
    ($type:ty, $spell:ident) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&self.$spell(), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?
                    .parse()
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use as_text;

/// Gives `ALL`, `name`, `Display`, `FromStr` and serde's traits to an enum that derives strum's `IntoStaticStr` and
/// `VariantArray`. An error calls it `$what`, and each alias parses as its variant.
macro_rules! named_variants {
    ($type:ty, $what:literal $(, $alias:literal => $variant:ident)*) => {
        impl $type {
            /// Every variant, in order.
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            /// The name used in flags and records.
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::base::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $(if name.eq_ignore_ascii_case($alias) {
                    return Ok(Self::$variant);
                })*
                $crate::base::model::named($what, name, Self::ALL, Self::name)
            }
        }

        $crate::base::model::as_text!($type, name);
    };
}
pub(crate) use named_variants;

/// The one of `all` that is called `name`, or an error that lists the choices.
pub(crate) fn named<T: Copy>(what: &str, name: &str, all: &[T], name_of: fn(T) -> &'static str) -> Result<T> {
    index_of(what, name, all.len(), &|index| name_of(all[index])).map(|index| all[index])
}

/// Apart from `named`, so that it is compiled once.
fn index_of(what: &str, name: &str, count: usize, name_of: &dyn Fn(usize) -> &'static str) -> Result<usize> {
    (0..count).find(|&index| name_of(index).eq_ignore_ascii_case(name)).ok_or_else(|| {
        let choices = Vec::from_iter((0..count).map(name_of)).join(", ");
        Error::Invalid(format!("unknown {what} {}: expected one of {choices}", quoted(name)))
    })
}
