// Stops comparing where the shorter name ends, so "ab" and "abc" count as equal.
#include "function.h"

static int precedes(Student a, Student b) {
    if (a.grade != b.grade) return a.grade > b.grade;
    for (int i = 0; a.name[i] && b.name[i]; i++) {
        if (a.name[i] != b.name[i]) return a.name[i] > b.name[i];
    }
    return 0;
}

void sort_students(Student *students, int count) {
    for (int pass = 0; pass < count - 1; pass++) {
        for (int i = 0; i < count - 1; i++) {
            if (precedes(students[i + 1], students[i])) {
                Student ahead = students[i];
                students[i] = students[i + 1];
                students[i + 1] = ahead;
            }
        }
    }
}
