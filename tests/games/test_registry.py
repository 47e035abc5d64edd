import sys
from importlib.metadata import entry_points

import pytest
from django.core import checks

from games import registry
from tests.support.plugins import BUILT_IN, add_plugin, example_with

OURS = {slug: registry.installed()[slug] for slug in BUILT_IN}
GAMES_TEMPLATES = registry.resource_folders("templates")
WITH_ITS_OWN_FOLDER = "folders = (*Shidianban.folders, Path(__file__).parent)"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Adds a plug-in with these files beside it, and returns the registry as a new process would find it."""

    def without_other_plugins(group):
        found = entry_points(group=group)
        return [each for each in found if each.name in BUILT_IN or each.dist.locate_file("") == tmp_path]

    monkeypatch.setattr(registry, "entry_points", without_other_plugins)

    def add(source, files=None, name="extra"):
        add_plugin(tmp_path, name, source)
        for path, text in (files or {}).items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        registry.load.cache_clear()
        return registry.load()

    yield add
    registry.load.cache_clear()
    for module in tmp_path.glob("*.py"):
        sys.modules.pop(module.stem, None)


def test_our_games_are_registered_in_order_and_pass_the_system_checks():
    assert [slug for slug in registry.installed() if slug in BUILT_IN] == BUILT_IN
    assert checks.run_checks(tags=["games"]) == []


def test_a_plugin_is_found_by_its_entry_point(install):
    found = install(example_with("position = 0"))
    assert (next(iter(found.games)), found.problems) == ("shidianban", ())


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("def broken(:", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("", "has no attribute 'GAME'"),
        ("from shidianban import Shidianban as GAME", "not an instance of games.contract.Game"),
        ("from games.contract import Game\nGAME = Game()", "abstract"),
        (example_with("advisor = None"), "`advisor` is missing"),
        (example_with("position = 'last'"), "`position` is missing, or is no int"),
        (example_with("slug = '../up'"), "the slug '../up' does not match"),
        (example_with("slug = 'other'"), "static/other/table.js; none of its `folders` has templates/other"),
        (example_with("default_seats = 9"), "include `default_seats`"),
        (example_with("turn_seconds = 0"), "`turn_seconds` must be positive"),
        (example_with("cover = ('10H',)"), "`cover` must be cards"),
        (example_with("option_labels = {}"), "the option `five_small` needs"),
        (example_with("from shidianban.state import Draw as action_type"), "with Escape among them"),
        (example_with("folders = tuple(map(str, Shidianban.folders))"), "`folders` must be Paths"),
        (example_with("def deal(self, *args): return None"), "dealing a hand raises AttributeError"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_broken_plugin_is_left_out_and_reported(install, source, cause):
    assert install(source).games == OURS
    (warning,) = checks.run_checks(tags=["games"])
    assert (warning.id, warning.is_serious()) == ("games.W001", False)
    assert "extra = extra:GAME" in warning.msg
    assert cause in warning.msg


def test_a_plugin_with_an_unreadable_catalogue_is_left_out(install):
    found = install(example_with(WITH_ITS_OWN_FOLDER), {"locale/zh_Hans/LC_MESSAGES/django.mo": "text"})
    assert found.games == OURS
    assert "django.mo is not a compiled catalogue" in found.problems[0]


def test_a_plugin_cannot_take_the_slug_of_one_of_ours(install):
    source = "import copy, games.bazhang\nGAME = copy.copy(games.bazhang.GAME)"
    found = install(source, name="a_first")
    assert found.games["bazhang"] is OURS["bazhang"]
    assert "another game has the slug 'bazhang'" in found.problems[0]


def test_of_two_plugins_with_one_slug_the_same_one_wins_in_every_process(install):
    install(example_with("position = 7"), name="second")
    found = install(example_with("position = 8"), name="first")
    assert found.games["shidianban"].position == 8
    assert "second:GAME" in found.problems[0]


@pytest.mark.parametrize(
    ("path", "text", "code"),
    [
        ("static/chaguan/site.css", "", "games.W002"),
        ("templates/base.html", "", "games.W002"),
        ("templates/admin/login.html", "", "games.W002"),
        ("templates/shidianban/rules.html", "{% no_such_tag %}", "games.W003"),
    ],
)
def test_a_clashing_file_or_a_broken_rule_page_is_reported(install, settings, path, text, code):
    install(example_with("folders = (Path(__file__).parent, *Shidianban.folders)"), {path: text})
    engine = settings.TEMPLATES[0]
    the_sites = [folder for folder in engine["DIRS"] if folder not in GAMES_TEMPLATES]
    settings.TEMPLATES = [engine | {"DIRS": the_sites + registry.resource_folders("templates")}]
    assert code in [warning.id for warning in checks.run_checks(tags=["games"])]
