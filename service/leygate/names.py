"""Names as people type them."""

import difflib
import heapq
import re
import unicodedata
from collections.abc import Iterable

_APOSTROPHES = str.maketrans(dict.fromkeys("‘’‛ʼʻ`´′", "'"))


def fold(name: str) -> str:
    """The same text for names that differ only in case, spacing or the kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold().split())


def slug(name: str) -> str:
    letters = "".join(each for each in unicodedata.normalize("NFKD", fold(name)) if not "\u0300" <= each <= "\u036f")
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", letters).replace("'", ""))
    return "-".join(words)[:80].strip("-") or "unnamed"


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that a slip of the keys most likely meant."""
    wanted = fold(typed[:100])
    pairs = [wanted[start : start + 2] for start in range(min(len(wanted), 12))]

    def likeness(name: str) -> tuple[int, int]:
        return sum(map(name.casefold().__contains__, pairs)), -abs(len(name) - len(wanted))

    # difflib is too slow for a whole large map.
    shortlist = {fold(name): name for name in heapq.nlargest(30, known, key=likeness)}
    matches = difflib.get_close_matches(wanted, shortlist, n=1, cutoff=cutoff)
    return shortlist[matches[0]] if matches else None


def suggestion(typed: str, known: Iterable[str], otherwise: str) -> str:
    match = nearest(typed, known)
    return f'Did you mean "{match}"?' if match else otherwise
