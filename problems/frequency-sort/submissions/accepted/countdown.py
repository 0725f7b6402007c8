# Sorts nothing: tries each frequency from the highest down, and each character in tie order.
from collections import Counter
from string import ascii_lowercase, ascii_uppercase, digits

TIE_ORDER = ascii_uppercase + ascii_lowercase + digits

for _ in range(int(input())):
    counts = Counter(input())
    for frequency in range(max(counts.values()), 0, -1):
        print("".join(c * frequency for c in TIE_ORDER if counts[c] == frequency), end="")
    print()
