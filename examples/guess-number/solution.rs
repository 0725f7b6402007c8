fn main() {
    let (mut low, mut high) = (1, 1000);
    let mut replies = std::io::stdin().lines();
    loop {
        let guess = (low + high) / 2;
        // Rust flushes standard output at each line end.
        println!("{guess}");
        match replies.next().unwrap().unwrap().as_str() {
            "higher" => low = guess + 1,
            "lower" => high = guess - 1,
            _ => return,
        }
    }
}
