import pytest

from games.words.names import clean_name, computer_name
from games.words.notices import Refused


@pytest.mark.parametrize(
    "name",
    ["Åse Ærø", "O'Brien", "<b>", "Bo 👨‍👩‍👧‍👦", "❤️", "👍🏽", "🇩🇰", "🩷", "1️⃣", "محمد", "🐻" * 16],
)
def test_a_name_is_kept_as_typed(name):
    assert clean_name(name) == name


def test_spaces_and_composed_letters_are_tidied():
    assert clean_name(" A\u030ase\u00a0 Bo ") == "Åse Bo"


@pytest.mark.parametrize(
    "unseen",
    [
        "\u200b",
        "\u200d",
        "\u202e",
        "\u2066",
        "\u3164",
        "\u2800",
        "\0",
        "\n",
        "\ufe0f",
        "\u00ad",
        "\u0301" * 9,
    ],
)
def test_invisible_and_direction_changing_characters_are_refused(unseen):
    for name in (unseen, f"Em{unseen}ma"):
        with pytest.raises(Refused, match="usynlige"):
            clean_name(name)


@pytest.mark.parametrize("name", ["EMMA", "\uff25mma", "du", "", "x" * 17, "👨‍👩‍👧‍👦" * 10])
def test_doubled_confusing_blank_and_long_names_are_refused(name):
    with pytest.raises(Refused):
        clean_name(name, ["Emma"])


def test_a_computer_never_takes_a_persons_name():
    assert computer_name(3, ["ida", "Otto", "KARLA"]) == "Viggo"
