"""The limits hold for a request's files together."""

from itertools import count

import pytest

from leygate.budget import Budget
from leygate.maps.importing import limits
from leygate.refusals import Refusal
from tests.importing.files import error_of, outline
from tests.importing.test_workbooks import xlsx
from tests.support import REGISTRY

SHEET = "Name,Hex\nAsh,0101\nBirch,0102"


@pytest.mark.parametrize(
    ("unit", "cap", "file"),
    [
        ("characters", 40, SHEET),
        ("entries", 20, SHEET),
        ("entries", 3, {"systems": [{"id": "a"}]}),
        ("entries", 40, "Name,Regions\nAsh," + ";".join(f"R{number}" for number in range(20))),
        ("cells", 150, xlsx({"Stars": [["Name"], ["Ash"]]}, lambda book: book["Stars"].cell(100, 1, "Birch"))),
    ],
    ids=range(5),
)
def test_two_files_share_each_cap(monkeypatch, unit, cap, file):
    monkeypatch.setitem(limits.CAPS, unit, cap)
    assert outline(file if isinstance(file, str | bytes) else {"systems": [{"id": "a", "name": "A"}]})
    assert f"past the limit of {cap} {unit}" in error_of(file, file)


def test_an_import_ends_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", count().__next__)
    assert "past the limit of time" in error_of(SHEET)


def test_a_workbook_gets_only_the_time_that_is_left(monkeypatch):
    monkeypatch.setattr(limits.Limits, "seconds_left", lambda self: 0.001)
    assert "past the limit of time" in error_of(xlsx({"Stars": [["Name"], ["Ash"]]}))


def test_no_import_is_a_small_job():
    offer, budget = REGISTRY.offer("importMap", "aether"), Budget()
    budget.document_steps //= 50
    with pytest.raises(Refusal):
        offer.call(offer.request.model_validate({"files": [{"name": "a", "text": SHEET}]}), budget)
    assert budget.spent
