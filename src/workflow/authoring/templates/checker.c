// Gets the paths INPUT, OUTPUT and ANSWER. It exits with 0 to accept, and with 1 to reject.
#include <stdio.h>

int main(int argc, char **argv) {
    FILE *output = fopen(argv[2], "r"), *answer = fopen(argv[3], "r");
    long long printed, expected;
    char extra;
    if (fscanf(answer, "%lld", &expected) != 1) return fputs("the answer is no number\n", stderr), 3;
    if (fscanf(output, "%lld %c", &printed, &extra) == 1 && printed == expected) return 0;
    fprintf(stderr, "expected %lld\n", expected);
    return 1;
}
