"""The screens of Watch and of the lessons."""
