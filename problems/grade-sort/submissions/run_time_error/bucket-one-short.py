# Makes 49 buckets, numbered from 0, so there is none for grade 49.
for _ in range(int(input())):
    buckets = [[] for _ in range(49)]
    for _ in range(int(input())):
        grade, name = input().split()
        buckets[int(grade)].append(name)
    for bucket in reversed(buckets):
        for name in sorted(bucket, reverse=True):
            print(name)
