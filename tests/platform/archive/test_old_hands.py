"""The hands that release 0.1.0 stored get their matches."""

import gzip
import json

from tests.upgrades.make import HERE, KEY, NAMES

OLD = HERE / "0.1.0"


def test_a_private_tables_old_hands_form_a_match(new_site):
    site = new_site(migrated=False, **KEY)
    (site.folder / "old.sqlite3").write_bytes(gzip.decompress((OLD / "site.sqlite3.gz").read_bytes()))
    assert site.run("restore", "old.sqlite3").returncode == 0
    server, host = site.serve(), site.sign_in(NAMES[0])
    (old,) = (
        hand for hand in map(json.loads, (OLD / "hands.jsonl").read_bytes().splitlines()) if not hand["room"]
    )

    (listed,) = server.api(host, "matches/")["results"]

    match = server.api(host, f"matches/{listed['id']}/")
    assert [(hand["id"], hand["points"]) for hand in match["hands"]] == [(old["id"], old["result"]["points"])]
    assert (match["closed"], match["started_at"], match["options"]) == (True, old["dealt_at"], old["options"])
    assert listed["totals"] == match["totals"]
    assert [hand["match"] for hand in server.api(host, "hands/")["results"] if hand["match"]] == [match["id"]]
    assert server.http.get(match["url"], headers=host.cookie).is_success
