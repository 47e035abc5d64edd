"""Set-ups that cannot work are refused at start. test_workers.py has those of several processes."""

import pytest

from tests.support.processes import free_port


def refusal(site, **variables):
    attempt = site.run("serve", "--port", 0, **variables)
    assert attempt.returncode == 1
    assert attempt.stderr.startswith("chaguan: "), attempt.stderr
    return attempt.stderr


def test_a_second_process_without_redis_is_refused(server):
    assert "need Redis" in refusal(server.site)


@pytest.mark.parametrize(
    ("variable", "url"),
    [
        ("REDIS_URL", "redis://:hush@127.0.0.1:{}"),
        ("REDIS_URL", "redis://:hush@127.0.0.1:{}?no_such_option=1"),
        ("DATABASE_URL", "postgres://me:hush@127.0.0.1:{}/x"),
    ],
)
def test_a_store_that_does_not_answer_is_named_without_its_password(new_site, variable, url):
    reason = refusal(new_site(CHAGUAN_STORE_WAIT_SECONDS=0), **{variable: url.format(free_port())})
    assert variable in reason
    assert "hush" not in reason
