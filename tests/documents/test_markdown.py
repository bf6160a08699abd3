import html
import re

import cmarkgfm
import pytest

import derive
from tests.support import CASES, LANGUAGES, case

HOSTILE = r"50% & <b>_{x}\input{y} *a* $b$ [c](d) | α"


def assert_formulas_survive(markdown):
    page = html.unescape(cmarkgfm.github_flavored_markdown_to_html(markdown))
    for formula in re.findall(r"\$\$.+?\$\$|\$[^$\n]+\$", markdown, flags=re.DOTALL):
        # Markdown halves the \\ that ends a line into a line break, which GitHub restores.
        assert formula.replace(" \\\\\n", " \\\n") in page
    outside = re.sub(r"\$\$.+?\$\$", "", markdown, flags=re.DOTALL)
    for inline in re.finditer(r"(.?)\$([^$\n]+)\$", outside):
        assert inline[1] in ("", " ") and inline[2] == inline[2].strip()
    assert not re.search(r"\^\*|\}_|\\[,;{}|]|\\operatorname|\\tag|^[+-] ", markdown, flags=re.M)


@pytest.mark.parametrize("name", CASES)
def test_formulas_pass_githubs_parser(name):
    for detail, lang in zip(("textbook", "full"), LANGUAGES, strict=True):
        assert_formulas_survive(derive.explain(case(name), detail=detail).render("md", lang))


def test_a_users_text_stays_text():
    worked = derive.explain(derive.Problem([0, 1], [HOSTILE, "b"], title=HOSTILE))
    for page in (
        cmarkgfm.github_flavored_markdown_to_html(worked.render("md")),
        worked.render("html"),
    ):
        assert html.unescape(re.search("<h1>(.*)</h1>", page)[1]) == HOSTILE
        assert "<b>" not in page


def test_figures_go_into_a_folder_beside_the_file(tmp_path):
    worked = derive.explain(derive.load("lihang-example-7.2"))
    worked.save(tmp_path / "my notes.md")
    links = re.findall(r"!\[.*\]\((.+)\)", (tmp_path / "my notes.md").read_text(encoding="utf-8"))
    assert len(links) == 2
    assert all((tmp_path / link).read_bytes().startswith(b"\x89PNG") for link in links)
    assert "![" not in worked.render("md")
