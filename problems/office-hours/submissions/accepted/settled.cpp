// Only the student at the back can be overtaken, so everyone else's place is settled.
// Each join settles one of the two, and `next` merely moves an index over the settled students.
#include <cstdio>
#include <cstring>
#include <optional>
#include <string>
#include <utility>
#include <vector>

struct Student {
    std::string name;
    int age, grade;
};

int main() {
    std::vector<Student> settled;
    std::optional<Student> back;
    std::size_t served = 0;

    char word[100];
    while (std::scanf("%99s", word) == 1 && std::strcmp(word, "end") != 0) {
        if (std::strcmp(word, "next") == 0) {
            if (served < settled.size()) {
                served++;
            } else {
                back.reset();
            }
            continue;
        }
        Student student{word, 0, 0};
        if (std::scanf("%d %d", &student.age, &student.grade) != 2) return 1;
        if (!back) {
            back = student;
        } else if (student.age >= back->age && student.grade >= back->grade) {
            settled.push_back(std::exchange(*back, student));
        } else {
            settled.push_back(student);
        }
    }

    if (back) {
        settled.push_back(*back);
    } else {
        std::puts("empty");
    }
    for (std::size_t i = served; i < settled.size(); i++) {
        std::printf("%s %d %d\n", settled[i].name.c_str(), settled[i].age, settled[i].grade);
    }
}
