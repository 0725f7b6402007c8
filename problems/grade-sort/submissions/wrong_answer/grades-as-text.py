# Never converts the grades, so "9" beats "10".
for _ in range(int(input())):
    students = []
    for _ in range(int(input())):
        grade, name = input().split()
        students.append((grade, name))
    for _, name in sorted(students, reverse=True):
        print(name)
