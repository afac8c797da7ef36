"""The stages in order, and what becomes of their result."""
