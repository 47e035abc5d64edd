import json
import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.programs import CHAGUAN


def arena(*arguments):
    call_command("arena", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


def test_the_installed_command_prints_intervals_and_nothing_else():
    command = [CHAGUAN, "arena", "bazhang", "plain", "plain", "--deals", "5"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.startswith("bazhang, 4 seats: plain against plain on 5 deals\n")
    assert "+0.000 ± 0.000 points a hand" in done.stdout
    assert done.stderr == ""


def test_the_json_report_names_its_terms_and_repeats():
    arguments = "shisanshui", "--deals=5", "--seats=2", '--options={"jokers": false}', "--json"
    report, again = (json.loads(arena(*arguments)) for _ in range(2))
    assert (report["seats"], report["options"], report["deals"]) == (2, {"jokers": False}, 5)
    assert report["standings"] == again["standings"]
    assert report["standings"]["overall"]["points"]["margin"] > 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["chess"], "Choose from: sankouyi, bazhang, shisanshui"),
        (["bazhang", "clever"], "Choose from: plain, sound, strong"),
        (["bazhang", "--pairing=odd"], "Choose from: each-seat"),
        (["bazhang", "--seats=7"], "one of: 2, 3, 4, 5, 6"),
        (["bazhang", "--deals=1"], "at least 2 deals"),
        (["bazhang", f"--deals={10**30}"], "at most"),
        (["bazhang", "--seed=\udc80"], "printable"),
        (["shisanshui", "--options={"], "cannot be read"),
        (["shisanshui", '--options={"jokers": 3}'], "Expected `bool`"),
        (["shisanshui", '--options={"joker": false}'], "There is no option 'joker'"),
    ],
)
def test_bad_arguments_are_explained(arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        arena(*arguments)
