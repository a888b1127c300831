"""Runs the solver in low-priority subprocesses. They import this package, so it avoids Django."""
