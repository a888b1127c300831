import pytest

from manx.deal import clean_seed, commitment, shuffle
from manx.errors import InvalidInput
from manx.notation import parse_move


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("9c-3", "9C-3"),
        (" 9 C - 3\r\n", "9C-3"),
        ("10h-TAIL", "TH-tail"),
        ("10♥\ufe0f – 2", "TH-2"),
        ("a♠-1", "AS-1"),
        ("Deal ", "deal"),
        ("UNDO", "undo"),
    ],
)
def test_moves_are_read_as_people_type_them(typed, written):
    assert str(parse_move(typed)) == written


@pytest.mark.parametrize("typed", ["", "9C", "9C-0", "9C-5", "1C-2", "9X-1", "9C-10", "9C-3-1"])
def test_other_text_is_no_move(typed):
    with pytest.raises(InvalidInput, match="is not a move"):
        parse_move(typed)


def test_a_seed_is_trimmed_and_composed():
    assert shuffle(" cafe\u0301\n") == shuffle("café") != shuffle("Café")
    assert commitment(" cafe\u0301\n") == commitment("café")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("  ", "not 0"), ("x" * 65, "not 65"), ("a\0b", "control"), ("a\ud800", "control")],
    ids=["blank", "long", "nul", "surrogate"],
)
def test_a_bad_seed_names_the_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        clean_seed(text)
