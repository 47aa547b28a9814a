"""Random sequences of edits, against plain lists as the model of points and of undo."""

import random

import pytest

from linclass_app.lessons import HOME, TOPICS
from linclass_app.session import Session
from linclass_app.workspace import MOST_UNDO_STEPS, Moment, Workspace
from tests.scenes import FOUR


def new_session():
    return Session(Workspace(Moment(page=HOME, scene=FOUR, own=True)))


def send(session, edits, first=None):
    first = first or session.acknowledged + 1
    session.receive({"session": session.id, "first": first, "edits": edits, "aspect": 1})


def rows_of(session):
    points = session.workspace.now.scene.points
    return list(zip(points.x, points.y, points.labels, points.roles, strict=True))


def random_edit(chance, rows):
    """An edit, and the rows as they should be after it."""
    x, y, label, role = chance.random(), chance.random(), chance.randrange(2), chance.randrange(3)
    n, op = chance.randrange(len(rows) or 1), chance.choice("aaamerkc" if rows else "a")
    if op in "ac":
        added = {"op": "add", "at": [[x, y]], "label": label, "role": role}
        return (added, [*rows, (x, y, label, role)]) if op == "a" else ({"op": "clear"}, [])
    edit, in_its_place = {
        "m": ({"op": "move", "to": [[x, y]]}, [(x, y, *rows[n][2:])]),
        "e": ({"op": "erase"}, []),
        "r": ({"op": "relabel", "label": label}, [(*rows[n][:2], label, rows[n][3])]),
        "k": ({"op": "mark", "role": role}, [(*rows[n][:3], role)]),
    }[op]
    return edit | {"rows": [n]}, rows[:n] + in_its_place + rows[n + 1 :]


def random_run(chance, rows, length=80):
    history, now = [rows], 0
    for _ in range(length):
        if (op := chance.choice(["edit"] * 3 + ["undo", "undo", "redo"])) == "edit":
            edit, after = random_edit(chance, history[now])
            if after != history[now]:
                history, now = [*history[: now + 1], after], now + 1
        else:
            edit, now = {"op": op}, min(max(now + (1 if op == "redo" else -1), 0), len(history) - 1)
        yield edit, history[now]


@pytest.mark.parametrize("seed", range(20))
def test_edits_undo_and_redo(seed):
    session = new_session()
    for edit, expected in random_run(random.Random(seed), rows_of(session)):
        send(session, [edit])
        assert rows_of(session) == expected and not session.notice


@pytest.mark.parametrize("seed", range(20))
def test_logs_that_are_lost_repeated_or_late_apply_each_edit_once(seed):
    chance, session = random.Random(seed), new_session()
    edits, results = zip(*random_run(chance, rows_of(session)), strict=True)
    on_the_way, heard = [], 0
    for made in range(1, len(edits) + 1):
        on_the_way.append((edits[heard:made], heard + 1))
        if chance.random() < 0.6:
            send(session, *chance.choice(on_the_way[-5:]))
            heard = session.acknowledged if chance.random() < 0.5 else heard
    send(session, *on_the_way[-1])
    assert rows_of(session) == results[-1] and session.acknowledged == len(edits)


@pytest.mark.parametrize("seed", range(10))
def test_own_points_survive_any_walk_through_the_pages(seed):
    chance, session = random.Random(seed), new_session()
    expected = rows_of(session)
    for page in chance.choices(list(TOPICS), k=12):
        session.update(lambda workspace, page=page: workspace.visit(page))
        if not TOPICS[page].fixed_points:
            assert rows_of(session) == expected
            send(session, [{"op": "lesson", "step": TOPICS[page].steps[-1].slug}, {"op": "undo"}])
            edit, expected = random_edit(chance, expected)
            send(session, [edit])


def test_a_refused_edit_says_why_and_holds_up_no_other():
    session = new_session()
    send(session, [{"op": "erase", "rows": [0]}, {"op": "erase", "rows": [3]}])
    assert len(rows_of(session)) == 3 and "no longer on the board" in session.notice
    send(session, [{"op": "clear"}])
    assert rows_of(session) == [] and not session.notice


def test_undo_reaches_back_a_bounded_way():
    session = new_session()
    send(session, [{"op": "add", "at": [[0, 0]], "label": 0}] * (MOST_UNDO_STEPS + 5))
    send(session, [{"op": "undo"}] * 2 * MOST_UNDO_STEPS)
    assert len(rows_of(session)) == len(FOUR.points) + 5
