from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_modules_import_each_other_in_a_circle():
    """Imports for types, and those inside functions, count."""
    graph = grimp.build_graph("leygate", exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "leygate.rulesets.aether.lock" in imports["leygate.api"], "It is imported for a type."
    assert "leygate.engine.journeys.walkers" in set().union(*imports.values()), "It is imported inside a function."
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))
