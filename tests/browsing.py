"""A tab without a browser, for tests of the engine. tests/browser/ has the real one."""

import json

from linclass_app.figures.picture import Effort, encode
from linclass_app.protocol.engine import Engine
from linclass_app.protocol.messages import Opening, Sync
from linclass_app.protocol.session import Session
from linclass_app.workspace.records import rebuilt

NAME = "a session of a test"


class Browser:
    def __init__(self, page="playground", start=None, documents=None):
        self.start, self.documents = start, dict(documents or {})
        self.records, self.root, self.pending, self.state = {}, "", [], None
        self.load(page)

    @property
    def workspace(self):
        return self.session.workspace

    @property
    def scene(self):
        return self.workspace.now.scene

    def make(self, op, **fields):
        """An edit that waits in the log."""
        is_foreseen = all(entry["edit"]["op"] in ("add", "move", "erase") for entry in self.pending)
        place = {"page": self.state["page"], "on": self.state["lineage"]} if is_foreseen else {}
        self.pending.append({"edit": {"op": op, **fields}, **place})

    def do(self, op, **fields):
        self.make(op, **fields)
        return self.sync()

    def write(self, values):
        self.documents |= values
        self.unsent |= values
        return self.sync()

    def answer(self, part, **fields):
        """The open lesson's choice or words, as the card writes them."""
        card = self.state["lesson"]
        exercise = card["exercises"][{"choice": "question", "words": "write"}.get(part, part)]
        asking = {name: exercise[name] for name in ("asked", "about") if name in exercise}
        value = json.loads(encode({"lesson": card["answer"]["lesson"]} | asking | fields))
        return self.write({card["answer"]["prefix"] + part: value})

    def choose(self, choice):
        return self.answer("choice", first=choice, last=choice, revealed=True)

    def message(self):
        log = {"first": self.acknowledged + 1, "entries": list(self.pending), "has": self.has}
        return Sync(ask="sync", session=NAME, documents=self.unsent, **log)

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
        self.documents, self.unsent = self.documents | self.state["written"], {}
        self.has = " ".join(self.state["roots"])
        rebuilt(self.state["roots"][1], self.records)  # fails if a record was never sent

    def load(self, page=None, **link):
        """A page load, or a restart of the server: the new session is handed everything."""
        opening = Opening(page=page or self.state["page"], root=self.root, records=self.records)
        self.session, self.acknowledged = Session(opening, 0, self.start), 0
        self.has, self.unsent = self.root, dict(self.documents)
        if page and (self.root or link):
            self.pending.append({"edit": {"op": "visit", "to": page}})
        if link:
            self.pending.append({"edit": {"op": "link", **link}})
        return self.sync()

    def new_tab(self, page="playground", start=None):
        return Browser(page, start or self.start, self.documents)

    def ask(self, ask, **fields):
        engine = Engine(self.start)
        engine._sessions[NAME] = self.session
        session = {} if ask == "upgrade" else {"session": NAME}
        return json.loads(engine.handle(json.dumps({"ask": ask} | session | fields)))

    def rows(self):
        points = self.scene.points
        return list(zip(points.x.tolist(), points.y.tolist(), points.labels.tolist(), strict=True))
