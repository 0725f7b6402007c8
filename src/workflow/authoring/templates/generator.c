// Prints one input for the arguments SEED and SIZE, which is from 1 to 100.
#include <stdio.h>
#include <stdlib.h>

static unsigned long long state;

static long long random_up_to(long long limit) {
    state = state * 6364136223846793005ULL + 1;
    return (long long)(state ^ (state >> 32)) % (limit + 1);
}

int main(int argc, char **argv) {
    if (argc != 3) return 1;
    state = strtoull(argv[1], NULL, 10);
    long long limit = 10;
    for (int digits = atoi(argv[2]) * 17 / 100; digits > 0; digits--) limit *= 10;
    long long a = random_up_to(limit), b = random_up_to(limit);
    printf("%lld %lld\n", a, b);
    return 0;
}
