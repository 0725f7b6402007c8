#ifndef FUNCTION_H
#define FUNCTION_H

typedef struct {
    int grade;
    const char *name;
} Student;

// Reorders the `count` students in place: highest grade first, equal grades by name from Z to A.
// Called once per test. It must not read or print anything.
void sort_students(Student *students, int count);

#endif
