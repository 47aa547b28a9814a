"""The `linclass` command."""

import os
import sys
from contextlib import redirect_stdout
from importlib.util import decode_source
from io import TextIOWrapper
from pathlib import Path
from typing import cast

from linclass_core.validation import Refusal

from .courses.course import Course
from .courses.methods_needed import missing_method
from .files.limits import MAX_BYTES
from .files.opening import CODE_VARIABLE, FILE_VARIABLE, is_code, read_document, start_file
from .files.start import Start
from .files.tables.limits import TableError
from .hosts.publish.runtime import PublishError
from .hosts.server.user_file import UserFile
from .marking.folders import marked_in
from .marking.marks import Marker
from .marking.register import Register
from .marking.spreadsheet import marks_csv, marks_xlsx
from .methods.catalogue import BUILT_IN, using
from .methods.method import Catalogue, UserCode
from .navigation.site_map import APP_FOLDER

USAGE = """Usage: linclass [FILE] [CODE.py] [Streamlit's flags]
       linclass publish OUT [FILE] [CODE.py]
       linclass marks FOLDER [COURSE] [CODE.py] [--output MARKS.xlsx]

The first opens the app, on a table, a scene or a course if one is given, and with your
own classifiers in CODE.py. The flags are those of `streamlit run`, such as
--server.port 8600. The second writes the app into the folder OUT, as a static site
that needs no Python on the server. The third marks the hand-ins in a folder or a zip by
the course file COURSE, or else by the built-in lessons. It prints CSV, or saves a
workbook or a CSV file under the name after --output."""
LOSING_ANSWERS = (
    "Students' answers to these lessons of the earlier edition will not show in the new one. To "
    "keep them, give the course its old id and each lesson its old name, and publish again."
)
WRITERS = {".xlsx": marks_xlsx, ".csv": lambda register: marks_csv(register).encode()}


