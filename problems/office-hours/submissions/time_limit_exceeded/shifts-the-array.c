// Moves everyone up one slot on every `next`, which takes quadratic time.
#include <stdio.h>
#include <string.h>

typedef struct {
    char name[100];
    int age, grade;
} Student;

static Student queue[200000];

int main(void) {
    int length = 0;
    Student s;
    while (scanf("%99s", s.name) == 1 && strcmp(s.name, "end") != 0) {
        if (strcmp(s.name, "next") == 0) {
            if (length > 0) length--;
            for (int i = 0; i < length; i++) queue[i] = queue[i + 1];
            continue;
        }
        scanf("%d %d", &s.age, &s.grade);
        int at = length++;
        if (at > 0 && (s.age < queue[at - 1].age || s.grade < queue[at - 1].grade)) {
            queue[at] = queue[at - 1];
            at--;
        }
        queue[at] = s;
    }
    if (length == 0) puts("empty");
    for (int i = 0; i < length; i++) printf("%s %d %d\n", queue[i].name, queue[i].age, queue[i].grade);
    return 0;
}
