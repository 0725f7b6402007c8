//! Scores as a person reads them.

/// With at most two decimals.
pub fn format_points(points: f64) -> String {
    // Adding zero turns a negative zero into a plain one.
    ((points * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Like [`format_points`], but a score that is short of `max` is never rounded up to it.
pub fn format_score(score: f64, max: Option<f64>) -> String {
    match max {
        Some(max) if score < max && format_points(score) == format_points(max) => {
            format_points((max - 0.01).max(0.0))
        }
        _ => format_points(score),
    }
}

/// `60/100`, or just `60` when there is no best score.
pub fn format_score_of(score: f64, max: Option<f64>) -> String {
    match max {
        Some(best) => format!("{}/{}", format_score(score, max), format_points(best)),
        None => format_points(score),
    }
}
