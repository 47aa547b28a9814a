"""The `linclass` command."""

import os
import sys

from streamlit.web import cli

from .files.opening import FILE_VARIABLE, start_file
from .topics.site_map import APP_FOLDER

USAGE = """Usage: linclass [FILE] [Streamlit's flags]

Opens the app, on a table or a scene file if one is given.
The flags are those of `streamlit run`, such as --server.port 8600."""


def files_and_flags(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Each of Streamlit's flags takes one value."""
    files: list[str] = []
    flags: list[str] = []
    for before, argument in zip(["", *arguments], arguments, strict=False):
        is_value = before.startswith("--") and "=" not in before
        (flags if is_value or argument.startswith("-") else files).append(argument)
    return files, flags


def main() -> None:
    if {"-h", "--help"} & set(sys.argv[1:]):
        print(USAGE)
        return
    files, flags = files_and_flags(sys.argv[1:])
    if len(files) > 1:
        sys.exit(f"linclass opens one file at a time.\n{USAGE}")
    if files:
        os.environ[FILE_VARIABLE] = files[0]
    try:
        start_file()
    except OSError as error:
        sys.exit(f"Cannot open {error.filename}: {error.strerror}.")
    except ValueError as error:
        sys.exit(f"{error}\nRun linclass with no file and press Import to choose how to read it.")
    cli.main(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="streamlit")


if __name__ == "__main__":
    main()
