"""Own mazes: the editor, and the preview of a file that leaves doubt."""
