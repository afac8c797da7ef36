"""Citations, and BibTeX as reference managers export it and as people type it."""

import re

import pytest

from harness import Project

BIB = "content/references.bib"
# name: (entry, less its key; how it is cited; its line in the list)
WORKS = {
    "scholar": (
        r"""@article{KEY,
  title={On the $\ell_1$ norm of {B}irds \& 50% of ``bees''}, author={M{\"u}ller, Anna B and Roe, JK},
  journal={J. Ex.}, volume={20}, number={2}, pages={215--232}, year={1958}, publisher={Unshown}}""",
        "Müller and Roe, 1958",
        "Müller, A. B.; Roe, J. K. (1958). On the ℓ1 norm of Birds & 50% of “bees”. J. Ex., 20(2), 215–232.",
    ),
    "zotero_birds_2014-1": (
        r"""@article{KEY,
	title = {Why \textit{{Pygoscelis}} {\textless}b{\textgreater}?},
	url = {https://example.org/unshown}, doi = {10.1000/a\_b<1>},
	abstract = {Private \unknown{x} @ {y}}, journal = {{Ex} {ONE}},
	author = {van der Berg, Jean-Paul and Roe, B. and Doe, C.}, month = mar, year = {2014},
	note = {Publisher: Private}, keywords = {a}, keywords = {b}, file = {C\:\\Private\\a.pdf:application/pdf},
}""",
        "van der Berg et al., 2014",
        "van der Berg, J.-P.; Roe, B.; Doe, C. (2014). Why Pygoscelis <b>? Ex ONE. https://doi.org/10.1000/a_b%3C1%3E",
    ),
    "Jab:2001": (
        r"""@String{conf = "Conference"}
@STRING{full = CONF # " on C#"}
@InProceedings{KEY,
  Author   = "Fran\c{c}ois Mart{\'\i}nez and King, Jr., Al and others", % who
  % title = {Old},
  Title    = "A {"}B{"} " # conf,
  crossref = {parent},
  pages    = {1-9} % last
}
@Proceedings{parent, title = full, year = 2001, editor = {Ed Itor}, publisher = {Pub}}
@Comment{jabref-meta: databaseType:bibtex;}""",
        "Martínez et al., 2001",
        'Martínez, F.; King, A., Jr. et al. (2001). A "B" Conference. In Itor, E. (ed.), Conference on C#, 1–9. Pub.',
    ),
    "body": (
        "@online{KEY, author = {{Food and Drug Office}}, title = {Data}, date = {2020-05-01}, url = {https://a.org/~x?a=1&b=%20}}",
        "Food and Drug Office, 2020",
        "Food and Drug Office (2020). Data. https://a.org/~x?a=1&b=%20",
    ),
    "viet": (
        r"@book{KEY, author = {Nguy{\~{\^e}}n, {\DJ}\'{\uhorn}c and Tr\`{\^a}n Th\d{i} H\h{a}i}, title = {Sách}, edition = {2nd}, year = 2018}",
        "Nguyễn and Trần Thị Hải, 2018",
        "Nguyễn, Đ.; Trần Thị Hải (2018). Sách (edition 2).",
    ),
    "pubmed": (
        "@misc(KEY, author = {Lee DR and Ray, Bo, III}, title = {Pre}, year = {in press}, eprint = {2005.1}, archivePrefix = {arXiv})",
        "Lee and Ray, in press",
        "Lee, D. R.; Ray, B., III (in press). Pre. https://arxiv.org/abs/2005.1",
    ),
    "crossref": (
        r"@article{KEY, title={$\{$A$\}$ CO<sub>2</sub> &amp; \textalpha{}}, DOI={10.1/x}, author={R Core Team and 李 明}, year={2003}, month=july}",
        "R Core Team and 李 明, 2003",
        "R Core Team; 李 明 (2003). A CO2 & α. https://doi.org/10.1/x",
    ),
    "nobody": (
        r"@misc{KEY, title = {Home}, howpublished = {\url{https://a.org/a_b~c}}}",
        "Home, n.d.",
        "Home (n.d.). https://a.org/a_b~c",
    ),
}
PLAIN = """
@book{late, author = {Doe, C.}, title = {Zebras}, year = 2008}
@book{early, author = {Doe, C.}, title = {Ants}, year = 2008}
@book{roe, author = {Roe, B. and Ånd, Z.}, title = {Bees}, year = 1999}
@book{o'neil, author = {O'Neil, P.}, title = {Cats}, year = 1990}
@book{uncited, author = {Private, P.}, title = {Private}, year = 1999}
@book{broken, title = {Private
"""
FORMS = {
    "[@roe]": "(Roe and Ånd, 1999)",
    "[see *also* @late, pp. 123–145; @early, ch. 2 on {{ 3 }} ants]": "(see also Doe, 2008b, pp. 123–145; Doe, 2008a, ch. 2 on 3 ants)",
    "@roe, and @early [p. 300].": "Roe and Ånd (1999), and Doe (2008a, p. 300).",
    "Roe [-@roe], [@late,\n@{o'neil}]": "Roe (1999), (Doe, 2008b; O'Neil, 1990)",
    "`[@roe]` \\@roe me@roe.org @someone [@someone](https://a.org/@roe)": "[@roe] @roe me@roe.org @someone @someone",
    "[by @roe](https://a.org/)": "by Roe and Ånd (1999)",
}


