"""A course with every kind of exercise, and a class whose answers are known."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from benchmarks.hand_ins import NOON, hand_in, predicted, with_point
from linclass_app.exercises.choice import Chosen
from linclass_app.exercises.number import Entered
from linclass_app.exercises.words import Words
from linclass_app.files.courses import read_course

# The classes mirror each other, so the fit is the line x = 0.
SCENE = """
[lessons.scene]
models = [{ method = "least-squares" }]
view = { x = [-6, 6], y = [-4, 4] }
points = { x = [-2, -2, -1, 2, 2, 1], y = [1, -1, 0, 1, -1, 0], labels = [0, 0, 0, 1, 1, 1] }
"""
LESSON = '[[lessons]]\npage = "{}"\ntitle = "{}"\n'.format
TOML = f"""format = "linclass-course"
version = 1
id = "week-1"
title = "Week 1"
{LESSON("playground", "Choose")}
question = {{ text = "Which is $t^2$?", choices = ["Squared", "Hinge", "Log"], answer = "Squared" }}
{LESSON("playground", "Count")}
number = {{ text = "How large is the error?", answer = 0.3, tolerance = 0.1 }}
{LESSON("playground", "Predict")}
predict = {{}}
{SCENE}
{LESSON("playground", "Reach")}
goal = {{ text = "Make a mistake.", conditions = [{{ measure = "errors", at_least = 1 }}] }}
{SCENE}
{LESSON("playground", "Explain")}
write = {{ text = "Why?" }}
{LESSON("code", "Program")}
code = {{ text = "Write it." }}
"""
COURSE = read_course(TOML)
CHOICE, NUMBER = "playground/choose/choice", "playground/count/number"
PREDICT, REACH, WORDS = "playground/predict", "playground/reach", "playground/explain/words"
MARKUP = '=1+1 <img src=x onerror="window.ran=1"> <img src="data:a" é'
CODE = "raise SystemExit('it ran')"
EARLIER = b"<!doctype html><meta content=\"default-src 'none'; img-src data:\"><h1>Week 1</h1>"


def files():
    """Ada is right; Bo is right at last; Eve's file claims that her wrong answers are right."""
    ada = {
        CHOICE: Chosen(first="Squared", last="Squared"),
        NUMBER: Entered(first=0.4, last=0.4),
        f"{PREDICT}/prediction": predicted(COURSE, PREDICT, (0, -1), (0, 1)),
        f"{REACH}/goal": with_point(COURSE, REACH, -1.8, 0, 1),
        WORDS: Words(text="Because."),
        "code/program/code": Words(text=CODE),
    }
    bo = {
        CHOICE: Chosen(first="Hinge", last="Squared"),
        NUMBER: Entered(first=0.7, last=0.25),
        f"{PREDICT}/prediction": predicted(COURSE, PREDICT, (0, 0), (1, 1)),
    }
    question = COURSE.lessons[0].question
    eve = {
        CHOICE: Chosen(asked=question.but(answer="Hinge"), first="Hinge", last="Hinge"),
        NUMBER: Entered(asked=COURSE.lessons[1].number.but(answer=1e9), first=1e9, last=1e9),
        f"{REACH}/goal": with_point(COURSE, REACH, 3, 0, 1),
        WORDS: Words(text=MARKUP),
    }
    return {
        "Ada/answers.html": hand_in(COURSE, "Ada Å", ada),
        "Bo/answers.html": hand_in(COURSE, "Bo", bo),
        "Bo/first.html": hand_in(COURSE, " bo", ada, time=NOON - 1),
        "Eve/answers.html": hand_in(COURSE, "=Eve", eve),
        "cut.html": hand_in(COURSE, "Cy", ada)[:900],
        "earlier.html": EARLIER,
        "notes.pdf": b"%PDF",
        "other.html": hand_in(COURSE.but(id="week-2", title="Week 2"), "Di", ada),
    }


def zipped(files, method=ZIP_DEFLATED):
    packed = BytesIO()
    with ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def platform_zip():
    """With folders, a zip inside, and what a Mac adds."""
    outer = files()
    inner = zipped({"answers.html": outer.pop("Ada/answers.html")})
    return zipped(outer | {"Ada/work.zip": inner, "__MACOSX/Bo/._answers.html": b"\0", "Bo/": b""})


def awkward_zip():
    """Three students can be marked. The others' files are damaged, huge or full of mistakes."""
    ada, bo, zoe, cy = (hand_in(COURSE, name, {}) for name in ("Ada", "Bo", "Zoë", "Cy"))
    bo = bo.replace(b"<pre", b" " * 300_000 + b"<pre")  # its data comes late
    project = {f"project/m{n}.py": "" for n in range(2100)} | {"project/out/a.html": bo}
    mistakes = cy.replace(b'"documents":[', b'"documents":[' + b"{}," * 400_000)
    return zipped(
        {
            "Ada/a.html (1)": ada,
            "Bo/project.zip": zipped(project, ZIP_STORED),
            "Cy/wrong-sum.zip": zipped({"a.html": cy}, ZIP_STORED).replace(b'"Cy"', b'"Di"'),
            "Di/cut.zip": zipped({"a.html": cy})[:-30],
            "Eve/huge.zip": zipped({"a.html": b"<html>" + b" " * 120_000_000}),
            "Fay/a.html": mistakes,
            "Zoë\\answers.html": zoe,
        }
    )
