# Drops the hidden participants before ranking.
import json
import sys

sys.stdin.readline()
people = [p for p in json.load(sys.stdin) if not p["isHidden"]]
people.sort(key=lambda p: (-p["score"], p["name"]))
scores = [p["score"] for p in people]
for p in people:
    print(scores.index(p["score"]) + 1, p["name"], p["score"])
