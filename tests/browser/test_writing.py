"""What people write is never lost: the real browser modules against one real store."""

import json
import random

import pytest
from playwright.sync_api import expect

from linclass_app.files.courses import read_course
from linclass_app.files.saved_work import read_saved_work
from tests.browser.people import commit, count, course_dialog, download, press, ready
from tests.scenes import RELEASED

NAMES = ("one", "two", "three")
EVERYTHING_STORED = """async () => {
  const { database } = stage.editor.store;
  const rows = await database.read((tables) => Object.values(tables).map((each) => each.getAll()));
  return JSON.stringify([rows, localStorage, sessionStorage]);
}"""


def edition(number):
    lessons = (
        f"""[[lessons]]
        name = "{name}"
        title = "Lesson {name}"
        page = "playground"
        scene.points = {{ x = [{number}, 1, 2], y = [0, 1, 0], labels = [0, 0, 1] }}
        question = {{ choices = ["Yes {number}", "No"], answer = "No" }}
        write = {{ text = "Why, for time {number}?" }}
        """
        for name in NAMES
    )
    head = f'format = "linclass-course"\nversion = 1\nid = "c"\ntitle = "Edition {number}"\n'
    return head + "".join(lessons)


@pytest.fixture
def person(people):
    return people()


@pytest.mark.parametrize("seed", range(3))
def test_no_word_is_lost_whatever_tabs_frames_and_the_server_do(person, host, seed):
    chance, views, written = random.Random(seed), [], {name: [] for name in (*NAMES, "course")}
    host.publish(edition(0))

    def arrive(step):
        host.is_down = False
        path = f"/{chance.choice(['', 'moved/'])}?lesson={chance.choice(NAMES)}"
        view = person.frame(path) if chance.random() < 0.3 else person.tab(path).main_frame
        if chance.random() < 0.3:  # as a frozen tab does, it misses what the others write
            view.evaluate("stage.editor.store.tabsChannel.onmessage = null")
        views.append(view)

    def type_into(box, key, step):
        box.evaluate("(box, word) => { box.value += word; box.oninput(); }", f" w{step}x")
        written[key].append(f"w{step}x")

    def answer(step):
        view = chance.choice(views)
        name = view.locator(".lc-lesson h1").text_content().split()[-1]
        type_into(view.get_by_label("Your answer"), name, step)
        if chance.random() < 0.3:
            close(step, view)

    def write_the_course(step):
        host.is_down, host.replies_to_lose = False, 0
        dialog = course_dialog(view := chance.choice(views))
        host.is_down = chance.random() < 0.5
        type_into(dialog.get_by_label("Task"), "course", step)
        press(view, "Close")

    def close(step, view=None):
        views.remove(view := view or chance.choice(views))
        view.page.close()

    def reload(step):
        host.is_down = False
        views.remove(view := chance.choice(views))
        view.page.reload()
        views.append(ready(view.page.frames[-1]))

    def play(step):
        host.is_down = False
        view = chance.choice(views)
        if view.get_by_role("button", name="Continue where").is_visible():
            press(view, "Continue where you left off")
            view.wait_for_timeout(100)
        commit(
            commit(view, "walk", by=chance.choice([-1, 1])), "add", at=[[step, 3]], label=0, role=0
        )

    def trouble(step):
        chance.choice([host.restart, lambda: host.publish(edition(step))])()
        host.is_down, host.replies_to_lose = chance.random() < 0.4, chance.randrange(2)

    def fill_the_store(step):
        room = chance.choice([0, 200, 10**9])
        views[0].evaluate(f"localStorage['room for records'] = {room}")

    actions = [
        arrive,
        *[answer] * 4,
        write_the_course,
        close,
        reload,
        play,
        trouble,
        fill_the_store,
    ]
    for step in range(1, 60):
        (chance.choice(actions) if views else arrive)(step)
    while views:
        close(0)

    host.is_down = False
    for name in NAMES:
        tab = person.tab(f"/?lesson={name}")
        shown = tab.get_by_label("Your answer").input_value()
        shown += tab.locator(".lc-earlier").text_content()
        assert [word for word in written[name] if word not in shown] == []
    press(tab, "My work")
    saved = read_saved_work(download(tab, "Save my work").read_text("utf-8"))
    tasks = str([each.value for each in saved.documents if each.key.endswith("/task")])
    assert [word for word in written["course"] if word not in tasks] == []
    assert sum(map(len, written.values())) > 15


