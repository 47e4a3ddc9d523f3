import pytest
from pydantic import ValidationError

from yukon_shared import Unreadable
from yukon_shared.errors import explain
from yukon_shared.protocol.fields import clean_name
from yukon_shared.protocol.requests import REQUEST

FAMILY = "👩\u200d👩\u200d👧\u200d👦"


@pytest.mark.parametrize(
    "name", ["Ada", "李小龍", "نرگس", "अनुष्का", "x" * 24, FAMILY * 20, "❤️", "<b>"]
)
def test_a_name_in_any_script_is_kept(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ada \t\n L ", "Ada L"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAda\u2066\u200f", "Ada"),
        ("A\x1b[31m\x00da", "A[31mda"),
    ],
)
def test_a_name_is_normalised(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    "typed", ["", " ", "\u200b\u200d", "\u3164", "x" * 25, "a" + "\u0316" * 30]
)
def test_an_invisible_or_oversized_name_is_refused(typed):
    with pytest.raises(Unreadable):
        clean_name(typed)


@pytest.mark.parametrize(
    "frame", ['{"type":"join","protocol":1,"name":"A","key":"SECRET!"}', '{"type":"SECRET"}']
)
def test_an_error_never_quotes_what_was_sent(frame):
    with pytest.raises(ValidationError) as error:
        REQUEST.validate_json(frame)
    assert "SECRET" not in explain(error.value)
