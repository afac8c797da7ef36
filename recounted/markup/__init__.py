"""One page's Markdown to HTML. Nothing here reads a file.

scanner -> (template) -> splice -> render, which runs Python-Markdown with each of `features/`

Code, math, values, addresses and raw tags are set aside as spans before Markdown sees the text, and put back last.
"""
