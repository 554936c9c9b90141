"""Splitting text into what a person sees as single characters."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

_JOINER = "\u200d"


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def letters(text: str) -> Sequence[str]:
    """Each character with its accents. Flags and joined emoji are one character each."""
    if text.isascii():
        return text
    distinct = set(text)
    attaching = set(filter(_attaches, distinct))
    if not attaching and not any(map(_is_half_flag, distinct)):
        return text
    found: list[list[str]] = []
    for char in text:
        last = found[-1] if found else None
        if last and (
            char in attaching
            or (last[-1] == _JOINER and not char.isalnum())
            or (len(last) == 1 and _is_half_flag(last[0]) and _is_half_flag(char))
        ):
            last.append(char)
        else:
            found.append([char])
    return ["".join(letter) for letter in found]


def _attaches(char: str) -> bool:
    return (
        unicodedata.category(char)[0] == "M"
        or char in (_JOINER, "\u200c")
        or "\U0001f3fb" <= char <= "\U0001f3ff"  # skin tones
        or "\U000e0020" <= char <= "\U000e007f"  # tags, in the flags of regions
    )


def _is_half_flag(char: str) -> bool:
    return "\U0001f1e6" <= char <= "\U0001f1ff"
