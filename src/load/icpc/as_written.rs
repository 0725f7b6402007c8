//! Parses YAML without interpreting its scalars.
//!
//! The parser gives a scalar's own text only if it is asked for a string, and asking for a string
//! fails on a list or a map. So the file is parsed twice. The first, ordinary parse gives its
//! *shape*, which tells the second where to ask for a string.

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::fmt;

pub fn parse(content: &str, shape: &Value) -> Result<Value, serde_saphyr::Error> {
    let options = serde_saphyr::options! { null_as_string: true };
    serde_saphyr::with_deserializer_from_str_with_options(content, options, |deserializer| {
        Shaped(shape).deserialize(deserializer)
    })
}

/// Reads one value that is known to have this shape.
struct Shaped<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for Shaped<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        match self.0 {
            Value::Object(_) => deserializer.deserialize_map(self),
            Value::Array(_) => deserializer.deserialize_seq(self),
            scalar => match String::deserialize(deserializer) {
                Ok(text) => Ok(Value::String(text)),
                // The first parse succeeded, so the only cause is a tag, as in `!!int 7`. The
                // author then asks for the scalar to be interpreted. The parser has moved past it.
                Err(_) => Ok(scalar.clone()),
            },
        }
    }
}

impl<'de> Visitor<'de> for Shaped<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Shaped(&self.0[items.len()]))? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Map::new();
        while let Some(key) = map.next_key::<String>()? {
            let value = match self.0.get(&key) {
                // A key with no value stays null, which means that it is not set.
                Some(Value::Null) => map.next_value::<IgnoredAny>().map(|_| Value::Null)?,
                Some(shape) => map.next_value_seed(Shaped(shape))?,
                None => map.next_value()?,
            };
            entries.insert(key, value);
        }
        Ok(Value::Object(entries))
    }
}
