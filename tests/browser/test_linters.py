"""The linters refuse what the oldest supported browsers lack."""

import json
import subprocess

import pytest

from tests.support.processes import ROOT

pytestmark = pytest.mark.slow

# In each, the first line is old enough, and every later one is too new.
SAMPLES = {
    "static/sample.css": [
        "@media (width < 30rem) { a { height: 100dvh; color: var(--ink); } }",
        ":root { --card: light-dark(#fff, #000); }",
        "a { color: color-mix(in srgb, red, blue); }",
        "a:has(b) { top: 0; }",
        "a { & b { top: 0; } }",
        "a { field-sizing: content; }",
    ],
    "static/sample.js": [
        "document.querySelector('dialog').showModal(JSON.parse('[]').toSorted());",
        "menu.showPopover();",
        "button.ariaLabel = 'Close';",
        "element('b', { ariaHidden: 'true' });",
        "if (navigator.userActivation.isActive) play();",
        "AbortSignal.any([]);",
        "new CloseWatcher();",
    ],
    "templates/sample.html": [
        "<dialog inert{% if open %} open{% endif %}></dialog>",
        "<nav popover></nav>",
        '<dialog closedby="any"></dialog>',
        "<search></search>",
    ],
}


def refused_lines(name, text):
    linter, output = ("stylelint", "stderr") if name.endswith(".css") else ("eslint", "stdout")
    program = ROOT / "node_modules" / ".bin" / linter
    if not program.exists():
        pytest.skip(f"{linter} is not installed: run `npm ci`")
    command = [program, "--stdin", "--stdin-filename", f"web/{name}", "-f", "json"]
    done = subprocess.run(command, input=text, cwd=ROOT, capture_output=True, text=True)
    (report,) = json.loads(getattr(done, output))
    return {problem["line"] for problem in report.get("messages") or report["warnings"]}


@pytest.mark.parametrize("name", SAMPLES)
def test_what_is_too_new_is_refused(name):
    lines = SAMPLES[name]
    assert refused_lines(name, "\n".join(lines)) == set(range(2, len(lines) + 1))
