"""From each released version of the scene format to the next. None of these is ever removed."""

from copy import copy
from typing import Any

from ..datasets.old_origins import OWN_ROWS, with_inferred_origins
from ..datasets.old_sources import with_inferred_sources
from ..scene import Role
from ..scene.settings import OWNERS, SWITCH_NAMES

VERSION = 4
# In version 1 these repeated what the points, the probe and the method's prior hold.
SECOND_COPIES = ("city_means", "city_spreads", "city_prior", "temperature")
# Earlier versions wrote out the switches that nobody had touched, too.
OLD_DEFAULTS = {
    "surface": "posterior",
    "activation": "identity",
    "assumption_holds": True,
    "sweep": "distance",
}

Content = dict[str, Any]


def migrated(content: Content, version: int) -> Content:
    """The content in today's format. Any of the wrong shape is left for validation to name."""
    if version < 2:
        content = {("lesson" if key == "step" else key): value for key, value in content.items()}
        content["scene"] = with_grouped_settings(content.get("scene"))
    if version < 3:
        content = content | {"scene": _with_switches(_with_origins(content.get("scene")))}
    if version < 4:
        content = content | {"scene": _with_sources(content.get("scene"))}
    return content


def _with_sources(scene: Any) -> Any:
    match scene:
        case {"points": dict(points), "settings": {"board": {"held_out_percent": percent}}}:
            return scene | {"points": with_inferred_sources(points, percent)}
        case {"points": dict(points)}:
            return scene | {"points": with_inferred_sources(points, 0)}
    return scene


def _with_origins(scene: Any) -> Any:
    match scene:
        case {"points": dict(points)} if isinstance(groups := scene.get("settings", {}), dict):
            if isinstance(knobs := groups.get("experiment", {}), dict):
                rest = {name: value for name, value in knobs.items() if name != OWN_ROWS}
                points = with_inferred_origins(points, knobs)
                return scene | {"points": points, "settings": groups | {"experiment": rest}}
    return scene


def _with_switches(scene: Any) -> Any:
    if not isinstance(scene, dict) or not isinstance(groups := scene.get("settings"), dict):
        return scene
    groups = {name: copy(group) for name, group in groups.items()}
    switches = {
        new: value
        for group in [groups, *groups.values()]
        for old, new in SWITCH_NAMES.items()
        if isinstance(group, dict) and (value := group.pop(old, None)) is not None
        if value != OLD_DEFAULTS.get(old)
    }
    return scene | {"settings": groups | {"switches": switches}}


def with_grouped_settings(scene: Any) -> Any:
    """A scene whose settings may stand in one flat table, as version 1 has them."""
    if not isinstance(scene, dict) or not isinstance(flat := scene.get("settings", {}), dict):
        return scene
    grouped: Content = {"board": {"held_out_percent": _held_out_percent(scene)}}
    for name, value in flat.items():
        if group := (OWNERS | {OWN_ROWS: "experiment"}).get(name):
            name, value = group, {name: value}
        if isinstance(value, dict) and isinstance(grouped.get(name), dict):
            value = grouped[name] | value
        if name not in SECOND_COPIES:
            grouped[name] = value
    return scene | {"settings": grouped}


def _held_out_percent(scene: Content) -> float:
    match scene:
        case {"points": {"roles": [_, *_] as roles}}:
            return 5 * round(20 * roles.count(Role.HELD_OUT) / len(roles))
    return 0
