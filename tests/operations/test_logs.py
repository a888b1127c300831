import json
import logging
import sys

import pytest

from operations.logs import JSONFormatter, TextFormatter

DRAWN = "5eed" * 16


def failure(text):
    try:
        raise ValueError(text)
    except ValueError:
        fields = {"msg": "Failed: %s", "args": (text,), "exc_info": sys.exc_info()}
    return logging.makeLogRecord({**fields, "note": text, "request": [text], "levelname": "ERROR"})


@pytest.mark.parametrize("formatter", [JSONFormatter(), TextFormatter()])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"seed {DRAWN} is taken", DRAWN),
        ("Authorization: Bearer hunter2", "hunter2"),
        ("GET /?token=hunter2&page=2", "hunter2"),
        ("redis://:hun@ter2@redis:6379/0", "ter2"),
        ("postgresql://manx:hunter2@db/manx", "hunter2"),
        ("null value\nDETAIL:  Failing row contains (x, 9C TH).", "9C TH"),
        ("syntax error\nLINE 1: INSERT ... ('9C TH')", "9C TH"),
        ("hash argon2$argon2id$v=19$c2FsdA$aGFzaA", "aGFzaA"),
    ],
)
def test_secrets_are_hidden(formatter, text, secret):
    line = formatter.format(failure(text))
    assert secret not in line
    assert text[:4] in line


def test_a_record_is_one_line_of_json():
    line = JSONFormatter().format(failure('game "x7Qp"\nfell over at http://127.0.0.1:8000/'))
    record = json.loads(line)
    assert "\n" not in line
    assert record["message"] == 'Failed: game "x7Qp"\nfell over at http://127.0.0.1:8000/'
    assert record["level"] == "ERROR"
    assert record["time"].endswith("+00:00")
    assert record["exc_info"].startswith("Traceback")
