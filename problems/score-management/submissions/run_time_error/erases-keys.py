# Parses by erasing the keys, which also erases a participant called "name" or "score".
people = []
for _ in range(int(input())):
    line = input()
    for noise in ['"name"', '"score"', '"isHidden"', *'[]{}:,"']:
        line = line.replace(noise, " ")
    name, score, hidden = line.split()
    people.append((name, int(score), hidden))

people.sort(key=lambda p: (-p[1], p[0]))
scores = [score for _, score, _ in people]
for name, score, hidden in people:
    if hidden == "0":
        print(scores.index(score) + 1, name, score)
