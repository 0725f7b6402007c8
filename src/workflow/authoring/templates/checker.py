"""Gets the paths INPUT, OUTPUT and ANSWER. It exits with 0 to accept, and with 1 to reject."""

import sys
from pathlib import Path

output, answer = (Path(path).read_bytes().split() for path in sys.argv[2:4])
if output != answer:
    sys.exit(f"expected {answer[0].decode()}")
