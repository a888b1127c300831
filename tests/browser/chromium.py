"""The Chromium on PATH, kept off the network."""

import shutil

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = {**PHONE, "viewport": {"width": 640, "height": 360}}

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# Or each new visitor also starts renderers for an address bar and a spare tab.
_LEAN = [
    "--disable-gpu",
    "--disable-features=InitialWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup",
]


def find_chromium(*, whole=False):
    """The headless shell has no browser around the page, and so needs half the processor time."""
    names = ["chromium-headless-shell"] * (not whole) + [
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *, whole=False):
    arguments = _QUIET if whole else _QUIET + _LEAN
    return playwright.chromium.launch(executable_path=find_chromium(whole=whole), args=arguments)
