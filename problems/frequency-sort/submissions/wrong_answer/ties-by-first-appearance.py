# Relies on most_common, which leaves ties in order of first appearance.
from collections import Counter

for _ in range(int(input())):
    print("".join(c * count for c, count in Counter(input()).most_common()))
