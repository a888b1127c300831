"""Manx beside other servers, and under load. `python -m benchmarks --help` lists the parts."""
