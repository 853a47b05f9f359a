import pytest

from leygate.rulesets.aether.maps import AetherSystem
from leygate.rulesets.spike_drill.schema import SpikeDrillSystem


@pytest.mark.parametrize("model", [AetherSystem, SpikeDrillSystem])
@pytest.mark.parametrize(
    ("fields", "sells"),
    [
        ({}, False),
        ({"colonized": True}, True),
        ({"colonized": True, "sellsFuel": False}, False),
        ({"sellsFuel": True}, True),
    ],
)
def test_a_colony_sells_fuel_unless_the_map_says_otherwise(model, fields, sells):
    assert model.model_validate({"id": "a", **fields}).fuel_for_sale is sells
