// Looks one slot ahead even when the student in it has already left.
#include <stdio.h>
#include <string.h>

typedef struct {
    char name[100];
    int age, grade;
} Student;

static Student queue[200000];

int main(void) {
    int front = 0, back = 0;
    Student s;
    while (scanf("%99s", s.name) == 1 && strcmp(s.name, "end") != 0) {
        if (strcmp(s.name, "next") == 0) {
            if (front < back) front++;
            continue;
        }
        scanf("%d %d", &s.age, &s.grade);
        int at = back++;
        if (at > 0 && (s.age < queue[at - 1].age || s.grade < queue[at - 1].grade)) {
            queue[at] = queue[at - 1];
            at--;
        }
        queue[at] = s;
    }
    if (front == back) puts("empty");
    for (int i = front; i < back; i++) printf("%s %d %d\n", queue[i].name, queue[i].age, queue[i].grade);
    return 0;
}