def files_and_flags(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Each of Streamlit's flags takes one value."""
    files: list[str] = []
    flags: list[str] = []
    for before, argument in zip(["", *arguments], arguments, strict=False):
        is_value = before.startswith("--") and "=" not in before
        (flags if is_value or argument.startswith("-") else files).append(argument)
    return files, flags


def file_and_code(files: list[str]) -> tuple[str, str]:
    """The name of the file that is no Python, and of the one that is. Either may be empty."""
    others, code = ([name for name in files if is_code(name) is wanted] for wanted in (False, True))
    if len(others) > 1 or len(code) > 1:
        sys.exit(f"linclass opens one file at a time, and one Python file with it.\n{USAGE}")
    return "".join(others), "".join(code)


def checked_start(file: str, code: str) -> Start | None:
    """A file that cannot be used is refused before anything starts."""
    if file or code:
        os.environ[FILE_VARIABLE] = file or code
    if code:
        os.environ[CODE_VARIABLE] = code
    try:
        start = start_file()
    except OSError as error:
        sys.exit(f"Cannot open {error.filename}: {error.strerror}.")
    except TableError as error:
        sys.exit(f"{error}\nRun linclass with no file and press Import to choose how to read it.")
    except ValueError as error:
        sys.exit(str(error))
    if start and start.notice:
        print(f"{start.notice}\nTo read it otherwise, press Import in the app.", flush=True)
    return start


def require_methods(course: Course | None, methods: Catalogue) -> None:
    if problem := course and missing_method(course, methods):
        sys.exit(problem)


def code_to_publish(name: str) -> UserCode | None:
    """It is not run here, but under Pyodide, as the site will run it."""
    if not name:
        return None
    path = Path(name)
    try:
        return UserCode(decode_source(path.read_bytes()), path.name)
    except (SyntaxError, UnicodeError):
        raise PublishError(f"{path.name} cannot be read as text. Save it as UTF-8.") from None


def publish_site(arguments: list[str]) -> None:
    from .hosts.publish.editions import lessons_losing_answers
    from .hosts.publish.site import publish

    if not arguments or any(argument.startswith("-") for argument in arguments):
        sys.exit(f"linclass publish takes a folder, and perhaps a file.\n{USAGE}")
    out, *files = arguments
    file, code = file_and_code(files)
    course = start.course if (start := checked_start(file, code)) else None
    if not code:
        require_methods(course, BUILT_IN)
    if titles := lessons_losing_answers(Path(out), course):
        print(LOSING_ANSWERS + "".join(f"\n  {title}" for title in titles), file=sys.stderr)
    try:
        publish(Path(out), start, code_to_publish(code))
    except (PublishError, OSError) as error:
        sys.exit(f"Nothing was published. {error}")
    except KeyboardInterrupt:
        sys.exit("Publishing was interrupted.")
    print(f"Done. To look at it, run `python -m http.server --bind 127.0.0.1` in {out}.")


def course_to_mark_by(name: str) -> Course:
    with open(name, "rb") as file:
        course = read_document(file.read(MAX_BYTES + 1), Path(name).name)
    if not isinstance(course, Course):
        raise Refusal(f"{name} is not a course file.")
    return course


def print_marks(arguments: list[str]) -> None:
    files, flags = files_and_flags(arguments)
    flag, _, output = "=".join(flags).partition("=")
    if not files or flag not in ("", "--output") or len(flags) > 2:
        sys.exit(f"linclass marks takes a folder or a zip, and perhaps a course.\n{USAGE}")
    if flag and Path(output).suffix.lower() not in WRITERS:
        sys.exit("The name after --output must end in .xlsx or .csv.")
    folder, (file, code) = files[0], file_and_code(files[1:])
    try:
        # Whatever the lecturer's code prints must not land among the marks.
        with redirect_stdout(sys.stderr):
            register = marked(Path(folder), course_to_mark_by(file) if file else None, code)
        for line in register.skipped:
            # Students chose these words, so none of them may steer the terminal.
            words = f"Not counted: {line['name']}. {line['text']}"
            print("".join(c if c.isprintable() else " " for c in words), file=sys.stderr)
        if not register.students:
            advice = "" if file else " If they answer a course, name its file after the folder."
            sys.exit(f"No hand-in in {folder} can be counted.{advice if register.skipped else ''}")
        if output:
            Path(output).write_bytes(WRITERS[Path(output).suffix.lower()](register))
        else:
            # As bytes, which Windows leaves in UTF-8 when they are sent to a file.
            sys.stdout.buffer.write(marks_csv(register).encode())
    except OSError as error:
        sys.exit(f"Cannot open {error.filename}: {error.strerror}.")
    except ValueError as error:
        sys.exit(f"Nothing was marked: {str(error).rstrip('.')}.")


def marked(folder: Path, course: Course | None, code: str) -> Register:
    methods = UserFile(Path(code)).catalogue() if code else BUILT_IN
    if methods.code and methods.code.error:
        raise Refusal(methods.code.error)
    require_methods(course, methods)
    with using(methods):
        return Register.of(marked_in(folder, Marker(course)), course)


def open_app(arguments: list[str]) -> None:
    # Streamlit takes a second to import, which the other commands can spare.
    from streamlit.web import cli

    from .hosts.server.engine import user_file

    files, flags = files_and_flags(arguments)
    start = checked_start(*file_and_code(files))
    methods = file.catalogue() if (file := user_file()) else BUILT_IN
    require_methods(start.course if start else None, methods)
    if (code := methods.code) and code.error:
        print(f"{code.error}\nThe app tries again whenever you save the file.", flush=True)
    cli.main(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="streamlit")


def main() -> None:
    arguments = sys.argv[1:]
    # A console that cannot show a name from the file must not stop the app.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    if {"-h", "--help"} & set(arguments):
        print(USAGE)
    elif arguments[:1] == ["publish"]:
        publish_site(arguments[1:])
    elif arguments[:1] == ["marks"]:
        print_marks(arguments[1:])
    else:
        open_app(arguments)


if __name__ == "__main__":
    main()
