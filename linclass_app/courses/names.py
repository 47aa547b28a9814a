"""The name that a lesson gets from its title, for its link and for its answers."""

import re
import unicodedata
from collections.abc import Container
from hashlib import sha256

SLUG_LENGTH = 36
DIGEST_LENGTH = 6


def latin_slug(title: str) -> str:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters))[:SLUG_LENGTH].strip("-") or "lesson"


def slug_of(title: str) -> str:
    """A title that is mostly in another script is told from others by a digest."""
    plain = unicodedata.normalize("NFKD", title)
    others = sum(letter.isalpha() and not letter.isascii() for letter in plain)
    if 2 * others <= sum(map(str.isalpha, plain)):
        return latin_slug(title)
    stem = latin_slug(title)[: SLUG_LENGTH - DIGEST_LENGTH - 1]
    return f"{stem}-{sha256(plain.encode()).hexdigest()[:DIGEST_LENGTH]}"


def former_slug(title: str, slug: str) -> str:
    """Without the digest, as stored links and answers may have it; empty if the slug has none."""
    return latin_slug(title) if slug == slug_of(title) != latin_slug(title) else ""


def numbered(page: str, slug: str, taken: Container[str]) -> str:
    """The slug, with a number after it if ``page/slug`` is taken."""
    free, number = slug, 1
    while f"{page}/{free}" in taken:
        number += 1
        free = f"{slug}-{number}"
    return free
