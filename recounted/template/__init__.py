"""A page's Jinja tags: compiled once (`compiler`), and run with any values (`run`).

Jinja never sees the prose, so an edit to the prose alone needs nothing from here. Nothing here reads a file.
"""
