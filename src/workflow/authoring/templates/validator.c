// Exits with 0 if the input is valid. A group's `validator_args` arrive as arguments.
#include <stdio.h>
#include <string.h>

#define LIMIT 1000000000000000000LL

int main(void) {
    char text[64] = "", canonical[64];
    long long a = 0, b = 0;
    fread(text, 1, sizeof text - 1, stdin);
    sscanf(text, "%lld %lld", &a, &b);
    snprintf(canonical, sizeof canonical, "%lld %lld\n", a, b);
    if (strcmp(text, canonical) != 0) return fputs("expected one line with two integers\n", stderr), 1;
    if (a < -LIMIT || a > LIMIT || b < -LIMIT || b > LIMIT) return fputs("a number is beyond 10^18\n", stderr), 1;
    return 0;
}
