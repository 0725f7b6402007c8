// Counts positions from 0.
#include <stdio.h>

int main(void) {
    int n, target, a[1000];
    scanf("%d %d", &n, &target);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = n - 1; i >= 0; i--)
        for (int j = 0; j < i; j++)
            if (a[i] + a[j] == target) return printf("%d %d\n", i, j), 0;
}
