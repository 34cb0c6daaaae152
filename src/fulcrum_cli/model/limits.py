"""Limits on input, each far above real use. docs/files.md lists them."""

NAME = 80  # characters in a name or title
TEXT = 4000  # characters in a note or a card's text
NUMBER = 999  # size of a number on a card or in a flag
TOTAL = 99_999  # size of a running total
SEED = 2**63 - 1
SALVO = 200  # counters in one salvo, load or strike
PILOTS = 100
TIMES = 100_000_000
NESTING = 12  # levels of tables and lists in a file
FILE_BYTES = 2 * 2**20  # a campaign file, a box or a script
JOURNAL_BYTES = 256 * 2**20
UNPACKED_BYTES = 20 * 2**20  # a workbook, which as a file is held to FILE_BYTES
CELLS = 1_000_000  # of a file's tabs together, each from A1 to its last row and column
COLUMNS = 1000  # of a tab
ROWS = 50_000  # of a file's tabs together, that hold anything
TABS = 250
