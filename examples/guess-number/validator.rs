fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    assert!(
        (1..=1000).any(|secret| input == format!("{secret}\n")),
        "expected one number from 1 to 1000"
    );
}