def test_an_answer_shows_in_another_tab_and_a_displaced_one_can_be_had_back(person, host):
    host.publish(edition(0))
    first, second = person.tab(), person.frame("/elsewhere/")
    first.get_by_label("Your answer").fill("First thoughts")
    press(first, "Yes 0")
    expect(second.get_by_label("Your answer")).to_have_value("First thoughts")
    press(second, "Ask again")
    press(second, "No")
    second.get_by_label("Your answer").fill("Second thoughts")
    first.get_by_text("Earlier version").click()
    press(first, "Use this one")
    expect(second.get_by_label("Your answer")).to_have_value("First thoughts")
    expect(second.locator(".lc-earlier")).to_contain_text("Second thoughts")
    chosen = first.evaluate("stage.editor.store.documents.get('answer/c/playground/one/choice')")
    assert (chosen["first"], chosen["last"]) == ("Yes 0", "No")


def test_the_offer_outlives_a_zoom_a_reload_and_a_new_path_and_takes_nothing_away(person):
    commit(person.tab(), "add", at=[[0, 4]], label=0, role=0).close()
    commit(person.tab(), "view").close()
    tab = person.tab("/moved/")
    commit(tab, "clear").reload()
    course_dialog(ready(tab)).get_by_label("Name of the course").fill("Written here")
    press(tab, "Close")
    press(ready(tab), "Continue where you left off")
    tab.wait_for_function("stage.editor.scene.points.x.length === 21")
    expect(course_dialog(tab).get_by_label("Name of the course")).to_have_value("Written here")
    later = person.tab()
    later.get_by_label("Earlier tabs").select_option(index=1)
    later.wait_for_function("stage.editor.scene.points.x.length === 0")


def test_a_duplicate_of_a_tab_has_its_own_scenes(person):
    first = commit(person.tab(), "add", at=[[0, 4]], label=0, role=0)
    with person.context.expect_page() as opened:
        first.evaluate("void open(location.href)")
    assert count(opened.value) == 21
    commit(opened.value, "clear")
    first.reload()
    assert count(first) == 21


def test_large_scenes_and_full_web_storage_cost_nothing(person):
    tab = person.tab()
    tab.evaluate("""() => { for (let size = 2 ** 22, n = 0; size >= 1; n++) {
      try { localStorage['other' + n] = 'x'.repeat(size); } catch { size /= 2; } } }""")
    course_dialog(tab).get_by_label("Name of the course").fill("Mine")
    press(tab, "Close")
    for page in ("playground", "fisher"):
        commit(commit(tab, "visit", to=page), "method", value="nearest-mean")
        commit(tab, "generate", name="size", value=100_000)
    tab.reload()
    assert count(tab) == count(commit(tab, "visit", to="playground")) == 100_000
    expect(course_dialog(person.tab()).get_by_label("Name of the course")).to_have_value("Mine")


def test_a_full_store_drops_old_scenes_and_says_so_and_never_drops_writing(person, host):
    host.publish(edition(0))
    commit(person.tab(), "clear").close()
    tab, status = person.tab(), ".lc-status"
    tab.evaluate("""() => {
      localStorage['room for documents'] = 0;
      const { tabs } = stage.editor.store, drop = tabs.drop.bind(tabs);
      tabs.drop = (ids) => { delete localStorage['room for documents']; return drop(ids); };
    }""")
    tab.get_by_label("Your answer").fill("Kept")
    expect(tab.locator(status)).to_contain_text("scenes of an earlier tab were dropped")
    assert "Kept" in tab.evaluate(EVERYTHING_STORED)

    tab.evaluate("delete stage.editor.store.tabs.drop; localStorage['room for documents'] = 0")
    tab.get_by_label("Your answer").fill("Kept in the tab")
    expect(tab.locator(status)).to_contain_text("full or blocked")
    press(tab, "My work")
    assert "Kept in the tab" in download(tab, "Save my work").read_text("utf-8")


