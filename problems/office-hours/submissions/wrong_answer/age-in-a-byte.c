// Keeps the age in a signed byte, which cannot hold 128 or more.
#include <stdio.h>
#include <string.h>

typedef struct {
    char name[100];
    signed char age, grade;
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
        int age, grade;
        scanf("%d %d", &age, &grade);
        s.age = age;
        s.grade = grade;
        int at = back++;
        if (at > front && (s.age < queue[at - 1].age || s.grade < queue[at - 1].grade)) {
            queue[at] = queue[at - 1];
            at--;
        }
        queue[at] = s;
    }
    if (front == back) puts("empty");
    for (int i = front; i < back; i++) printf("%s %d %d\n", queue[i].name, queue[i].age, queue[i].grade);
    return 0;
}
