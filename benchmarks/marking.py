"""Times Class results in the app on 300 hand-ins of the outliers lab: python -m benchmarks.marking

Each has an answer to every exercise, and the pictures and fonts of a file that the app handed in.
"""

import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from linclass_app.courses.course import Course
from linclass_app.exercises.choice import Chosen
from linclass_app.exercises.words import Words
from linclass_app.files.courses import read_course
from linclass_app.writing.answers import Part

from .driver import ROOT, Server, Tab, chromium
from .hand_ins import hand_in, predicted, with_point

LAB = ROOT / "linclass_app" / "courses" / "outliers-lab.toml"
COMMAND = [sys.executable, "-m", "linclass_app.command"]
STUDENTS, MOST_SECONDS = 300, 10
SENTENCE = "The far points pull on the squared error, however right they are."


def answers(course: Course, random: np.random.Generator) -> dict[str, Part]:
    parts: dict[str, Part] = {}
    for key, (_, lesson) in course.page_lessons.items():
        if question := lesson.question:
            first = str(random.choice(question.choices))
            parts[f"{key}/choice"] = Chosen(asked=question, first=first, last=question.answer)
        if lesson.write:
            text = " ".join(random.choice(SENTENCE.split(), 50))
            parts[f"{key}/words"] = Words(asked=lesson.write.text, text=text)
        if lesson.predict:
            ends = [(x, random.normal(x / 2)) for x in (-4.0, 4.0)]
            parts[f"{key}/prediction"] = parts[f"{key}/scene"] = predicted(course, key, *ends)
        if lesson.goal:
            x, y = random.normal((12, -8), 3)
            parts[f"{key}/goal"] = parts[f"{key}/scene"] = with_point(course, key, x, y, 1)
    return parts


def real_pages(tab: Tab) -> str:
    """A file that the app hands in, without its data."""
    tab.page.get_by_title("The outline (G)").click()
    tab.page.get_by_label("Your name").fill("A student")
    page = tab.download("Hand in").read_text(encoding="utf-8")
    tab.page.keyboard.press("Escape")
    return re.sub(r'<pre id="linclass-hand-in".*?</pre>', "", page)


def seconds_to_mark(tab: Tab, files: list[Path]) -> float:
    tab.page.get_by_title("The outline (G)").click()
    tab.press("Class results")
    started = time.perf_counter()
    tab.page.get_by_label("Hand-ins").set_input_files(files)
    tab.page.get_by_text(f"{STUDENTS} students counted").wait_for(timeout=120_000)
    seconds = time.perf_counter() - started
    tab.press("Close")
    return seconds


def main(port: int = 0) -> None:
    course, random = read_course(LAB.read_text(encoding="utf-8")), np.random.default_rng(0)
    server = Server(command=[*COMMAND, str(LAB)], port=port)
    with TemporaryDirectory() as name, server, chromium() as browser:
        tab = Tab.new(browser).open(server.url)
        body, packed = real_pages(tab), Path(name, "class.zip")
        files = [Path(name, f"{n}.html") for n in range(STUDENTS)]
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for n, file in enumerate(files):
                file.write_bytes(hand_in(course, f"Student {n}", answers(course, random), body))
                archive.write(file, f"Student {n}/{file.name}")
        print(f"{STUDENTS} files of {files[0].stat().st_size / 1000:.0f} kB each")
        timings = {"one zip": seconds_to_mark(tab, [packed]), "files": seconds_to_mark(tab, files)}
        started = time.perf_counter()
        subprocess.run([*COMMAND, "marks", packed, LAB], check=True, capture_output=True)
        print(f"linclass marks: {time.perf_counter() - started:.1f} s")
    for way, seconds in timings.items():
        print(f"In the app, as {way}: {seconds:.1f} s, {seconds / MOST_SECONDS:.2f} of the limit")
    sys.exit(max(timings.values()) > MOST_SECONDS)


if __name__ == "__main__":
    main()
