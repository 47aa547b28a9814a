"""The HTML of a page. It is only a frame and a menu: the modules in web/ fill it."""

import json
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from ...navigation.page import Page
from ...navigation.site_map import HOME, PAGES
from ..assets import WEB, modules_of

TEMPLATE = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))


def folder_of(page: str) -> str:
    return "" if page == HOME else f"{page}/"


def _links(pages: Iterable[Page], root: str) -> str:
    return "".join(
        f'<a href="{root}{folder_of(page.slug)}" data-page="{page.slug}">{escape(page.title)}</a>'
        for page in pages
    )


def _menu(root: str) -> str:
    sections: dict[str, list[Page]] = {}
    for page in PAGES.values():
        sections.setdefault(page.section, []).append(page)
    return "".join(
        f'<div data-section="{section}">{_links(pages, root)}</div>'
        if section
        else _links(pages, root)
        for section, pages in sections.items()
    )


def page_html(page: Page, assets: str, is_course_only: bool = False) -> str:
    """A page's HTML. Every address in it is relative, so the site works under any folder."""
    root = "./" if page.slug == HOME else "../"
    assets = root + assets
    return TEMPLATE.substitute(
        title=escape(page.title),
        page=page.slug,
        shows="course" if is_course_only else "all",
        root=root,
        assets=assets,
        site_modules=json.dumps(modules_of("site/main.js")),
        figure_modules=json.dumps(modules_of("site/figure.js")),
        logo=(WEB / "logo.svg").read_text(encoding="utf-8").strip(),
        menu=_menu(root),
    )
