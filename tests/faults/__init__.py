"""Fault drills: `python -m tests.faults` runs one, and `test_drill.py` has the short forms."""
