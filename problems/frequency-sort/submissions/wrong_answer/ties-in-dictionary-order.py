# Breaks ties as A, a, B, b instead of putting all uppercase first.
for _ in range(int(input())):
    text = input()
    print("".join(sorted(text, key=lambda c: (-text.count(c), c.isdigit(), c.lower(), c))))
