"""The text in a file's bytes, whether it is a table, a scene or a course."""

from codecs import lookup

from linclass_core.validation import Refusal

from .table_choices import ENCODINGS

# Given every encoding to choose from, chardet takes a short table with one accent for Chinese.
GUESSED = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class NotText(Refusal):
    """Why the bytes do not decode, as a sentence for the user."""


def encoding_of(data: bytes) -> str:
    text = data.decode("utf-8", "ignore")
    lost, accented = len(data) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    # UTF-8 with a few damaged bytes is still UTF-8: another encoding would garble the rest.
    if lost <= accented and "\0" not in text:
        return "utf-8"
    import chardet

    found = chardet.detect(data, include_encodings=GUESSED)["encoding"]
    name = lookup(found or "utf-8").name
    return "cp1252" if name == "utf-8" and "\0" not in text else name


def decoded(data: bytes, filename: str, encoding: str | None = None) -> str:
    encoding = encoding or encoding_of(data)
    if encoding not in ENCODINGS:
        raise NotText(f"There is no encoding “{encoding[:40]}”.")
    if b"\0" in data and not encoding.startswith(("utf-16", "utf-32")):
        raise NotText(f"{filename} is not text. Save it in UTF-8, or a table as CSV or xlsx.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise NotText(
            f"{filename} does not decode as {ENCODINGS[encoding]}: line {line:,} has the byte "
            f"0x{data[error.start]:02X}. Choose its encoding in Import, or save it in UTF-8."
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
