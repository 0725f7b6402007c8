// Leaves no gap after a tie: scores 10 10 8 rank 1 1 2.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char name[11];
    int score, hidden;
} Person;

static Person people[1000];

static int compare(const void *left, const void *right) {
    const Person *a = left, *b = right;
    if (a->score != b->score) return a->score > b->score ? -1 : 1;
    return strcmp(a->name, b->name);
}

int main(void) {
    int n;
    scanf("%d [", &n);
    for (int i = 0; i < n; i++) {
        Person *p = &people[i];
        scanf(" {\"name\":\"%10[a-z]\",\"score\":%d,\"isHidden\":%d},", p->name, &p->score, &p->hidden);
    }
    qsort(people, n, sizeof *people, compare);

    int rank = 1;
    for (int i = 0; i < n; i++) {
        if (i > 0 && people[i].score != people[i - 1].score) rank++;
        if (!people[i].hidden) printf("%d %s %d\n", rank, people[i].name, people[i].score);
    }
    return 0;
}
