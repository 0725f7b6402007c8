//! The values of settings and flags that have a unit or a valid range: times, sizes, tolerances
//! and points. Each is checked as it is parsed.

use crate::model::MIB;
use crate::text::parse_number;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{self, Deserializer};
use std::borrow::Cow;
use std::str::FromStr;
use std::time::Duration;

const MIN_SECONDS: f64 = 0.001;
const MAX_SECONDS: f64 = 600.0;
const MIN_BYTES: f64 = 1024.0;
const MAX_BYTES: f64 = (64 * 1024 * MIB) as f64;

/// A time limit, written like `2`, `0.5` or `"500ms"`. A number with no unit means seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seconds(pub Duration);

/// A size in bytes, written like `256` or `"1GiB"`. A number with no unit means MiB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(pub u64);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct FloatTolerance(pub f64);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

/// Splits text such as `500 MS` into its number and its unit in lower case. The unit may be empty.
fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let number = text.trim_end_matches(|character: char| character.is_ascii_alphabetic());
    let unit = text[number.len()..].to_ascii_lowercase();
    Some((parse_number(number.trim())?, unit))
}

fn parse_seconds(text: &str) -> Option<f64> {
    let (number, unit) = number_and_unit(text)?;
    match unit.as_str() {
        "ms" => Some(number * 0.001),
        "" | "s" | "sec" | "second" | "seconds" => Some(number),
        "min" => Some(number * 60.0),
        _ => None,
    }
}

fn parse_bytes(text: &str) -> Option<f64> {
    let (number, unit) = number_and_unit(text)?;
    let bytes_per_unit = match unit.as_str() {
        "k" | "kb" | "kib" => 1024,
        "" | "m" | "mb" | "mib" => MIB,
        "g" | "gb" | "gib" => 1024 * MIB,
        _ => return None,
    };
    Some(number * bytes_per_unit as f64)
}

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match parse_seconds(text) {
            Some(seconds) if seconds > MAX_SECONDS => Err(format!(
                "{text} is more than the longest limit, 600 seconds; \
                 for milliseconds, write it like \"500ms\""
            )),
            Some(seconds) if seconds >= MIN_SECONDS => Ok(Self(Duration::from_secs_f64(seconds))),
            _ => Err(format!(
                "{text} is not a time limit; \
                 write a positive number of seconds, like 2 or 0.5, or \"500ms\""
            )),
        }
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match parse_bytes(text) {
            Some(bytes) if bytes > MAX_BYTES => Err(format!(
                "{text} is more than the largest size, 64 GiB; a bare number means MiB"
            )),
            Some(bytes) if bytes >= MIN_BYTES => Ok(Self(bytes as u64)),
            _ => Err(format!(
                "{text} is not a size; \
                 write a positive number of MiB, like 256, or \"1GiB\" or \"64KiB\""
            )),
        }
    }
}

/// Lets a settings file give the value as a number or as a string. Both go through `FromStr`, so
/// a setting and its flag accept the same values and give the same errors.
macro_rules! deserialize_from_number_or_string {
    ($type:ident) => {
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let Word(text) = Word::deserialize(deserializer)?;
                text.parse().map_err(de::Error::custom)
            }
        }

        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({"type": ["number", "string"], "exclusiveMinimum": 0})
            }
        }
    };
}

deserialize_from_number_or_string!(Seconds);
deserialize_from_number_or_string!(Size);

/// A string, or a number that is used as a string, so that 10 and "10" mean the same.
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
            // `Debug` keeps the decimal point of `2.0`, which `Display` would drop.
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
            _ => Err("a tolerance must be at least 0 and less than 1; \
                 one millionth is 1e-6, with the minus sign"),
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