def test_a_blocked_store_gets_a_sentence_and_the_board_goes_on(person):
    refusal = "{ get() { throw new DOMException('', 'SecurityError'); } }"
    for name in ("indexedDB", "localStorage", "sessionStorage"):
        person.context.add_init_script(f"Object.defineProperty(window, '{name}', {refusal})")
    tab = commit(person.tab(), "add", at=[[0, 4]], label=0, role=0)
    expect(tab.locator(".lc-status")).to_contain_text("nothing is kept")
    assert count(tab) == 21


def test_the_course_dialog_undoes_redoes_and_keeps_drafts_with_the_server_down(person, host):
    tab = person.tab()
    by = course_dialog(tab).get_by_label
    press(tab, "Add to my course")
    by("Title").fill("A title")
    by("Task").fill("A task")
    tab.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(by("Task")).not_to_have_value("A task")
    expect(by("Title")).to_have_value("A title")
    tab.get_by_role("dialog").get_by_role("button", name="Redo").click()
    by("A question with choices").check()
    by("Choices, one to a line").fill("Only one")
    host.is_down = True
    by("Text, in Markdown").fill("Typed while down")
    expect(tab.get_by_role("alert")).to_contain_text("does not answer")
    tab.close()

    host.restart()
    host.is_down = False
    tab = person.tab()
    by = course_dialog(tab).get_by_label
    expect(by("To mend")).to_contain_text("Lesson 1, question")
    expect(by("Choices, one to a line")).to_have_value("Only one")
    text = download(tab, "Download the course").read_text("utf-8")
    (lesson,) = read_course(text).lessons
    assert (lesson.task, lesson.text) == ("A task", "Typed while down") and "Only one" in text
    press(tab, "Remove the lesson")
    tab.get_by_text("Removed lessons").click()
    press(tab, "Bring back A title")
    by("Open an example").select_option("lecture")
    expect(by("Title")).not_to_have_value("A title")
    tab.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(by("Title")).to_have_value("A title")


def test_saved_work_merges_in_another_browser(people, host):
    host.publish(edition(0))
    here, there = people().tab(), people().tab()
    here.get_by_label("Your answer").fill("Written here")
    there.get_by_label("Your answer").fill("Written there")
    press(here, "My work")
    press(there, "My work")
    there.locator("input[type=file]").set_input_files(download(here, "Save my work"))
    expect(there.locator(".lc-earlier")).to_contain_text("Written here")
    expect(there.get_by_label("Your answer")).to_have_value("Written there")


def test_start_over_asks_and_then_leaves_nothing_in_any_tab_or_store(person, host):
    host.publish(edition(0))
    first, second = person.tab(), commit(person.tab(), "add", at=[[7.25, 4]], label=0, role=0)
    first.evaluate("localStorage['linclass-work-2:%2Fold%2F/x'] = 'Secret'")
    first.get_by_label("Your answer").fill("Secret")
    press(first, "My work")
    press(first, "Start over")
    assert "Secret" in first.evaluate(EVERYTHING_STORED)
    press(first, "Erase everything")
    second.wait_for_function("stage.editor.scene.points.x.length === 3")
    expect(second.get_by_label("Your answer")).to_have_value("")
    for tab in (first, second):
        documents, tabs, records, _ = json.loads(ready(tab).evaluate(EVERYTHING_STORED))[0]
        assert documents == tabs == records == [] and "Secret" not in tab.evaluate(
            EVERYTHING_STORED
        )


@pytest.mark.parametrize("storage", ["sessionStorage", "localStorage"])
def test_work_kept_by_version_1_comes_across(person, storage):
    tab, kept = person.tab(), json.loads((RELEASED / "work-1-with-writing.json").read_text())
    items = {f"linclass-work-2/{name}": text for name, text in kept.pop("records").items()}
    items["linclass-work-2"] = json.dumps(kept)
    tab.evaluate(f"(items) => void Object.assign({storage}, items)", items)
    tab.reload()
    if storage == "localStorage":
        press(tab, "Continue where you left off")
    expect(tab.get_by_label("Your answer")).to_have_value("It is far away.")
    expect(tab.locator(".lc-lesson")).to_contain_text("Goal reached")
    assert count(commit(commit(tab, "undo"), "visit", to="playground")) > 0
    assert not tab.evaluate(f"'linclass-work-2' in {storage}")
    expect(course_dialog(tab).get_by_label("My courses")).to_contain_text("Before (1 lesson)")
