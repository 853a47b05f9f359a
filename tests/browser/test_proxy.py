"""The service behind a real nginx, with TLS and a path prefix, set up as the deployment page says."""

import io
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from zipfile import ZipFile

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.desk import AETHER, Desk, skip_unless_in_ci
from tests.support import ROOT

# One process of this user's, which writes only to its own folder.
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {
        listen 127.0.0.1:PORT ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        LOCATIONS
    }
}
"""
CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -keyout key.pem -out cert.pem "
    "-subj /CN=leygate -addext subjectAltName=IP:127.0.0.1"
)


def program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if path is None:
        skip_unless_in_ci(f"The test behind a proxy needs {name} on PATH.")
    return path


def wait_for(port, nginx):
    for _ in range(1200):
        assert nginx.poll() is None, "nginx stopped."
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    pytest.fail("nginx did not start.")


@pytest.fixture
def proxy(server, tmp_path):
    """A client whose base is the public address, and which trusts the proxy's certificate alone."""
    subprocess.run([program("openssl"), *CERTIFICATE.split()], cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    docs = (ROOT / "docs/deployment.md").read_text(encoding="utf-8")
    locations = re.search(r"```nginx\n(.*?)```", docs, re.DOTALL)[1].replace("http://127.0.0.1:8000", server.url)
    (tmp_path / "nginx.conf").write_text(CONFIG.replace("PORT", str(port)).replace("LOCATIONS", locations))
    trust = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    address = f"https://127.0.0.1:{port}/leygate/"
    with (
        subprocess.Popen([program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx,
        httpx.Client(base_url=address, verify=trust, trust_env=False, timeout=60) as client,
    ):
        try:
            wait_for(port, nginx)
            yield client
        finally:
            nginx.terminate()


def test_the_page_the_players_screen_and_the_module_work_behind_nginx(proxy, browser):
    address = str(proxy.base_url)
    with browser.new_context(ignore_https_errors=True) as context:
        replies = []
        context.on("response", lambda reply: replies.append((reply.url, reply.status)))
        desk = Desk(context.new_page())
        desk.page.goto(address.rstrip("/"))
        desk.load(AETHER)
        screen = desk.players_screen()
        expect(screen.locator(".star")).to_have_count(4)
        desk.click("anvil", "bellows")
        desk.roll_at_the_table()
        desk.throw("Roll 2d6", 6, 6)
        expect(screen.locator(".log")).to_contain_text("Arrives at Bellows")
    # The first is nginx's redirect to the closing slash.
    assert [(url, status) for url, status in replies[1:] if status >= 400 or not url.startswith(address)] == []

    manifest = proxy.get("foundry/module.json").json()
    assert manifest["download"] == f"{address}foundry/leygate.zip"
    assert json.loads(ZipFile(io.BytesIO(proxy.get(manifest["download"]).content)).read("module.json")) == manifest

    # nginx's own limit on a body is a quarter of ours.
    large = json.dumps({"ruleset": "aether", "legs": []}).ljust(3_000_000)
    assert proxy.post("v1/planRoute", content=large).status_code == 200
    assert proxy.get("metrics").status_code == 404
