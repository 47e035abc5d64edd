"""The files that cannot be run in a test are at least put before their own programs' checkers."""

import json
import shutil
import subprocess

from tests.support.programs import CHAGUAN, ROOT, missing, require


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "chaguan@8001.service"
    unit.write_text(
        (ROOT / "deploy/chaguan@.service").read_text().replace("/opt/chaguan/bin/chaguan", CHAGUAN)
    )
    command = [require("systemd-analyze", install="systemd"), "verify", unit]
    verdict = subprocess.run(command, capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stderr
    assert "chaguan" not in verdict.stderr


def find_compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            version = subprocess.run([*command, "version", "--short"], capture_output=True, text=True)
            if version.returncode == 0 and not version.stdout.startswith("1."):
                return command
    return missing("Docker Compose 2 or later")


def test_compose_puts_the_workers_where_nginx_looks_for_them(tmp_path):
    compose = find_compose()
    shutil.copy(ROOT / "deploy/compose.yaml", tmp_path)
    secrets = "CHAGUAN_SECRET_KEY=key\nPOSTGRES_PASSWORD=password\n"
    (tmp_path / ".env").write_text((ROOT / "deploy/chaguan.env").read_text() + secrets)
    described = subprocess.check_output([*compose, "config", "--format", "json"], cwd=tmp_path)
    services = json.loads(described)["services"]
    for worker in (services["worker1"], services["worker2"]):
        [port] = worker["ports"]
        assert f"server {port['host_ip']}:{port['published']} " in (ROOT / "deploy/nginx.conf").read_text()
        assert worker["environment"]["DATABASE_URL"] == "postgres://chaguan:password@postgres/chaguan"
        assert worker["environment"]["CHAGUAN_HTTPS"] == "on"
