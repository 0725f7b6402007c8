# Expects the first line to end in a comma, which it does not when N is 1.
import json

n = int(input())
people = [json.loads(input().lstrip("[").rstrip(","))]
for _ in range(n - 1):
    people.append(json.loads(input().rstrip(",]")))
people.sort(key=lambda p: (-p["score"], p["name"]))
scores = [p["score"] for p in people]
for p in people:
    if not p["isHidden"]:
        print(scores.index(p["score"]) + 1, p["name"], p["score"])
