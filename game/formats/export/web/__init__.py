"""Web pages that play mazes. Their scripts, in `assets/page`, know no rule: a page holds every move."""
