"""Each page's address and main gesture."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from benchmarks.driver import Server
from linclass_app.navigation.site_map import BUILT_IN, PAGES
from linclass_app.scene import Role, handles
from linclass_core import GaussianClassifier, LogisticRegression


def test_a_page_opens_as_a_new_servers_first_request(tab, spare_port):
    with Server(port=spare_port) as server:
        tab.open(f"{server.url}/bayesian")
        expect(tab.page.locator(".lc-lesson h1")).to_have_text(PAGES["bayesian"].lessons[0].title)
        expect(tab.page.get_by_test_id("stSidebar")).to_contain_text("Data")


def test_the_perceptron_steps_as_by_hand(visit):
    tab = visit("/perceptron")
    caption = tab.page.locator(".lc-caption")
    expect(caption).to_contain_text("Start.")
    for button, sum_shown in [
        ("Jump to end", "after 9 updates. w = (w₀, w₁, w₂) = (3, 2, −2)"),
        ("Step forward", "(0, 0, 0)"),
        ("Step forward", "(0, 0, 0) + 1·(−1)·(1, −1, 1) = (−1, 1, −1)"),
        ("Step forward", "(−1, 1, −1) + 1·(+1)·(1, 1, 1) = (0, 2, 0)"),
        ("Step forward", "(0, 2, 0) + 1·(+1)·(1, 0, −1) = (1, 2, −1)"),
        ("Step back", "= (0, 2, 0)"),
    ]:
        frames = tab.frames
        tab.press(button)
        expect(caption).to_contain_text(sum_shown)
        assert tab.frames > frames
    tab.page.keyboard.press("ArrowLeft")
    expect(caption).to_contain_text("Update 1 of 9")
    tab.page.get_by_label("Steps a second").select_option("60")
    tab.press("Play")
    expect(caption).to_contain_text("Result")


def test_the_camera_survives_an_edit(visit):
    tab = visit("/logistic?lesson=separable")
    space = tab.page.locator(".lc-space .js-plotly-plot")
    expect(space.locator("canvas")).to_have_count(1)
    camera = "(graph) => Object.values(graph._fullLayout.scene._scene.getCamera().eye)"
    first, box = space.evaluate(camera), space.bounding_box()
    tab.page.mouse.move(box["x"] + 150, box["y"] + 120)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] - 60, box["y"] + 130, steps=4)  # and so out of the plot
    tab.page.mouse.up()
    tab.page.wait_for_timeout(600)
    turned = space.evaluate(camera)
    tab.click(3, 3)
    tab.wait_for_points(41)
    tab.settle()
    assert not np.allclose(turned, first, atol=0.1)
    assert_allclose(space.evaluate(camera), turned, atol=0.02)

    # A turn at the very moment of a redraw counts too. Only a script can be that quick.
    turn_as_it_is_redrawn = """(graph, camera) => graph.once("plotly_afterplot", () => {
      const canvas = graph.querySelector("canvas");
      const { x, y } = canvas.getBoundingClientRect();
      for (const [across, buttons] of [[150, 0], [150, 1], [200, 1], [200, 0]]) {
        const where = { clientX: x + across, clientY: y + 120, buttons, bubbles: true };
        canvas.dispatchEvent(new MouseEvent("mousemove", where));
      }
      window.eye = camera(graph);
    })"""
    space.evaluate(turn_as_it_is_redrawn, tab.page.evaluate_handle(f"() => {camera}"))
    tab.page.keyboard.press("Control+z")
    assert not np.allclose(tab.page.wait_for_function("window.eye").json_value(), turned, atol=0.1)


@pytest.mark.parametrize(
    ("path", "model"),
    [
        ("/logistic", LogisticRegression()),
        ("/generative?lesson=prior", GaussianClassifier(priors=[0.5, 0.5])),
    ],
)
def test_the_probe_crosses_the_line(visit, path, model):
    tab = visit(path)
    tab.drag(tab.scene.settings.board.probe, (-1, 0))
    points, probe = tab.scene.points, tab.scene.settings.board.probe
    assert_allclose(probe, (-1, 0), atol=0.03)
    posterior = model.fit(points.X, points.labels).predict_proba([probe])[0, 1]
    expect(tab.page.locator(".lc-panel")).to_contain_text(f"{posterior:.3f}")


def test_the_outliers_move_as_one_and_their_angle_is_live(visit):
    tab = visit("/outliers")
    before = tab.scene.points
    angle = tab.page.locator(".lc-panel tbody td").first
    expect(angle).to_contain_text("26.6")
    tab.drag(before.X[-1], before.X[-1] - [6, 2], release=False)
    expect(angle).not_to_contain_text("26.6")
    tab.page.mouse.up()
    moved = tab.scene.points.X - before.X
    assert_allclose(moved, np.outer(before.roles == Role.OUTLIER, [-6, -2]), atol=0.05)

    tab.open_panel("Influence")
    expect(tab.page.locator(".lc-panel")).to_contain_text("The points that matter most")
    tab.open_panel("Sweep")
    assert "Least squares" in tab.download("CSV").read_text("utf-8")


def test_a_finding_goes_as_a_drag_begins_and_nothing_shifts(visit):
    tab = visit("/outliers")
    card, outlier = tab.page.locator(".lc-lesson"), tab.scene.points.X[-1]
    expect(card).to_contain_text("27°")
    box = card.bounding_box()
    tab.drag(outlier, outlier - [6, 2], release=False)
    expect(card).not_to_contain_text("27°")
    assert card.bounding_box() == box
    tab.page.mouse.up()
    tab.settle()
    assert "27°" not in card.text_content() and card.bounding_box()["height"] < box["height"]
    tab.press("Undo")
    expect(card).to_contain_text("27°")


def test_a_panel_that_cannot_follow_a_drag_fades_until_it_ends(visit):
    tab = visit("/outliers")
    panel, outlier = tab.page.locator(".lc-panel"), tab.scene.points.X[-1]
    tab.drag(outlier, outlier - [3, 1], release=False)
    expect(panel).not_to_contain_text("26.6")
    expect(panel).to_have_css("opacity", "1")
    tab.page.mouse.up()
    tab.open_panel("Sweep")
    expect(panel).to_contain_text("dotted: now")
    # A place that no other test sweeps, since the shared server would have that sweep ready.
    tab.drag(outlier - [3, 1], outlier - [5, 3], release=False)
    expect(panel).to_have_css("opacity", "0.35")
    tab.page.mouse.up()
    expect(panel).to_have_css("opacity", "1")


def test_outliers_are_typed_flipped_and_switched_off(visit):
    tab = visit("/outliers")
    tab.press("Flip label")
    expect(tab.page.locator(".lc-panel")).not_to_contain_text("26.6")
    assert not tab.scene.points.labels[80:].any()
    tab.page.get_by_text("Outliers count in the fit").click()
    expect(tab.page.locator(".lc-panel")).to_contain_text("switched off")
    tab.press("Add")
    tab.press("Add outliers here")
    tab.wait_for_points(91)
    assert tab.scene.points.X[-1].tolist() == [9.36, 4]


def test_the_line_turns_with_its_normal(visit):
    tab = visit("/geometry")
    pivot = handles.pivot(tab.scene)
    tab.drag(pivot + tab.scene.placed_weights[1:], pivot - [0, 2])
    assert_allclose(tab.scene.placed_weights, [6, 0, -2], atol=0.08)


def test_a_segment_stays_in_an_argmax_region(visit):
    tab = visit("/multiclass?lesson=argmax")
    panel = tab.page.locator(".lc-panel")
    expect(panel).to_contain_text("so is every point between them")
    tab.drag(tab.scene.settings.board.second_probe, (-4.5, 4.5))
    expect(panel).to_contain_text("Put P and Q in the same")


def test_a_residual_follows_its_point(visit):
    tab = visit("/least-squares")
    words = tab.page.locator(".lc-panel .lc-note")
    before = words.text_content()
    tab.drag(tab.scene.points.X[0], (0, 0))
    expect(words).not_to_have_text(before)


def test_fishers_direction_is_dragged_and_snapped(visit):
    tab = visit("/fisher")
    w = tab.page.locator("[data-testid=board] .textpoint", has_text="w")
    expect(w).to_be_visible()
    centre, angle = tab.scene.points.X.mean(axis=0), np.radians(tab.scene.settings.fisher.angle)
    tab.drag(centre + 0.36 * 12.4 * np.array([np.cos(angle), np.sin(angle)]), centre - [0, 4])
    assert tab.scene.settings.fisher.angle == pytest.approx(-90, abs=1)
    tab.press("Snap to Fisher's optimum")
    expect(tab.page.locator(".lc-panel")).to_contain_text("misclassifies 0 of 160")


def test_a_bump_is_dragged_and_a_term_switched_off(visit):
    tab = visit("/basis")
    tab.page.get_by_test_id("stSidebar").get_by_text("x₁x₂").click()
    expect(tab.page.locator(".lc-status")).to_contain_text("can separate these points")
    tab.press("Next lesson")
    tab.drag(tab.scene.basis.centres[1], (2, 2))
    assert_allclose(tab.scene.basis.centres[1], [2, 2], atol=0.05)


def test_a_drawn_digit_is_read_and_the_projection_sent_on(visit):
    tab = visit("/digits")
    tab.press("Wipe")
    expect(tab.page.locator(".lc-panel")).to_contain_text("Draw a digit")
    box, mouse = tab.page.locator(".lc-paper").bounding_box(), tab.page.mouse
    mouse.move(box["x"] + 100, box["y"] + 30)
    mouse.down()
    mouse.move(box["x"] + 102, box["y"] + 170, steps=6)
    mouse.up()
    expect(tab.page.locator(".lc-panel")).to_contain_text("Read as 1")
    tab.press("Send to the Playground")
    expect(tab.page.locator(".lc-lesson h1")).to_have_text("Your own points")
    tab.wait_for_points(1797)
    tab.settle().click(-10, -8)  # the digits' page has only Pan, which must not stay on
    tab.wait_for_points(1798)


def test_a_lesson_opens_on_its_own_points_and_offers_the_users(visit):
    tab = visit()
    count = len(tab.scene.points)
    tab.click(0, 4)
    tab.go_to("outliers")
    tab.wait_for_points(90)
    tab.press("Use my points")
    tab.wait_for_points(count + 1)
    tab.press("Reset the lesson")
    tab.wait_for_points(90)
    expect(tab.page.get_by_text("about other points")).to_be_hidden()


def test_the_player_keeps_its_place_through_a_zoom_and_a_move_of_the_probe(visit):
    tab, caption = visit("/logistic"), "Pass 1 of"
    for key in ("Home", "ArrowRight", "+"):
        tab.page.keyboard.press(key)
    tab.page.wait_for_timeout(700)
    tab.drag(tab.scene.settings.board.probe, (0, 0))
    assert_allclose(tab.scene.settings.board.probe, 0, atol=0.05)
    expect(tab.page.locator(".lc-caption")).to_contain_text(caption)


def test_streamlits_widgets_leave_each_lesson_as_written(visit):
    """These three pages have every kind of widget."""
    tab = visit("/perceptron?lesson=pocket")
    keys = list(BUILT_IN)
    for key in keys[keys.index("perceptron/pocket") : keys.index("logistic/race")]:
        lesson = BUILT_IN[key].lesson
        expect(tab.page.locator(".lc-lesson h1")).to_have_text(lesson.title)
        if "solver" in lesson.scene().models[0].options:
            expect(tab.page.get_by_role("radio", name="IRLS")).to_be_checked()
        tab.page.keyboard.press("Control+y")  # changes nothing, and sends the controls' values
        assert tab.scene == lesson.scene(), key
        tab.press("Next lesson")


def test_the_cluster_holds_together_on_a_large_screen(tab, server):
    tab.page.set_viewport_size({"width": 1920, "height": 1080})
    tab.open(f"{server.url}/outliers")
    before = tab.scene.points
    tab.drag(before.X[-1], before.X[-1] - [3, 2])
    moved = tab.scene.points.X - before.X
    assert_allclose(moved, np.outer(before.roles == Role.OUTLIER, [-3, -2]), atol=0.05)


def test_angles_are_whole_when_the_boards_are_small(visit):
    work = PAGES["outliers"].lessons[1].scene().with_settings(side_by_side=True)
    tab = visit("/outliers", scene=work, page="outliers")
    for plot in tab.page.locator("[data-testid=board] .lc-plot").all():
        expect(plot).not_to_contain_class("lc-live")
        frame, label = (
            plot.locator(part).first.bounding_box() for part in (".gridlayer", ".textpoint")
        )
        for start, size in (("x", "width"), ("y", "height")):
            assert frame[start] <= label[start] <= frame[start] + frame[size] - label[size]


def test_the_overview_the_glossary_and_a_surface_in_the_boards_place(visit):
    tab = visit()
    term = tab.page.get_by_role("term").first
    term.focus()
    assert "weighted sums" in term.evaluate("(e) => getComputedStyle(e, '::after').content")
    tab.press("Overview")
    tab.page.get_by_role("dialog").get_by_role("button", name="Many likely lines").click()
    expect(tab.page.locator(".lc-page-title")).to_have_text("Bayesian logistic regression")
    before, tab = tab.page.get_by_test_id("board").bounding_box(), tab.settle()
    tab.open_panel("3D")
    tab.press("Put the panel in the board's place")
    surface = tab.settle().page.locator(".lc-space").bounding_box()
    assert surface["width"] >= before["width"] - 1 and surface["height"] >= 480


def test_the_probe_follows_the_player(visit):
    tab = visit("/logistic")
    panel = tab.page.get_by_role("tabpanel")
    finished = panel.locator(".lc-equation").inner_text()
    tab.press("Jump to start")
    expect(panel).to_contain_text("score a = 0,")
    tab.press("Jump to end")
    expect(panel.locator(".lc-equation")).to_have_text(finished, use_inner_text=True)
