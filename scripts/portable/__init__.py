"""What `scripts.build_portable` puts into a portable build."""
