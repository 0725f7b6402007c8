# Reads the list as JSON, puts participants in one bucket per score, and counts the buckets off.
import json
import sys
from collections import defaultdict

sys.stdin.readline()
buckets = defaultdict(list)
for person in json.load(sys.stdin):
    buckets[person["score"]].append(person)

rank = 1
for score in sorted(buckets, reverse=True):
    for name in sorted(p["name"] for p in buckets[score] if not p["isHidden"]):
        print(rank, name, score)
    rank += len(buckets[score])
