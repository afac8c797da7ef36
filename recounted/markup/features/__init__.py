"""One file for each feature. Its `extend(page)` registers it with Python-Markdown, and `render.py` lists them."""
