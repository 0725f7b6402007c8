"""Exits with 0 if the input is valid. A group's `validator_args` arrive as arguments."""

import re
import sys

if not re.fullmatch(r"(0|-?[1-9]\d*) (0|-?[1-9]\d*)\n", text := sys.stdin.read()):
    sys.exit("expected one line with two integers")
if any(abs(int(word)) > 10**18 for word in text.split()):
    sys.exit("a number is beyond 10^18")
