# Never converts the scores, so "9" beats "10".
import re
import sys

people = sorted(re.findall(r'"name":"(\w+)","score":(\d+),"isHidden":(\d)', sys.stdin.read()))
people.sort(key=lambda p: p[1], reverse=True)
scores = [score for _, score, _ in people]
for name, score, hidden in people:
    if hidden == "0":
        print(scores.index(score) + 1, name, score)
