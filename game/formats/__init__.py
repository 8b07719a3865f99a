"""Bytes to mazes and back."""
