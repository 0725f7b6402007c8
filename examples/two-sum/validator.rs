fn numbers(line: &str) -> Vec<usize> {
    let number = |word: &str| {
        word.parse()
            .ok()
            .filter(|number: &usize| number.to_string() == word)
    };
    line.split(' ')
        .map(|word| number(word).expect("plain numbers, with one space between them"))
        .collect()
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let lines: Vec<_> = input.lines().map(numbers).collect();
    let [first, values] = &lines[..] else {
        panic!("there must be two lines")
    };
    let [count @ 2..=1000, target] = first[..] else {
        panic!("line 1 must be N, from 2 to 1000, and T")
    };
    assert_eq!(values.len(), count, "line 2 must have N numbers");
    assert!(
        values.iter().all(|value| (1..=1_000_000).contains(value)),
        "a number is out of range"
    );
    assert!(
        (0..count).any(|i| (0..i).any(|j| values[i] + values[j] == target)),
        "no pair sums to T"
    );
}
