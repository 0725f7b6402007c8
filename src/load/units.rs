//! Times, sizes and other checked values, as settings and flags spell them.

use crate::model::MIB;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{self, Deserializer};
use std::borrow::Cow;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seconds(pub Duration);

/// A bare number is MiB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(pub u64);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct FloatTolerance(pub f64);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

/// A number and the unit after it, scaled by `units`; the unit "" is the default.
fn quantity(text: &str, units: &[(&[&str], f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let (_, scale) = units
        .iter()
        .find(|(names, _)| names.contains(&&text[number.len()..]))?;
    Some(number.trim().parse::<f64>().ok()? * scale)
}

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match quantity(
            text,
            &[
                (&["", "s", "sec", "second", "seconds"], 1.0),
                (&["ms"], 0.001),
                (&["min"], 60.0),
            ],
        ) {
            Some(seconds @ 0.001..=600.0) => Ok(Self(Duration::from_secs_f64(seconds))),
            Some(600.0..) => Err(format!(
                "{text} is more than the longest limit, 600 seconds; for milliseconds, write it like \"500ms\""
            )),
            _ => Err(format!(
                "{text} is not a time limit; write a positive number of seconds, like 2 or 0.5, or \"500ms\""
            )),
        }
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let units: [(&[&str], f64); 3] = [
            (&["", "m", "mb", "mib"], 1.0),
            (&["k", "kb", "kib"], 1.0 / 1024.0),
            (&["g", "gb", "gib"], 1024.0),
        ];
        match quantity(text, &units).map(|mib| mib * MIB as f64) {
            Some(bytes) if bytes > (64u64 << 30) as f64 => Err(format!(
                "{text} is more than the largest size, 64 GiB; a bare number means MiB"
            )),
            Some(bytes @ 1024.0..) => Ok(Self(bytes as u64)),
            _ => Err(format!(
                "{text} is not a size; write a positive number of MiB, like 256, or \"1GiB\" or \"64KiB\""
            )),
        }
    }
}

/// A number or a string, read as the text of a flag would be.
macro_rules! number_or_text {
    ($kind:ident) => {
        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let Word(text) = Word::deserialize(deserializer)?;
                text.parse().map_err(de::Error::custom)
            }
        }

        impl JsonSchema for $kind {
            fn schema_name() -> Cow<'static, str> {
                stringify!($kind).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({"type": ["number", "string"], "exclusiveMinimum": 0})
            }
        }
    };
}

number_or_text!(Seconds);
number_or_text!(Size);

/// Text that its writer may have left unquoted, such as an argument that is a number.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(from = "Scalar")]
pub struct Word(pub String);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number or a string")]
enum Scalar {
    Integer(i64),
    Float(f64),
    Text(String),
}

impl From<Scalar> for Word {
    fn from(scalar: Scalar) -> Self {
        Self(match scalar {
            Scalar::Integer(number) => number.to_string(),
            Scalar::Float(number) => format!("{number:?}"),
            Scalar::Text(text) => text,
        })
    }
}

impl TryFrom<f64> for FloatTolerance {
    type Error = &'static str;

    fn try_from(tolerance: f64) -> Result<Self, Self::Error> {
        match tolerance {
            0.0..1.0 => Ok(Self(tolerance)),
            _ => Err(
                "a tolerance must be at least 0 and less than 1; one millionth is 1e-6, with the minus sign",
            ),
        }
    }
}

impl TryFrom<f64> for Points {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        match points {
            0.0..=1e9 => Ok(Self(points)),
            _ => Err("points must be between 0 and 1,000,000,000"),
        }
    }
}
