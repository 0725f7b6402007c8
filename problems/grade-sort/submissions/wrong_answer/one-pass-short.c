// Makes one bubble sort pass too few, which shows when the best student is last.
#include <string.h>

#include "function.h"

static int precedes(Student a, Student b) {
    if (a.grade != b.grade) return a.grade > b.grade;
    return strcmp(a.name, b.name) > 0;
}

void sort_students(Student *students, int count) {
    for (int pass = 1; pass < count - 1; pass++) {
        for (int i = 0; i < count - 1; i++) {
            if (precedes(students[i + 1], students[i])) {
                Student ahead = students[i];
                students[i] = students[i + 1];
                students[i + 1] = ahead;
            }
        }
    }
}
