"""Stones, moves, rules and the kill loop, as C structs and functions that trust their caller."""
