//! Reading the JSON report.

use serde_json::Value;

/// One field of every element of a list, joined by spaces, as in `AC WA AC`.
pub fn join_field(list: &Value, field: &str) -> String {
    let mut words = Vec::new();
    for element in list.as_array().unwrap() {
        words.push(match &element[field] {
            Value::String(text) => text.clone(),
            other => other.to_string(),
        });
    }
    words.join(" ")
}

/// A report without its times and memory use, which differ from run to run.
pub fn without_measurements(mut report: Value) -> Value {
    for result in report["results"].as_array_mut().unwrap() {
        result["time_bounds"] = Value::Null;
        for case in result["cases"].as_array_mut().unwrap() {
            for field in ["cpu_ms", "wall_ms", "memory_kib"] {
                case[field] = 0.into();
            }
        }
    }
    report
}
