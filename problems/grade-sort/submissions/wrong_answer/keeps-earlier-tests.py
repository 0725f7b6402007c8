# Does not empty the list between tests.
students = []
for _ in range(int(input())):
    for _ in range(int(input())):
        grade, name = input().split()
        students.append((int(grade), name))
    for _, name in sorted(students, reverse=True):
        print(name)
