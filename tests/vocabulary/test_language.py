from string import Formatter

import pytest

from kartentisch.core.cards import Rank
from kartentisch.core.refusal import Reason, Refusal
from kartentisch.games.lotterie import rules as lotterie
from kartentisch.games.seventeen import rules as seventeen
from kartentisch.games.seventeen.puzzle import rules as puzzle
from kartentisch.ui.wording.problems import explain
from kartentisch.vocabulary import language
from scripts import update_translations


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _literal, name, *_rest in Formatter().parse(text) if name}


def test_every_text_is_translated_and_no_translation_is_left_over():
    german = {(m.context, m.id): m.string for m in update_translations.german() if m.id}
    assert set(german) == set(update_translations.texts())
    for (_context, english), translated in german.items():
        for source, target in zip(forms(english), forms(translated), strict=True):
            assert target, source
            assert placeholders(target) == placeholders(source), source


def test_the_compiled_catalogue_is_current():
    with language.speaking("de"):
        for message in update_translations.german():
            if message.id and not message.pluralizable and not message.context:
                assert language.template(message.id) == message.string


@pytest.mark.parametrize(
    "reason", [*Reason, *lotterie.Objection, *seventeen.Objection, *puzzle.Objection]
)
def test_every_refusal_has_words_in_both_languages(reason):
    details = dict.fromkeys(
        [
            "first",
            "low",
            "high",
            "name",
            "rule",
            "choices",
            "encoding",
            "text",
            "total",
            "names",
            "other",
            "ids",
            "done",
            "all",
        ],
        "{0}",
    )
    refusal = Refusal(reason, rank=Rank.ACE, **details)
    with language.speaking("de"):
        german = explain(refusal)
    assert german != explain(refusal)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_ALL": "en_GB"}, "en"),
        ({"LANGUAGE": "fr:de"}, "de"),
        ({"LANG": "fr_FR"}, "en"),
    ],
)
def test_the_system_s_language(monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert language.system_language() == expected


def test_numbers_follow_the_language():
    def samples():
        return [
            language.signed(-1234),
            language.signed(0),
            language.decimal(1234.5, 2),
            language.percent(0.999),
        ]

    assert samples() == ["-1,234", "0", "1,234.50", ">99 %"]
    with language.speaking("de"):
        assert samples() == ["-1.234", "0", "1.234,50", ">99 %"]
