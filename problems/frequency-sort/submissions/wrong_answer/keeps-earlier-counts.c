// Does not reset the counts between strings.
#include <stdio.h>

static const char ORDER[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

int main(void) {
    int tests, counts[128] = {0};
    scanf("%d ", &tests);
    while (tests--) {
        char text[400] = "";
        scanf("%399s", text);
        for (int i = 0; text[i]; i++) counts[(int)text[i]]++;

        for (int frequency = 399; frequency > 0; frequency--) {
            for (int i = 0; i < 62; i++) {
                if (counts[(int)ORDER[i]] != frequency) continue;
                for (int k = 0; k < frequency; k++) putchar(ORDER[i]);
            }
        }
        putchar('\n');
    }
    return 0;
}
