# Keeps one ordered bucket of names per grade, then empties the buckets from the top.
import sys
from bisect import insort

read = sys.stdin.buffer.readline
for _ in range(int(read())):
    buckets = [[] for _ in range(50)]
    for _ in range(int(read())):
        grade, name = read().split()
        insort(buckets[int(grade)], name)
    for bucket in reversed(buckets):
        while bucket:
            print(bucket.pop().decode())
