"""The parts of benchmark.py. Each is a function that gets an empty folder, and prints its figures."""
