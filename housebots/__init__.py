"""Labelled bots that give visitors something to watch."""
