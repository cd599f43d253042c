"""A table as an .xlsx file, which a spreadsheet opens with a double click in any region."""

import io
from collections.abc import Iterable
from datetime import date

import xlsxwriter

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# A float is a time in seconds.
Cell = str | int | float | date | None

# Excel's own format for a date, which it shows in the order of the reader's region.
_SHORT_DATE = 14


def as_xlsx(headings: Iterable[str], rows: Iterable[Iterable[Cell]]) -> bytes:
    """Each cell has a type, so no region misreads a number, and no name becomes one or a formula.

    The headings and the first two columns stay in view.
    """
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        text, seconds, day = (
            book.add_format({"num_format": code}) for code in ("@", "0.000", _SHORT_DATE)
        )
        for column, heading in enumerate(headings):
            sheet.write_string(0, column, heading, bold)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    sheet.write_string(row, column, cell, text)
                elif isinstance(cell, date):
                    sheet.write_datetime(row, column, cell, day)
                elif cell is not None:
                    sheet.write_number(row, column, cell, seconds if type(cell) is float else None)
        sheet.freeze_panes(1, 2)
        sheet.autofit()
    return file.getvalue()
