"""The widget: a figure in a frame, whose messages go to an engine in the kernel."""

import json
from collections.abc import Mapping
from typing import Any

import anywidget
import traitlets
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from linclass_core import LogisticRegression
from linclass_core.validation import Array

from ...figures.picture import Effort, draw
from ...figures.sketch import still_picture
from ...files.scenes import scene_file
from ...files.start import Start
from ...methods.catalogue import BUILT_IN, using
from ...navigation.page_scene import PageScene
from ...navigation.site_map import HOME, PAGES
from ...palette import CLASS_LOOKS
from ...protocol.engine import Engine
from ...scene import Model, Scene, View
from ...usercode.guard import limit_with
from ...usercode.objects import code_of_objects, fitted_to, named_models
from ..assets import own_assets
from ..one_file import page_in_one_file
from ..watchdog import TimeLimit
from .data import points_of

# While the kernel works on one frame of a drag, the next are on their way.
MOST_IN_FLIGHT = 4


class Board(anywidget.AnyWidget):
    """A board to drag points on. ``X``, ``y`` and ``model`` follow it."""

    _esm = own_assets()["notebook/widget.js"].decode()
    _still = traitlets.Unicode().tag(sync=True)

    def __init__(self, X: ArrayLike | None, y: ArrayLike | None, model: Any) -> None:
        points, self._given = points_of(X, y)
        given = LogisticRegression() if model is None else model
        self._models: Mapping[str, Any] = named_models(given)
        code = code_of_objects(self._models, self._given)
        self._catalogue = BUILT_IN.with_code(code)
        limit_with(TimeLimit)
        with using(self._catalogue):
            models = tuple(Model.of(method.slug) for method in code.methods)
            scene = Scene(points=points, models=models, view=View.around(points))
            self._first = self._now = PageScene(
                page=HOME, scene=scene.with_settings(shading=True), own=True
            )
        self._engine = Engine(None, self._catalogue)
        self._thread_pools = ThreadpoolController()
        self._fitted: tuple[object, Any] = None, None
        super().__init__(_still=self._still_picture())
        self.on_msg(self._answer)

    @property
    def X(self) -> Any:
        """The points as they are now, shape (N, 2): a data frame if one was given."""
        return self._given.table(self._now.scene.points.X.copy())

    @property
    def y(self) -> Array:
        """Their labels, as they were given."""
        return self._given.labels[self._now.scene.points.labels]

    @property
    def model(self) -> Any:
        """A copy of the first model, fitted to ``X`` and ``y``."""
        points = self._now.scene.points
        if self._fitted[0] is not points:
            lead = next(iter(self._models.values()))
            self._fitted = points, fitted_to(lead, points.X.copy(), points.labels, self._given)
        return self._fitted[1]

    def _answer(self, _: object, content: dict[str, Any], buffers: object) -> None:
        before = self._now.scene.points
        reply = self._handle(content["message"]) if content["id"] else self._page().encode()
        has_changed = self._now.scene.points != before
        self.send(
            {"view": content["view"], "id": content["id"], "hasChanged": has_changed}, [reply]
        )

    def _handle(self, text: str) -> bytes:
        message = json.loads(text)
        if message.get("open"):  # another view of this board opens on the points as they are
            with using(self._catalogue):
                self._engine.start = Start(page_scene=self._now)
        # The matrices are small, and threads that spin would take the cores from the browser.
        with self._thread_pools.limit(limits=1):
            reply = self._engine.handle(text)
        is_an_edit = message["ask"] == "sync" and message["entries"]
        if is_an_edit and (session := self._engine.session(message["session"])):
            with using(self._catalogue):
                self._now = session.workspace.now
        return reply

    def _page(self) -> str:
        reset = {"op": "open", "content": scene_file(self._first).decode()}
        options = {"page": HOME, "edits": [], "hasTools": True, "reset": reset}
        data = {"palette": CLASS_LOOKS, "options": options, "mostInFlight": MOST_IN_FLIGHT}
        return page_in_one_file("notebook/main.js", "linclass", data, look="lc-notebook")

    def _still_picture(self) -> str:
        with using(self._catalogue):
            scene = self._now.scene.with_settings(shading=False)
            return still_picture(draw(scene, PAGES[HOME].layout, 1.6, Effort(0, False)), scene)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Where widgets do not run, as on GitHub, a notebook shows the picture."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"image/svg+xml": self._still_picture()}, metadata

    def __repr__(self) -> str:
        return f"<linclass board of {len(self._now.scene.points):,} points>"
