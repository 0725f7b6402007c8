// Gets the paths INPUT, OUTPUT and ANSWER. It exits with 0 to accept, and with 1 to reject.
#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char **argv) {
    std::ifstream output(argv[2]), answer(argv[3]);
    std::string printed, expected, extra;
    answer >> expected;
    if (output >> printed && printed == expected && !(output >> extra)) return 0;
    std::cerr << "expected " << expected << '\n';
    return 1;
}
