"""Start-up is kept short by the work that it leaves out."""

import dataclasses
import subprocess
import sys

import pytest

from leygate import plugin as lg
from leygate.refusals import PluginError
from leygate.registry import Registry
from leygate.settings import Settings
from leygate.web.app import create_app
from tests.fixtures import skip_drive_0_2_0 as skip_drive

QUOTE = "from leygate.cli import main; main(['quote', '--drive', '1', '--time', '1', '--unit', 'weeks'])"


@pytest.mark.parametrize(
    ("source", "unused"),
    [("import leygate", {"leygate.offers"}), (QUOTE, {"numpy", "pydantic_settings", "starlette", "yaml"})],
)
def test_what_is_not_needed_is_not_loaded(source, unused):
    command = [sys.executable, "-c", f"{source}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert unused & set(loaded) == set()


def test_a_plugins_fields_are_described_though_no_source_is_sought_for_a_generic_model():
    class Leg(lg.Leg[lg.Place]):
        tacks: int = 0
        """Changes of course."""

    fields = Leg.model_json_schema()["properties"]
    assert fields["tacks"]["description"] == "Changes of course."
    assert fields["credits"]["description"] == "The price of a `repair`."
    assert not lg.Leg[lg.Place].model_config["use_attribute_docstrings"]


def test_a_model_that_cannot_be_built_stops_a_server_and_its_own_calls():
    class Opaque: ...

    class Peek(lg.Request[skip_drive.HouseRules]):
        through: Opaque

    operation = lg.Operation("peek", "Look.", Peek, lg.Result[skip_drive.HouseRules], print)
    registry = Registry([dataclasses.replace(skip_drive.RULESET, operations=[operation])])
    with pytest.raises(PluginError, match='"skipDrive" for peek'):
        create_app(registry, Settings())
    with pytest.raises(PluginError, match='"skipDrive" for peek'):
        registry.call("peek", {"ruleset": "skipDrive"})
