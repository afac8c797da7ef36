"""Live functions in the author's process: `declaring` one, `tabulating` its results, and `reading` those elsewhere."""
