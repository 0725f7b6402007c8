// The function alone, as a C contestant hands it in; include/c/ supplies main.
#include <stdlib.h>
#include <string.h>

#include "function.h"

static int compare(const void *left, const void *right) {
    const Student *a = left, *b = right;
    return a->grade != b->grade ? b->grade - a->grade : strcmp(b->name, a->name);
}

void sort_students(Student *students, int count) {
    qsort(students, count, sizeof *students, compare);
}
