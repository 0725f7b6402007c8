//! A case has two arguments and no input. A validator is given them just as a solution is.

use std::io::Read;

fn main() {
    assert_eq!(std::env::args().count(), 3, "expected FILE and REPORT");
    assert!(
        std::io::stdin().lock().bytes().next().is_none(),
        "expected no input"
    );
}
