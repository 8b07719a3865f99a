"""The screens of the editor and of the preview."""
