"""The manual's examples run, and what it points to exists."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1]


def run(program, code, *needs):
    for tool in (program, *needs):
        if not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")
    done = subprocess.run([program, "-c", code], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_shell_deals_as_the_engine_does():
    assert run("bash", example("rules.md", "sh"), "sha256sum").split() == ["TH", "8D", "TD", "AS"]


def test_the_api_s_examples_run(site):
    with site.web() as web:

        def here(language):
            return example("api.md", language).replace(":8000", f":{web.port}")

        resign = """; post "games/$game/moves/" '{"seq": 2, "move": "resign"}' -H "$auth" >&2"""
        frame = json.loads(run("bash", here("sh").rstrip() + resign, "curl"))
        shown = json.loads(here("json"))
        assert frame == {**shown, "game": frame["game"], "ms": frame["ms"]}
        assert run(sys.executable, here("python")).splitlines() == ["1 TH-tail 0", "2 resign 0"]


def test_the_api_page_lists_exactly_the_endpoints(client, db):
    schema = client.get("/api/schema/").json()
    served = {
        f"{method.upper()} "
        + re.sub(r"{\w*id}", "ID", path.removeprefix("/api/")).format(username="NAME")
        for path, operations in schema["paths"].items()
        for method in operations
    }
    page = (ROOT / "docs" / "api.md").read_text()
    assert set(re.findall(r"`((?:GET|POST|PATCH|DELETE) \S+)`", page)) == served


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_tests_exist(page):
    text = page.read_text()
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", text)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    for file, name in re.findall(r"`(tests/[\w/]+\.py)(?:::(\w+))?`", text):
        assert f"def {name or 'test_'}" in (ROOT / file).read_text() or not name, (file, name)
