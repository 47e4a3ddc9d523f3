import hashlib

import pytest

from yukon_shared import Position, Unreadable
from yukon_shared.deals import deal_name, layout

SEED = "0123456789abcdef0123456789abcdef"


@pytest.mark.parametrize(
    ("deal", "fingerprint"),
    [
        ("1", "bbdedd5a8c21"),
        ("31999", "e6fb33224231"),
        ("32000", "7171ff0892ec"),
        ("99999999999999999999", "d52a10e1dbee"),
        (SEED, "680147ed7ad3"),
    ],
)
def test_a_name_gives_the_same_layout_for_ever(deal, fingerprint):
    text = "/".join(" ".join(column) for column in layout(deal))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == fingerprint


def test_the_shape_of_a_deal():
    columns = Position.deal("alaska", SEED).view().columns
    assert [len(column) for column in columns] == [1, 6, 7, 8, 9, 10, 11]
    assert [column.count("??") for column in columns] == [0, 1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("007", "7"), (" #12 345 ", "12345"), (SEED.upper(), SEED), ("0" * 31 + "1", "0" * 31 + "1")],
)
def test_a_name_has_one_spelling(typed, name):
    assert deal_name(typed) == name


@pytest.mark.parametrize("typed", ["", "0", "-1", "1.5", "9" * 21, SEED[1:], "٣", "1\x00"])
def test_other_text_names_no_deal(typed):
    with pytest.raises(Unreadable):
        deal_name(typed)
