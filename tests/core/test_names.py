import pytest

from kartentisch.core.names import valid_name
from kartentisch.core.refusal import Refusal
from tests.drivers.evenings import AWKWARD_NAMES, refused


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "🎲", "👨‍👩‍👧", "Hannelore-Sophie", "太" * 8])
def test_accepted_as_typed(name):
    assert valid_name(f" {name} ", ["Anna"]) == name


def test_decomposed_letters_are_composed():
    assert valid_name("Ju\u0308rgen") == "Jürgen"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("x" * 17, "name_too_wide"),
        ("太" * 9, "name_too_wide"),
        ("x" + "\u0301" * 100, "name_too_wide"),
        ("Jo\x1b[31m", "name_unprintable"),
        ("Jo\tBen", "name_unprintable"),
        ("Jo\u202e", "name_unprintable"),
        ("\u200d", "name_unprintable"),
        ("  ", "name_empty"),
        ("bank", "name_reserved"),
        (" B A N K", "name_reserved"),
        ("JU\u0308R GEN", "name_taken"),
    ],
)
def test_refused(name, reason):
    with refused(reason):
        valid_name(name, ["Jürgen"])


@pytest.mark.parametrize("name", ["\u2800", "\u3164\u3164", "O’Neil", "IŞIL", "Ba\u2800nk"])
def test_blank_names_and_other_spellings_of_a_taken_one(name):
    with pytest.raises(Refusal):
        valid_name(name, ["O'Neil", "Işıl"])
