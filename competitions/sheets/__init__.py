"""Writing tables for spreadsheets, a row at a time, so that text stays text.

`csv_file.write_csv` and `workbook.write_workbook` take the same rows of `cells.Cell`. CSV has no
types, so `formulas.py` guards text that a spreadsheet would run or turn into a date.
"""
