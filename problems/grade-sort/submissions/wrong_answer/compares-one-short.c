// Takes 99,999 to include the terminating zero, and so misses the last letter.
#include <string.h>

#include "function.h"

#define NAME_SIZE 99999

static int precedes(Student a, Student b) {
    if (a.grade != b.grade) return a.grade > b.grade;
    return strncmp(a.name, b.name, NAME_SIZE - 1) > 0;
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
