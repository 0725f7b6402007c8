// Exits with 0 if the input is valid. A group's `validator_args` arrive as arguments.
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>

constexpr long long LIMIT = 1'000'000'000'000'000'000;

int main() {
    std::string text(std::istreambuf_iterator<char>(std::cin), {});
    long long a = 0, b = 0;
    std::istringstream(text) >> a >> b;
    if (text != std::to_string(a) + ' ' + std::to_string(b) + '\n') {
        std::cerr << "expected one line with two integers\n";
        return 1;
    }
    if (a < -LIMIT || a > LIMIT || b < -LIMIT || b > LIMIT) {
        std::cerr << "a number is beyond 10^18\n";
        return 1;
    }
}
