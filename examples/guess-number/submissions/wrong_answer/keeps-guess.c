// Keeps the last guess in the range, and so never reaches 1000.
#include <stdio.h>

int main(void) {
    char reply[16] = "";
    for (int low = 1, high = 1000; reply[0] != 'c';) {
        int guess = (low + high) / 2;
        printf("%d\n", guess);
        fflush(stdout);
        if (scanf("%15s", reply) != 1) return 1;
        if (reply[0] == 'h') low = guess;
        if (reply[0] == 'l') high = guess - 1;
    }
}
