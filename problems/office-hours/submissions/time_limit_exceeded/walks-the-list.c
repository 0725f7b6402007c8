// Walks a linked list from the front on every join, which takes quadratic time.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Student {
    char name[100];
    int age, grade;
    struct Student *behind;
} Student;

int main(void) {
    Student *front = NULL;
    char word[100];
    while (scanf("%99s", word) == 1 && strcmp(word, "end") != 0) {
        if (strcmp(word, "next") == 0) {
            Student *leaving = front;
            if (leaving) front = leaving->behind;
            free(leaving);
            continue;
        }
        Student *s = calloc(1, sizeof *s);
        strcpy(s->name, word);
        scanf("%d %d", &s->age, &s->grade);

        Student **last = &front;
        while (*last && (*last)->behind) last = &(*last)->behind;
        if (*last && s->age >= (*last)->age && s->grade >= (*last)->grade) {
            (*last)->behind = s;
        } else {
            s->behind = *last;
            *last = s;
        }
    }
    if (!front) puts("empty");
    for (Student *s = front; s; s = s->behind) printf("%s %d %d\n", s->name, s->age, s->grade);
    return 0;
}
