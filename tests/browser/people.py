"""People with browsers of their own, who use the plain host."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from benchmarks.driver import WINDOW

# Chromium's own quota is far too large to fill, and is given back only slowly.
WITH_A_QUOTA = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (value, key) {
  if (JSON.stringify(value).length > (localStorage["room for " + this.name] ?? Infinity)) {
    throw new DOMException("", "QuotaExceededError");
  }
  return put.call(this, value, key);
};"""


class Person:
    """One browser, with all its tabs."""

    def __init__(self, browser, host):
        self.context, self.host, self.errors = browser.new_context(viewport=WINDOW), host, []
        self.context.add_init_script(WITH_A_QUOTA)
        self.context.on("weberror", lambda error: self.errors.append(error.error.stack))

    def tab(self, path="/"):
        page = self.context.new_page()
        page.goto(self.host.url + path)
        return ready(page)

    def frame(self, path):
        page = self.context.new_page()
        page.goto(f"{self.host.url}/frames?{urlencode({'src': path})}")
        return ready(page.frames[1])


def ready(view):
    view.wait_for_function("window.stage?.editor.client.isIdle")
    return view


def press(view, name):
    view.get_by_role("button", name=name, exact=True).last.click()


def commit(view, op, **fields):
    view.evaluate("(edit) => stage.editor.commit(edit)", {"op": op, **fields})
    return ready(view)


def count(view):
    return ready(view).evaluate("stage.editor.scene.points.x.length")


def course_dialog(view):
    view.evaluate("void stage.jobs.course()")
    dialog = view.get_by_role("dialog", name="Course")
    expect(dialog.get_by_label("Name of the course")).to_be_visible()
    return dialog


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return started.value.path()
