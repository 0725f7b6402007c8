// Reads each test, hands it to the contestant's sort_students, and prints the names.
#include <stdio.h>

#include "function.h"

enum { MAX_STUDENTS = 49, MAX_NAME = 99999 };

int main(void) {
    static char names[MAX_STUDENTS][MAX_NAME + 1];
    Student students[MAX_STUDENTS];

    int tests;
    if (scanf("%d", &tests) != 1) return 1;
    while (tests-- > 0) {
        int count;
        if (scanf("%d", &count) != 1 || count > MAX_STUDENTS) return 1;
        for (int i = 0; i < count; i++) {
            if (scanf("%d %99999s", &students[i].grade, names[i]) != 2) return 1;
            students[i].name = names[i];
        }
        sort_students(students, count);
        for (int i = 0; i < count; i++) puts(students[i].name);
    }
    return 0;
}
