// Prints one input for the arguments SEED and SIZE, which is from 1 to 100.
#include <iostream>
#include <random>
#include <string>

int main(int argc, char **argv) {
    if (argc != 3) return 1;
    std::mt19937_64 random(std::stoull(argv[1]));
    long long limit = 10;
    for (int digits = std::stoi(argv[2]) * 17 / 100; digits > 0; digits--) limit *= 10;
    // The library's distributions give other numbers with another compiler.
    auto next = [&] { return static_cast<long long>(random()) % (limit + 1); };
    long long a = next(), b = next();
    std::cout << a << ' ' << b << '\n';
}
