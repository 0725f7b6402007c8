//! Gets the paths INPUT, OUTPUT and ANSWER. It exits with 0 to accept, and with 1 to reject.

fn main() {
    let read = |index| std::fs::read(std::env::args().nth(index).unwrap()).unwrap();
    let (output, answer) = (read(2), read(3));
    if output.trim_ascii() != answer.trim_ascii() {
        eprintln!("expected {}", answer.trim_ascii().escape_ascii());
        std::process::exit(1);
    }
}
