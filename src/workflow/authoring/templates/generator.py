"""Prints one input for the arguments SEED and SIZE, which is from 1 to 100."""

import random
import sys

random.seed(int(sys.argv[1]))
limit = 10 ** (1 + int(sys.argv[2]) * 17 // 100)
print(random.randint(-limit, limit), random.randint(-limit, limit))
