"""Meiro: a maze game that knows the shortest route."""
