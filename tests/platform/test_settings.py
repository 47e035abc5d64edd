import re
import subprocess
import sys

import pytest

from tests.support.programs import ROOT


def test_behind_tls_the_deployment_check_is_clean(new_site):
    site = new_site(migrated=False, CHAGUAN_HTTPS="on", CHAGUAN_ALLOWED_HOSTS="cards.example.com")
    check = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert check.stdout == "System check identified no issues (0 silenced).\n", check.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CHAGUAN_RATE_LIMITS", "onn"),
        ("CHAGUAN_BOT_DELAY", "soon"),
        ("CHAGUAN_HTTP_THREADS", "1"),
        ("CHAGUAN_SIGN_UP_GRANT", "-5"),
        ("CHAGUAN_TIME_ZONE", "Wenzhou"),
        ("CHAGUAN_LOG_LEVEL", "loud"),
        ("CHAGUAN_TRUSTED_PROXIES", "nginx"),
        ("CHAGUAN_DATA_DIR", f"{__file__}/inside-a-file"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://127.0.0.1/0?decode_responses=true"),
        ("DATABASE_URL", "mysql://127.0.0.1/chaguan"),
    ],
)
def test_a_bad_variable_is_refused_by_name(new_site, name, value):
    env = new_site(migrated=False).env | {name: value}
    loading = subprocess.run(
        [sys.executable, "-c", "import chaguan.settings"], env=env, capture_output=True, text=True
    )
    assert re.search(f"ImproperlyConfigured: .*{name}", loading.stderr)


def test_every_variable_is_in_the_manual():
    source = "".join(path.read_text() for path in (ROOT / "platform/chaguan/settings").glob("*.py"))
    manual = (ROOT / "docs/running.md").read_text()
    assert set(re.findall(r"CHAGUAN_[A-Z_]+", source)) == set(re.findall(r"CHAGUAN_[A-Z_]+", manual))
