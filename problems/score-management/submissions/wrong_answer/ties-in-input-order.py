# Sorts by score alone, so equal scores stay in input order.
import json
import sys

sys.stdin.readline()
people = json.load(sys.stdin)
people.sort(key=lambda p: -p["score"])
scores = [p["score"] for p in people]
for p in people:
    if not p["isHidden"]:
        print(scores.index(p["score"]) + 1, p["name"], p["score"])
