"""Splitting text into what a person sees as single characters."""

import unicodedata
from collections.abc import Sequence

_VIRAMA = 9


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def letters(text: str) -> Sequence[str]:
    """Unicode's grapheme clusters: a letter with its marks, a conjunct, a flag, a joined emoji."""
    if text.isascii():
        return text
    import regex  # Importing it takes a tenth as long as importing all the rest.

    found: list[str] = regex.findall(r"\X", text)
    return found


def is_one_letter(text: str) -> bool:
    """Whether a person would see the text as one character.

    Unicode divides the conjuncts of some scripts, such as Kannada, after each virama. Such parts
    count as one here.
    """
    parts = letters(text)
    return bool(parts) and all(unicodedata.combining(part[-1]) == _VIRAMA for part in parts[:-1])
