"""The `linclass` command."""

import sys
from pathlib import Path

from streamlit.web import cli

USAGE = """Usage: linclass [Streamlit's flags]

Opens the app. The flags are those of `streamlit run`, such as --server.port 8600."""


def app_script() -> Path:
    """The copy inside an installed package, or else the checkout's."""
    package = Path(__file__).parent
    installed = package / "site" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def main() -> None:
    arguments = sys.argv[1:]
    if {"-h", "--help"} & set(arguments):
        print(USAGE)
        return
    cli.main(["run", str(app_script()), *arguments], prog_name="streamlit")


if __name__ == "__main__":
    main()
