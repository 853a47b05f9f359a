import json
import os
import subprocess
import sys
import zipfile

from tests.support import ROOT


def test_the_wheel_has_every_file_and_works_outside_the_checkout(tmp_path):
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--wheel-dir", tmp_path, ROOT], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    source = ROOT / "service"
    files = [path for path in source.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    assert [path for path in files if not (tmp_path / path.relative_to(source)).exists()] == []
    program = (
        "import json, leygate.web.server as s; s.worker_app(); "
        "print(json.dumps([s.__file__, list(s.Registry.installed().rulesets)]))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, check=True
    )
    module, rulesets = json.loads(done.stdout)
    assert module.startswith(str(tmp_path))
    assert rulesets == ["aether", "jumpSpace", "spikeDrill", "voidGate"]
