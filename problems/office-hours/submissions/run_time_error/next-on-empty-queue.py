# Crashes on `next` when nobody is waiting.
import sys
from collections import deque

queue = deque()
for line in sys.stdin.read().splitlines():
    if line == "end":
        break
    if line == "next":
        queue.popleft()
        continue
    _, age, grade = line.split()
    age, grade = int(age), int(grade)
    if queue and (age < queue[-1][1] or grade < queue[-1][2]):
        queue.insert(-1, (line, age, grade))
    else:
        queue.append((line, age, grade))
print("\n".join(student[0] for student in queue) or "empty")
