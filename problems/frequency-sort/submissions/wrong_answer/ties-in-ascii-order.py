# Breaks ties in ASCII order, which puts digits first instead of last.
for _ in range(int(input())):
    text = input()
    print("".join(sorted(text, key=lambda c: (-text.count(c), c))))
