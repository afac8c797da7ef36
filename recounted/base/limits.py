"""The sizes past which a page is refused. Each is far above real use."""

MARKDOWN_BYTES = 2_000_000
FRONT_MATTER_CHARACTERS = 50_000
FRONT_MATTER_VALUES = 10_000  # in its lists and tables
BIBTEX_CHARACTERS = 20_000_000  # of references.bib, or of macros.tex
BLOCK_CHARACTERS = 250_000  # of a paragraph or a table, as typed
PARAGRAPH_CHARACTERS = 50_000  # after formulas, code and values are set aside; a table's row counts as a paragraph
NESTING = 32  # of lists, quotes and boxes; of brackets; of statements
FORMULA_CHARACTERS = 5000
LOOP_TURNS = 100_000
COLUMNS = 200  # of a table
TABLE_CELLS = 20_000  # of a table(…)
RANGE = 1_000_000  # items of a range(…) in a page
SETTINGS = 10_000  # of a live function
FIGURE_SETTINGS = 500  # at which one figure differs
WORDINGS = 500  # of a page under one live function; each is rendered whole
LIVE_VALUES = 500_000  # that a page shows of one live function, over all its settings
SUGGESTIONS = 100  # faults of a page that offer the closest name, which is slow to find
