"""The rows of a CSV or TSV text."""

import csv
import io
from collections.abc import Iterator

from leygate.maps.importing.findings import Origin


def rows_of(origin: Origin, text: str, delimiter: str, strict: bool = True) -> Iterator[tuple[Origin, list[str]]]:
    number, row = 0, [""]
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, row in enumerate(reader, 1):
            yield origin._replace(row=number), [cell.strip() for cell in row]
        # The reader takes an open quote to the end of the file without complaint.
        if strict and text.count('"') % 2 and row and "\n" in row[-1]:
            raise origin._replace(row=number).refuse("A quotation mark is never closed. Close it, or remove it.")
    except csv.Error as error:
        if strict:
            raise origin._replace(row=number + 1).refuse(f"The row cannot be read: {error}.") from None
