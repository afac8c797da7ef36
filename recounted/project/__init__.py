"""What a project holds: its settings, its pages and their front matter."""
