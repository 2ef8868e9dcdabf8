"""How much may be read at once."""

LARGEST_UPLOAD_BYTES = 8 * 1024 * 1024
LARGEST_UNPACKED_BYTES = 40 * 1024 * 1024
MOST_TABLES = 100
"""Files, or sheets."""
MOST_ROWS = 100_000
MOST_COLUMNS = 500
MOST_CELLS = 5_000_000
"""Empty ones too: they cost a byte in a file, and far more in memory."""
MOST_LISTED_PUPILS = 20_000
MOST_CLASSES_EACH = 30
WORKBOOK_SECONDS = 20
WORKBOOK_MEMORY_BYTES = 1024 * 1024 * 1024
