"""A page at every setting of its live functions.

Markdown runs once for each wording, which gives a `stencil`. `blocks` finds the parts in which stencils differ, and
`versions` fills those with each setting's values.
"""
