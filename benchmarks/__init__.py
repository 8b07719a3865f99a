"""Meiro against its peers and against itself: python -m benchmarks"""