def words(element):
    return " ".join(element.get_text().split())


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("citations"))
    bib = "\n".join(entry.replace("KEY", key) for key, (entry, _, _) in WORKS.items()) + PLAIN
    exports = "\n\n".join(f"[@{key}]" for key in WORKS) + "\n\n## Sources"
    files = {f"content/exports/{code}.md": exports for code in ("en", "vi")}
    project.write(files | {BIB: "\ufeff" + bib.replace("\n", "\r\n")}, md="\n\n".join(FORMS)).build("--strict")
    return project


@pytest.mark.parametrize("key", WORKS)
def test_an_entry_is_read_as_it_was_exported(built, key):
    page = built.page(name="exports")
    assert words(page.select("a.citation")[list(WORKS).index(key)]) == WORKS[key][1]
    assert words(page.find(id=f"ref-{key}")) == WORKS[key][2]


def test_markup_in_an_entry_is_kept_and_its_text_stays_text(built):
    page = built.page(name="exports")
    assert [words(each) for each in page.select(".references :is(i, b, msub)")] == ["ℓ1", "Pygoscelis"]
    assert page.select('link[href*="math"]') and [words(h2) for h2 in page.select(".text h2")] == ["Sources"]
    assert not any(b"Private" in file.read_bytes() for file in built.site.rglob("*.html"))


def test_each_form_of_citation(built):
    assert [words(paragraph) for paragraph in built.select(".text > p")] == list(FORMS.values())
    assert [item["id"] for item in built.select(".references li")] == ["ref-early", "ref-late", "ref-o'neil", "ref-roe"]
    assert built.select(".text > p em") and not built.select("a a")
    assert "Roe và Ånd, 1999" in built.text("vi") and "Tài liệu tham khảo" in built.text("vi")
    assert "Martínez và cộng sự" in built.text("vi", "exports")


FLAWS = {
    "title = {T}\n year = 2000": "the title of 'k0' cannot be read",
    "title = {T}, publisher = jasa": "no @string defines 'jasa'",
    "title = {T}, year = 1, year = 2": "two fields named year",
    "title = {A \\foo B}": "\\foo is not known",
    "title = {Costs $5}": "write a price as",
    "title = {T}, author = {Doe, Roe, Poe}": "put `and` between people",
    "title = {T}, editor = {A. Doe & B. Roe}": "put `and` between people",
    "title = {T}, url = {javascript:alert(1)}": "an address begins with https://",
    "title = {T}, doi = {none}": "is no DOI",
    "title = {T}, crossref = {gone}": "there is no entry 'gone'",
    "author = {A}": "has no title",
    "title = {T": "see that its braces",
}


def test_a_flaw_in_a_cited_entry_stops_the_build_at_its_line(project):
    bib = "".join(f"@book{{k{n}, {fields}}}" + "\n" * (3 - fields.count("\n")) for n, fields in enumerate(FLAWS))
    text = " ".join(f"[@k{n}]" for n in range(len(FLAWS))) + " [@twice]"
    messages = project.write({BIB: bib + "@book{twice, title = {A}}\n@book{twice, title = {B}}"}, md=text).fail()
    for number, cause in enumerate(FLAWS.values()):
        assert re.search(f"references.bib:{3 * number + 1}: .*{re.escape(cause)}", messages), cause
    assert f"the key 'twice' is already used on line {3 * len(FLAWS) + 1}" in messages


def test_a_wrong_key_is_named_at_its_line(project):
    assert "en.md:1: cannot cite 'roe': put its entry in" in project.write(md="[@roe] [ask @me]").fail()
    messages = project.write({BIB: PLAIN}, md="A\nb [@early;\n@late] [@ealry].\nBy @latte and @new2020: 0.5").fail()
    assert "en.md:3: content/references.bib has no key 'ealry'; did you mean 'early'?" in messages
    assert re.search(r"en.md:4: warning: @latte is shown as text.*did you mean 'late'", messages)
    assert "en.md:4: warning: @new2020" in messages and "en.md:4: warning: the number 0.5" in messages


def test_languages_cite_alike_and_a_result_in_a_citation_is_still_checked(project):
    messages = project.write({BIB: PLAIN}, en="[@roe, who found 45%]\n\n@late", vi="@roe").build()
    assert "en.md:3: warning: the citation @late is here, but not in content/page/vi.md" in messages
    assert "en.md:1: warning: the number 45% is typed" in messages


def test_a_rebuild_follows_the_bibliography_and_the_projects_own_style(project):
    project.write(md="By @roe [p. 1].").build()
    assert "By Roe and Ånd (1999, p. 1)." in project.write({BIB: PLAIN}).build() + project.text()
    assert "(2001, p. 1)" in project.write({BIB: PLAIN.replace("1999", "2001")}).build() + project.text()
    style = {"templates/citation.html": "[{{ cites[0].work.number }}]", "templates/reference.html": "{{ work.title }}!"}
    project.write(style).build("--strict")
    assert project.text().endswith("By [1]. References Bees!")
    assert "templates/reference.html:1: " in project.write({"templates/reference.html": "{{ work.titel }}"}).fail()
