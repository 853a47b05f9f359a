"""Cells as people type them and spreadsheets save them."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from leygate.names import fold
from leygate.phrases import listing

# A spreadsheet saves a checkbox in its own language.
_TRUE = ("true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "prawda", "истина")
_FALSE = ("false", "falsch", "faux", "falso", "onwaar", "falskt", "fałsz", "ложь")
_YES = {*_TRUE, "yes", "y", "t", "1", "x", "✓", "✔", "✔️", "✅", "☑", "☒", "[x]"}
NO = {*_FALSE, "no", "n", "f", "0", "✗", "✘", "❌", "☐", "⬜", "[ ]"}
FLAGS = _YES | NO
# Strongest first, so that a name may hold a weaker one.
_SEPARATORS = (r"\n", r"<?[-=]{0,3}>|[→↔⟶]", r"\|", ";", ",", r"\s[-–—/]\s")
_SHORT_PAIR = re.compile(r"\(?([0-9]{1,2}) ?[-/: ] ?([0-9]{1,2})\)?")
_ANY_PAIR = re.compile(r"[(\[]?(-?[0-9]{1,6}) ?[,;] ?(-?[0-9]{1,6})[)\]]?")


@dataclass
class Column:
    """A column of a sheet. Headers match in any case, and without spaces or punctuation."""

    field: str
    """The field on the wire, with a dot for a nested one."""
    headers: Sequence[str]
    """Errors call the column by the first."""
    read: Callable[[str], object]
    """Raises `ValueError`, saying what the cell should be. A dict sets several fields at once."""
    units: Sequence[str] = ()
    """What a header may say in brackets, where another unit would be misread."""
    ticked: bool = False
    """A flag that is yes by default. Where some rows say yes, a blank means no."""
    loose: Sequence[str] = ()
    """Headers that can mean something else too. They give way to the others, and say nothing of a sheet's kind."""
    implies: bool = False
    """What it reads gives way to any other cell of the row that sets the same field."""
    assumes: Callable[[str], str | None] = lambda cell: None
    """What the report should say of a cell, a blank one too, that is not read in full. The rows' names follow it."""

    def __post_init__(self) -> None:
        self.headers, self.units, self.loose = ([*map(key, each)] for each in (self.headers, self.units, self.loose))
        self.words = (*self.headers, *self.loose)


def key(text: str) -> str:
    """A header or a keyword, less its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, fold(text)))


def text(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def flag(cell: str) -> bool:
    word = fold(cell)
    if word not in FLAGS:
        raise ValueError("yes or no")
    return word in _YES


def hidden_unless(cell: str) -> bool:
    """For a column that says what is visible."""
    return fold(cell) in ("hidden", "secret", "gm") or not (fold(cell) in ("visible", "public") or flag(cell))


def whole(cell: str) -> int:
    """In a whole number, a separator before three digits can only mark thousands."""
    found = re.fullmatch(
        r"([+-]?(?:\d{1,12}|[1-9]\d{0,2}(?:[,. ']\d{3}){1,3}))(?:[.,]0{1,2})?", fold(cell).replace("−", "-")
    )
    if not found:
        raise ValueError("a whole number")
    return int(re.sub(r"[,. ']", "", found[1]))


def credits(cell: str) -> int:
    return whole(re.sub(r"(?i)^[$€£¢]|[$€£¢]$|cr(edits?)?\.?$", "", cell))


def decimal(cell: str) -> float:
    if not re.fullmatch(r"\d{0,9}[.,]?\d{1,17}([eE][+-]?\d{1,2})?", cell):
        raise ValueError("a number, such as 2 or 0.5")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
        raise ValueError("written without a comma, which here could mark thousands or decimals")
    return float(cell.replace(",", "."))


def names(cell: str) -> list[str]:
    if re.fullmatch(r"[0-9]{4}([-– ][0-9]{4})+", cell):
        return re.findall(r"[0-9]{4}", cell)
    cell = "\n".join(map(text, cell.splitlines()))
    separator = next((each for each in _SEPARATORS if re.search(each, cell[:2000])), _SEPARATORS[0])
    return [name for part in re.split(separator, cell) if (name := text(part).strip(",; "))]


def wholes(cell: str) -> list[int]:
    parts = re.split(r"[\s,;|+>/]+", re.sub(r"\.0+\b", "", cell).strip(",; "))
    if not all(re.fullmatch(r"[0-9]{1,9}", part) for part in parts):
        raise ValueError("whole numbers, such as 2, 1, 3")
    return list(map(int, parts))


def hex_label(cell: str) -> dict[str, int]:
    """0304 is column 3, row 4. So is 304, from a spreadsheet that took the label for a number."""
    label = re.sub(r"\.0$|\.00$", "", cell.strip("'=\"#"))
    if re.fullmatch(r"[0-9]{1,4}|[0-9]{6}", label):
        label = label.zfill(4)
        col, row = label[: len(label) // 2], label[len(label) // 2 :]
    elif found := _SHORT_PAIR.fullmatch(label) or _ANY_PAIR.fullmatch(label):
        col, row = found.groups()
    else:
        raise ValueError("a label such as 0304, for column 3 and row 4")
    return {"hex.col": int(col), "hex.row": int(row)}


def one_of(*values: str, also: Mapping[str, str] | None = None) -> Callable[[str], str]:
    known = {key(value): value for value in values} | dict(also or {})

    def read(cell: str) -> str:
        if key(cell) not in known:
            raise ValueError(listing(values, "or"))
        return known[key(cell)]

    return read


COLONIZED = Column("colonized", ("colonized", "colonised", "colony"), flag)
_COLONY_TECH_LEVEL = 4


def _sells_fuel(cell: str) -> dict[str, bool]:
    """Of a starport's class, or a UWP, which starts with it."""
    return {"sellsFuel": True} if re.match(r"(?i)(class )?[A-C](\b|\S{6}-)", cell) else {}


FUEL_PRICE = Column("fuelPriceCredits", ("Fuel price", "Fuel price credits", "Fuel cost"), credits)
FUEL = (
    COLONIZED,
    Column("sellsFuel", ("Sells fuel", "Fuel sold", "Fuel for sale"), flag),
    FUEL_PRICE,
    Column("starport", ("Starport", "Starport class"), _sells_fuel, implies=True),
    Column("uwp", ("UWP", "UPP"), _sells_fuel, implies=True),
)
"""The columns of a `FuelSystem`."""
STATION_SELLS_FUEL = (("sellsFuel", True, "there is a refuelling station"),)


def guess_colonized(tech_level: int) -> list[tuple[str, object, str]]:
    """A `guess_system` for rules in which a `colonized` system sells fuel."""
    if tech_level < _COLONY_TECH_LEVEL:
        return []
    return [("colonized", True, f"a planet is inhabited and of TL{_COLONY_TECH_LEVEL} or more")]
