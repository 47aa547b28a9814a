"""The terms that a lesson or a panel explains."""

from linclass_app.navigation.site_map import BUILT_IN, PAGES
from linclass_app.prose.glossary import GLOSSARY
from linclass_app.prose.markdown import paragraphs
from tests.scenes import panel_text


def test_a_term_is_explained_once_and_every_term_is_used():
    assert paragraphs("A prior, two priors, `prior`.", explains=True).count("lc-term") == 1
    words = " ".join(
        f"{s.lesson.title} {s.lesson.text} {s.lesson.finding} {s.lesson.task}"
        for s in BUILT_IN.values()
    ).lower()
    for page in (
        "playground",
        "geometry",
        "multiclass",
        "least-squares",
        "decisions",
        "perceptron",
    ):
        first = PAGES[page].lessons[0].scene()
        panels = PAGES[page].layout.panels
        words += " ".join(panel_text(page, first, panel=each.name) for each in panels).lower()
    assert [term for term in GLOSSARY if term.lower() not in words] == []
