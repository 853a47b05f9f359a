import os
import re
import shutil
import subprocess

import pytest
import yaml

from leygate.settings import Settings
from leygate.web.app import routes_of
from tests.support import REGISTRY, ROOT

DOCKERFILE = (ROOT / "Dockerfile").read_text(encoding="utf-8")


def run(tool, *arguments):
    if not shutil.which(tool):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not on PATH: see .ci/install-deploy-tools.")
    return subprocess.run([tool, *arguments], cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def rendered():
    documents = []
    for folder in ("k8s/base", "k8s/ingress"):
        done = run("kubectl", "kustomize", folder)
        # A deprecated field shows as a warning.
        assert (done.returncode, done.stderr) == (0, "")
        documents.append(done.stdout)
    return "---\n".join(documents)


@pytest.fixture(scope="module")
def kinds(rendered):
    return {each["kind"]: each for each in yaml.safe_load_all(rendered)}


def test_the_dockerfile_lints():
    done = run("hadolint", "Dockerfile")
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(("slip", "valid"), [("readinessProbe", True), ("readynessProbe", False)])
def test_the_manifests_validate_strictly(rendered, tmp_path, slip, valid):
    (tmp_path / "all.yaml").write_text(rendered.replace("readinessProbe", slip))
    done = run("kubernetes-validate", "--strict", tmp_path / "all.yaml")
    assert (done.returncode == 0) == valid, done.stdout
    assert done.stdout.count("passed for resource") == 4 + valid


def test_every_selector_finds_the_pods(kinds):
    deployment = kinds["Deployment"]
    template = deployment["spec"]["template"]
    selectors = [
        deployment["spec"]["selector"]["matchLabels"],
        kinds["Service"]["spec"]["selector"],
        kinds["PodDisruptionBudget"]["spec"]["selector"]["matchLabels"],
        template["spec"]["topologySpreadConstraints"][0]["labelSelector"]["matchLabels"],
    ]
    assert all(selector and selector.items() <= template["metadata"]["labels"].items() for selector in selectors)
    assert kinds["HorizontalPodAutoscaler"]["spec"]["scaleTargetRef"]["name"] == deployment["metadata"]["name"]


def test_the_autoscaler_alone_sets_the_number_of_pods(kinds):
    assert "replicas" not in kinds["Deployment"]["spec"]
    assert kinds["HorizontalPodAutoscaler"]["spec"]["minReplicas"] == 2


def test_http_is_sent_to_the_public_port_of_https(kinds):
    assert kinds["Ingress"]["metadata"]["annotations"]["haproxy.org/ssl-redirect-port"] == "443"


def test_every_port_and_path_leads_to_the_server(kinds, http):
    (container,) = kinds["Deployment"]["spec"]["template"]["spec"]["containers"]
    (port,), (service_port,) = container["ports"], kinds["Service"]["spec"]["ports"]
    settings = {each["name"].removeprefix("LEYGATE_").lower(): each["value"] for each in container["env"]}
    assert Settings(**settings).port == port["containerPort"] == int(re.search(r"EXPOSE (\d+)", DOCKERFILE)[1])
    assert service_port["targetPort"] == port["name"]
    for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
        assert container[probe]["httpGet"]["port"] == port["name"]
        assert http.get(container[probe]["httpGet"]["path"]).status_code == 200
    ingress = kinds["Ingress"]["spec"]
    (rule,) = ingress["rules"]
    assert [rule["host"]] == ingress["tls"][0]["hosts"]
    for path in rule["http"]["paths"]:
        assert path["backend"]["service"] == {
            "name": kinds["Service"]["metadata"]["name"],
            "port": {"name": service_port["name"]},
        }
        assert path["pathType"] == "Prefix" or http.get(path["path"]).status_code == 200


def test_the_ingress_lets_in_every_route_but_those_for_the_cluster():
    ingress = yaml.safe_load((ROOT / "k8s/ingress/ingress.yaml").read_text(encoding="utf-8"))
    listed = ingress["spec"]["rules"][0]["http"]["paths"]
    exact = [each["path"] for each in listed if each["pathType"] == "Exact"]
    prefixes = tuple(each["path"].rstrip("/") + "/" for each in listed if each["pathType"] == "Prefix")
    # A mount's format ends in `/{path}`, which no exact entry covers.
    served = [route.path_format for route in routes_of(REGISTRY, Settings())]
    kept_out = {path for path in served if path not in exact and not f"{path}/".startswith(prefixes)}
    assert kept_out == {"/metrics", "/readyz"}


def test_the_pods_meet_the_restricted_profile(kinds):
    pod = kinds["Deployment"]["spec"]["template"]["spec"]
    user = int(re.search(r"USER (\d+)", DOCKERFILE)[1])
    wanted = {"runAsNonRoot": True, "runAsUser": user, "seccompProfile": {"type": "RuntimeDefault"}}
    assert wanted.items() <= pod["securityContext"].items()
    assert pod["containers"][0]["securityContext"] == {
        "allowPrivilegeEscalation": False,
        "readOnlyRootFilesystem": True,
        "capabilities": {"drop": ["ALL"]},
    }
    assert all(set(volume) == {"name", "emptyDir"} for volume in pod["volumes"])
    assert pod["enableServiceLinks"] is False
