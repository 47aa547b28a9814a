"""A tab without a browser: it keeps records and a log as web/sync/copy.js does."""

from linclass_app.figures.picture import Effort, encode
from linclass_app.work.records import rebuilt
from linclass_app.work.session import Session
from linclass_app.work.work import Work


class Browser:
    def __init__(self, page="playground"):
        self.records, self.root, self.pending, self.state = {}, "", [], None
        self.session, self.acknowledged, self.received = Session(Work.starting_on(page)), 0, 0
        self.hear()

    @property
    def work(self):
        return self.session.work

    @property
    def scene(self):
        return self.work.now.scene

    def make(self, op, **fields):
        """An edit that waits in the log."""
        is_foreseen = all(entry["edit"]["op"] in ("add", "move", "erase") for entry in self.pending)
        place = {"page": self.state["page"], "on": self.state["lineage"]} if is_foreseen else {}
        self.pending.append({"edit": {"op": op, **fields}, **place})

    def do(self, op, **fields):
        self.make(op, **fields)
        return self.sync()

    def message(self):
        log = {"first": self.acknowledged + 1, "entries": list(self.pending), "has": self.has}
        return log | {"session": self.session.id}

    def sync(self):
        self.session.receive(self.message())
        self.hear()
        return self

    def hear(self):
        self.state = self.session.update(Effort(0, panel=False))
        self.received = len(encode(self.state | {"picture": None}))
        del self.pending[: self.state["acknowledged"] - self.acknowledged]
        self.acknowledged, self.root = self.state["acknowledged"], self.state["roots"][0]
        self.records |= self.state["records"]
        self.has = " ".join(self.state["roots"])
        rebuilt(self.state["roots"][1], self.records)  # fails if a record was never sent

    def load(self, page=None, arrival="reload", **link):
        """A page load, or a restart of the server: the new session knows only the address."""
        start = Work.starting_on(page or self.state["page"])
        self.session, self.acknowledged = Session(start, link and {"op": "link", **link}), 0
        if self.state["roots"][1] != self.root:  # a browser's store holds one root
            self.records.pop(self.state["roots"][1], None)
        kept = {"root": self.root, "records": self.records, "pending": self.pending}
        self.pending, self.has = [{"kept": kept | {"arrival": arrival}}], self.root
        self.session.receive(self.message())
        self.session.update(
            Effort(0, panel=False)
        )  # Streamlit drops an update when it merges reruns
        return self.sync()

    def rows(self):
        points = self.scene.points
        return list(zip(points.x.tolist(), points.y.tolist(), points.labels.tolist(), strict=True))
