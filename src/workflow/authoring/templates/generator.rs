//! Prints one input for the arguments SEED and SIZE, which is from 1 to 100.

fn main() {
    let argument = |index| std::env::args().nth(index).unwrap().parse::<u64>().unwrap();
    let mut state = argument(1);
    let limit = 10i64.pow(1 + argument(2) as u32 * 17 / 100);
    let mut random = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        ((state ^ (state >> 32)) as i64) % (limit + 1)
    };
    println!("{} {}", random(), random());
}
