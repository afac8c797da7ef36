"""Where a table's digits and a number's unit fall on the screen."""

import pytest

from harness import Project, served

VALUES = """
rows = [{"a": 1234.5, "b": 0.5}, {"a": 1.111, "b": 0.03125}, {"a": 70000, "b": 1}, {"a": None, "b": 0.25}]
mass = 49.7
"""
TEXT = "{{ table(rows) }}\n\n" + " ".join(
    f"{'a' * length} {{{{ mass }}}} g, **{{{{ mass }}}}**\nmm" for length in range(1, 30)
)
# For each cell of a column, where its whole digits end.
ENDS = """(column) => [...document.querySelectorAll(`td:nth-child(${column})`)].map((cell) => {
    const range = new Range();
    range.setStart(cell.firstChild, 0);
    range.setEnd(cell.firstChild, cell.textContent.split(",")[0].length);
    return range.getBoundingClientRect().right;
})"""
# For each space after a number, whether a line ends there.
BREAKS = """() => {
    const walker = document.createTreeWalker(document.querySelector(".table + p"), NodeFilter.SHOW_TEXT);
    const tops = [];
    while (walker.nextNode()) {
        for (const word of walker.currentNode.data.matchAll(/49,7|g|mm/g)) {
            const range = new Range();
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + 1);
            tops.push(range.getBoundingClientRect().top);
        }
    }
    return tops.flatMap((top, i) => (i % 2 ? [Math.abs(top - tops[i - 1]) > 5] : []));
}"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("results"))
    project.write(values=VALUES, md=TEXT).build("--strict")
    with served(project.site) as url:
        yield url + "vi/page/"


def test_decimal_marks_align_and_a_number_keeps_its_unit_on_its_line(visit, url):
    page = visit(url, 360)
    page.evaluate("document.fonts.ready")
    for column in (1, 2):
        ends = page.evaluate(ENDS, column)
        assert len(ends) == 4 and max(ends) - min(ends) < 1
    assert page.evaluate(BREAKS) == [False] * 58
