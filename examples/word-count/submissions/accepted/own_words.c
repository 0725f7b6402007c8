#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char words[1000][100];

static int in_order(const void *left, const void *right) { return strcmp(left, right); }

int main(int argc, char **argv) {
    FILE *text = fopen(argv[1], "r");
    if (!text) {
        puts("No such file.");
        return 1;
    }
    int count = 0;
    while (count < 1000 && fscanf(text, "%99s", words[count]) == 1) count++;
    printf("I counted %d words\n", count);

    qsort(words, count, sizeof *words, in_order);
    FILE *report = fopen(argv[2], "w");
    for (int i = 0; i < count; i++)
        if (i == 0 || strcmp(words[i], words[i - 1])) fprintf(report, "%s\n", words[i]);
    return 0;
}
