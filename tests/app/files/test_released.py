"""Scenes, links and addresses of earlier releases still open."""

import json

from linclass_app.files.migrations import OLD_DEFAULTS, SECOND_COPIES, VERSION
from linclass_app.files.scenes import read_link, read_scene, scene_file
from linclass_app.navigation.site_map import PAGES, address_of
from linclass_app.scene.settings import SWITCH_NAMES
from tests.scenes import RELEASED, fits_of

STEPS = [(page, step.slug) for page, topic in PAGES.items() for step in topic.lessons]


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_a_released_file_and_link_open_whole():
    """The samples are never rewritten: a new format gets new ones, and a migration."""
    data = (RELEASED / "scene-1.json").read_bytes()
    page_scene = read_scene(data)
    written = json.loads(data)
    assert written["step"] == page_scene.lesson and written["own"] == page_scene.own
    flat = written["scene"].pop("settings")
    assert holds(page_scene.scene.model_dump(mode="json"), written["scene"])
    for name in flat.keys() - set(SECOND_COPIES):
        value = page_scene.scene.settings.value_of(SWITCH_NAMES.get(name, name))
        assert holds(OLD_DEFAULTS.get(name) if value is None else value, flat[name])
    assert read_link((RELEASED / "link-1.txt").read_text().strip().partition("=")[2]) == page_scene
    assert fits_of(page_scene.scene)[0].weights.shape == (3, 4)


def test_a_file_of_the_second_version_opens_whole():
    data = (RELEASED / "scene-2.json").read_bytes()
    written = json.loads(data) | {"version": VERSION}
    opened = json.loads(scene_file(read_scene(data)))
    switches = opened["scene"]["settings"]["switches"]
    for group in written["scene"]["settings"].values():
        for old in SWITCH_NAMES.keys() & (group if isinstance(group, dict) else ()):
            assert switches.get(SWITCH_NAMES[old], OLD_DEFAULTS.get(old)) == group.pop(old)
    assert holds(opened, written)


def test_a_file_of_the_third_version_opens_whole():
    data = (RELEASED / "scene-3.json").read_bytes()
    assert holds(json.loads(scene_file(read_scene(data))), json.loads(data) | {"version": VERSION})


def test_a_file_of_the_fourth_version_opens_whole():
    data = (RELEASED / "scene-4.json").read_bytes()
    assert holds(json.loads(scene_file(read_scene(data))), json.loads(data) | {"version": VERSION})


def test_released_addresses_still_exist():
    offered = {f"{address_of(page)}?lesson={step}" for page, step in STEPS}
    assert offered >= set((RELEASED / "addresses.txt").read_text().split())
