"""Floods on a server with default settings, and what a bystander notices of them."""
