"""Frames, models and results as analysts hold them: one build for all that reads rightly, and one for all that is refused."""

import json

import pytest
from bs4 import BeautifulSoup

from harness import Project

VALUES = """
import datetime
import numpy as np, pandas as pd, pint, polars as pl, pyarrow as pa, statsmodels.formula.api as smf
from scipy import stats
from uncertainties import ufloat

birds = pd.DataFrame({
    "species": ["Adelie", "Adelie", "Gentoo", "Gentoo", "Gentoo"], "sex": list("fmfmm"),
    "body mass": [3400, 4000, 4700, 5500, 5700], "bill": [37.25, 40.5, None, 49.5, 50.5],
})
summary = birds.describe()
means = birds.groupby("species")[["body mass", "bill"]].mean()
errors = birds.groupby("species")[["body mass", "bill"]].sem()
by_sex = birds.groupby(["species", "sex"])[["body mass"]].mean()
spread = birds.groupby("species").agg({"bill": ["min", "max"]})
counts = birds.species.value_counts()
bins = pd.cut(birds["body mass"], [0, 4500, np.inf]).value_counts(sort=False)
own = pd.DataFrame({"index": [7], "loc": [8], "columns": [9]})
years = pd.Series([1200, 12000], [1935, 1936], name="output")
days = pd.Series([1.5, 2.5, 3.5], pd.date_range("2026-03-01", periods=3))
quarters = pd.Series([1, 2], pd.period_range("2026Q1", periods=2, freq="Q"))
month, fiscal = pd.Period("2026-03"), pd.Period("2026Q1", "Q-MAR")
wait = pd.Timedelta(days=1, hours=2, seconds=1.5)
holes = pd.DataFrame({"n": pd.array([1, None], "Int64"), "when": [pd.Timestamp("2026-03-01"), pd.NaT], "s": ["a", None]})
polar = pl.DataFrame({"k": ["x", "y"], "v": [0.5, None], "on": [datetime.date(2026, 3, 1)] * 2})
arrow = pa.table({"k": ["x", "y"], "v": [1, 2]})
fit = smf.ols("y ~ km", pd.DataFrame({"km": [1, 2, 3, 4], "y": [2.0, 4.5, 5.5, 8.0]})).fit()
ci = fit.conf_int()
test = stats.binomtest(9, 10)
g, length = ufloat(9.8123, 0.0234), pint.Quantity(201.26, "mm")
records = [{"name": "b", "n": 2}, {"name": "a", "n": 1.25, "note": "<i>|*x*"}]
faces, narrow = pd.Series([1, 3, 3, 4]).value_counts(), pl.Series([0.1, None], dtype=pl.Float32)
endless = pd.DataFrame({"a": [1, np.inf]})
long = np.zeros((20_001, 1))

class Model:
    weights = np.array([0.5, 1.5])
    @property
    def dear(self): raise SystemExit("it was computed unasked")
    @property
    def broken(self): return 1 / 0
model = Model()
"""

# An expression, and how it reads in English and, if that differs, in Vietnamese.
SHOWN = [
    ("len(birds) ~ birds[0].sex ~ birds[-1]['body mass']", "5f5700"),
    ("birds.columns", "species, sex, body mass, bill"),
    ("birds.shape[1] ~ birds.index[4] ~ birds[2:][0].index", "442"),
    ("birds['body mass'][:2]", "3400, 4000", "3400; 4000"),
    ("birds[['sex', 'bill']].columns", "sex, bill"),
    ("birds.bill | reject('missing') | max", "50.5", "50,5"),
    ("summary.loc['mean']['body mass'] ~ '/' ~ summary.loc['50%', 'bill']", "4660/45"),
    ("summary.iloc[0, 1] ~ summary.iloc[-1].index", "4max"),
    ("summary.loc['min':'50%'].index", "min, 25%, 50%"),
    ("means.loc['Gentoo'].bill ~ means[0].species ~ means.index[1]", "50AdelieGentoo"),
    ("means.loc[['Gentoo', 'Adelie'], 'body mass']", "5300, 3700", "5300; 3700"),
    ("by_sex.loc['Gentoo', 'm']['body mass']", "5600"),
    ("by_sex.loc[('Gentoo', 'm'), 'body mass'] ~ by_sex.loc['Adelie'].index[1]", "5600m"),
    ("spread['bill', 'max'].Adelie", "40.5", "40,5"),
    ("counts.Gentoo ~ counts['Adelie'] ~ counts.index[0] ~ counts.name", "32Gentoocount"),
    ("counts[:1].items()", "(Gentoo, 3)", "(Gentoo; 3)"),
    ("counts | dictsort | first | last", "2"),
    ("own.index[0] ~ own.loc[0] ~ own[0].index ~ own[0].columns", "7879"),
    ("years[1936] ~ '/' ~ years.iloc[0]", "12,000/1200", "12.000/1200"),
    ("days['2026-03-02'] ~ '/' ~ days.loc[days.index[2]]", "2.5/3.5", "2,5/3,5"),
    ("quarters.index[1] ~ '/' ~ quarters['2026Q1']", "Q2 2026/1", "Q2 2026/1"),
    ("month ~ '/' ~ month.year ~ '/' ~ fiscal", "March 2026/2026/2026Q1", "tháng 3 năm 2026/2026/2026Q1"),
    ("wait", "1 day 2 hours 1.5 seconds", "1 ngày 2 tiếng 1,5 giây"),
    ("wait.total_seconds() | fixed(0)", "93,602", "93.602"),
    ("bins.index[0] ~ ' ' ~ bins.index[1]", "(0, 4500] (4500, ∞]", "(0; 4500] (4500; ∞]"),
    ("holes[1].values() | select('missing') | length ~ holes[0].values() | select('missing') | length", "30"),
    ("polar.v[0] ~ polar[1].k ~ (1 if polar.v[1] is missing)", "0.5y1", "0,5y1"),
    ("narrow[0] | exact", "0.1", "0,1"),
    ("sum(arrow.v) ~ arrow[1].k ~ arrow.columns[0]", "3yk"),
    ("fit.params.km | fixed(2) ~ '/' ~ fit.model.exog_names[1]", "1.90/km", "1,90/km"),
    ("fit.params | pm(fit.bse)", "0.25 ± 0.58, 1.90 ± 0.21", "0,25 ± 0,58; 1,90 ± 0,21"),
    ("ci.loc['km'] | fixed(2) | interval", "[0.99, 2.81]", "[0,99; 2,81]"),
    ("test.pvalue | exact", "0.021484375", "0,021484375"),
    ("model.weights[1]", "1.5", "1,5"),
    ("g", "9.812 ± 0.023", "9,812 ± 0,023"),
    ("g | fixed(2) ~ '/' ~ g.std_dev", "9.81 ± 0.02/0.0234", "9,81 ± 0,02/0,0234"),
    ("length | fixed(0) ~ '/' ~ length.magnitude", "201 mm/201.26", "201 mm/201,26"),
    ("length | pm(1.5)", "201.3 ± 1.5 mm", "201,3 ± 1,5 mm"),
    # The filters for results
    ("[0.0321, 0.00004, 0.9999, 0.001] | pvalue", "0.032, < 0.001, > 0.999, 0.001", "0,032; < 0,001; > 0,999; 0,001"),
    ("[0.0321, 0.0009] | pvalue('p')", "p = 0.032, p < 0.001", "p = 0,032; p < 0,001"),
    ("0.00004 | pvalue(places=4)", "< 0.0001", "< 0,0001"),
    ("12.3456 | pm(0.0432)", "12.346 ± 0.043", "12,346 ± 0,043"),
    ("12.3456 | pm(0.0996)", "12.35 ± 0.10", "12,35 ± 0,10"),
    ("56789 | pm(1234) | signed", "+56,800 ± 1,200", "+56.800 ± 1.200"),
    ("1.23e-9 | pm(4e-11, digits=1)", "(1.23 ± 0.04) × 10⁻⁹", "(1,23 ± 0,04) × 10⁻⁹"),
    ("0.52 | percent | pm(0.031)", "52% ± 3%"),
    ("[5.021, 7.868] | interval | fixed(2)", "[5.02, 7.87]", "[5,02; 7,87]"),
    ("[1200, 12000] | interval", "[1,200; 12,000]", "[1.200; 12.000]"),
    ("[1200, 9999.6] | fixed(0) | join(' – ')", "1,200 – 10,000", "1.200 – 10.000"),
    ("[0.032, -0.032, 0, 0.0001] | percent(1) | signed", "+3.2%, −3.2%, 0.0%, 0.0%", "+3,2%; −3,2%; 0,0%; 0,0%"),
    ("1200 | currency('USD', 0) | signed", "+$1,200", "+1.200 US$"),
    ("[0.9996, 0.001, 1, 0, 0.5, 1.001] | percent | bounded | join('/')", "> 99%/< 1%/100%/0%/50%/> 100%"),
    ("[0.001, -0.001, 0.999] | fixed(2) | bounded", "< 0.01, > −0.01, 1.00", "< 0,01; > −0,01; 1,00"),
    ("[1234567, 999999, -123456789] | compact", "1.2 million, 1 million, −123 million", "1,2 triệu; 1 triệu; −123 triệu"),
    ("[1250, 999.6, 12.34, 0] | compact", "1.3 thousand, 1 thousand, 12, 0", "1,3 nghìn; 1 nghìn; 12; 0"),
    ("[1234567, 1.5] | currency('USD') | compact", "$1.2 million, $1.50", "1,2 triệu US$; 1,50 US$"),
    ("[1, 3] | plural(one='bird', other='birds')", "1 bird, 3 birds", "1 bird; 3 birds"),
    ("1.2 | fixed(0) | plural(one='bird', other='birds')", "1 bird"),
    ("1 | fixed(1) | plural(one='bird', other='birds')", "1.0 birds", "1,0 bird"),
    ("1000000 | compact | plural(one='bird', other='birds')", "1 million birds", "1 triệu birds"),
    ("['a', 'b', 'c'] | listed", "a, b, and c", "a, b và c"),
    ("counts.index | listed('or')", "Gentoo or Adelie", "Gentoo hoặc Adelie"),
    ("[0.5, 1.5, 2] | listed", "0.5, 1.5, and 2", "0,5; 1,5 và 2"),
    ("[0.5 | percent, 'x' ~ 1] | listed", "50% and x1", "50% và x1"),
    ("['Washington, D.C.', 'Huế', 'Oslo'] | listed", "Washington, D.C.; Huế; and Oslo", "Washington, D.C.; Huế và Oslo"),
]  # fmt: skip

TABLES = """
{{ table(means | fixed(1), headings=["Species", "Mass", "Bill"]) }}
Table: The means. {#tbl-means}

{{ table(records | sort(attribute="name")) }}

- In a list:
  {{ table(years) }}

{{ table(by_sex) }}

{{ table(records[0]) }}

{{ table(birds | sort(attribute="body mass", reverse=true), columns=["bill"]) }}

{{ table(polar | percent | date("yMMM")) }}

{{ table(means | pm(errors)) }}

See @tbl-means: $p = {{ 0.00004 | pvalue }}$, ${{ 0.02 | pvalue("p") }}$, $2{{ g }}$, $x \\in {{ [-1.5, 12000] | interval }}$
and *p* = {{ 0.00004 | pvalue }}, for **{{ length.magnitude }}** mm in {{ len(birds) }} groups.

![B](figures/plot.py){alt="x" explorable="rows.js"}
"""

FIGURE = """
import pandas as pd, polars as pl, values
def draw(fig, t):
    assert values.means.equals(values.birds.groupby("species")[["body mass", "bill"]].mean())
    assert isinstance(values.polar, pl.DataFrame) and values.arrow.num_rows == 2 and values.g.std_dev == 0.0234
    assert round(values.fit.predict(pd.DataFrame({"km": [5]}))[0], 9) == 9.75
    texts = [
        t.pvalue(0.00004, "p"), t.pm(12.3456, 0.0432), t.interval(t.fixed(values.ci.loc["km"], 2)),
        t.signed(t.percent(0.032, 1)), t.bounded(t.percent(0.001)), t.compact(t.currency(1234567, "USD")),
        t.plural(3, one="bird", other="birds"), t.listed(values.counts.index), t.number(values.g),
    ]
    assert " / ".join(texts).replace("\\xa0", " ") == t(
        en="p < 0.001 / 12.346 ± 0.043 / [0.99, 2.81] / +3.2% / < 1% / $1.2 million / 3 birds / Gentoo and Adelie / 9.812 ± 0.023",
        vi="p < 0,001 / 12,346 ± 0,043 / [0,99; 2,81] / +3,2% / < 1% / 1,2 triệu US$ / 3 birds / Gentoo và Adelie / 9,812 ± 0,023",
    ), texts
    fig.subplots().plot(values.years)
"""

REFUSED = {
    "birds.bil": "there is no column 'bil'; did you mean 'bill'?",
    "birds[0].spesies": "there is no column 'spesies'; did you mean 'species'?",
    "birds.zzz": "the columns are 'species', 'sex', 'body mass', 'bill'",
    "summary.loc['meen']": "there is no label 'meen'; did you mean 'mean'?",
    "summary.loc['mean', 'bil']": "did you mean 'bill'?",
    "summary['mean']": "write .loc['mean']",
    "by_sex.loc['Gento']": "did you mean 'Gentoo'?",
    "by_sex.loc[('Gentoo', 'x'), 'body mass']": "there is no label ('Gentoo', 'x'); did you mean ('Gentoo', ",
    "counts.Adelia": "did you mean 'Adelie'?",
    "years[1940]": "there is no label 1940; did you mean 1936?",
    "years['1935']": "did you mean 1935?",
    "birds.bill.mean()": "compute this in values.py",
    "birds[5]": "there is no item 5 among 5",
    "ci[0]": "write .iloc[0] for the row, or .loc[:, 0] for the column",
    "faces[2]": "write .iloc[2] or .loc[2]",
    "'bill' in birds": "look in its .columns",
    "birds": "show it with table(…)",
    "birds[2].bill": "`is missing`",
    "holes[1].n + 1": "`is missing`",
    "birds.bill is missing": "tests one value",
    "fit": "quote one of its attributes",
    "fit.rsqared": "did you mean 'rsquared'?",
    "fit.summary()": "cannot call",
    "fit._results": "there is no '_results'",
    "model.broken": "ZeroDivisionError",
    "length > 3": "take its .magnitude",
    "month == '2026-03'": "never equals a date",
    "fiscal.year": "there is no 'year'",
    "wait | fixed(1)": ".total_seconds()",
    "1.2 | pvalue": "between 0 and 1",
    "1 | pm(-1)": "cannot be negative",
    "g | pm(1)": "has no uncertainty yet",
    "1 | pm": "pm is written as pm(error)",
    "counts | pm(means.bill)": "the same labels in the same order",
    "[3, 2] | interval": "lower end comes first",
    "[1, 2, 3] | interval": "needs two numbers",
    "1 | interval": "needs a list",
    "1 | percent | compact": "already formatted by percent",
    "1 | plural(one='bird')": 'other="birds"',
    "[] | listed": "the list is empty",
    "table(3)": "a frame, a Series or a list of records",
    "table(birds, columns=['bil'])": "did you mean 'bill'?",
    "table(records, columns=['nam'])": "did you mean 'name'?",
    "table(means, headings=['a'])": "1 headings for 3 columns",
    "table(birds, heading=[])": "write table(data)",
    "table(long)": "past the limit of 20,000 cells",
    "table(endless)": "in the cell endless.loc[1, 'a'], it is infinite",
    "table(ci | interval)": "write this table with a loop",
    "table(birds) | fixed(1)": "already formatted",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("data"))
    files = {
        "content/site.toml": 'languages = ["en", "vi"]\ntitle = "Notes"\nprovenance = true',
        "content/page/rows.js": "export default () => {};",
        "content/page/rows.py": "import values\ndef data(t): return values.means.reset_index()",
    }
    text = "".join(f"1. {{{{ {row[0]} }}}}\n" for row in SHOWN) + TABLES
    project.write(files, values=VALUES, md=text, figure=FIGURE).build("--strict")
    project.quotes = json.loads(project.run("numbers", "--json").stdout)
    return project


def cells(table):
    return [[cell.get_text() for cell in row.select("th, td")] for row in table.select("tr")]


def list_of_numbers(site, language):
    return BeautifulSoup((site.site / language / "numbers.html").read_text("utf-8"), "html.parser")


def test_each_reads_as_its_language_writes_it(site):
    for language, column in (("en", 1), ("vi", -1)):
        shown = [item.get_text().replace("\xa0", " ") for item in site.select("ol > li", language)]
        assert [(row[0], text) for row, text in zip(SHOWN, shown, strict=True) if text != row[column]] == []


def test_a_table_keeps_its_labels_and_order_and_its_text_stays_text(site):
    assert list(map(cells, site.select("table"))) == [
        [["Species", "Mass", "Bill"], ["Adelie", "3700.0", "38.9"], ["Gentoo", "5300.0", "50.0"]],
        [["name", "n", "note"], ["a", "1.25", "<i>|*x*"], ["b", "2", "–"]],
        [["", "output"], ["1935", "1,200"], ["1936", "12,000"]],
        [["species", "sex", "body mass"], ["Adelie", "f", "3400"], ["Adelie", "m", "4000"], ["Gentoo", "f", "4700"], ["Gentoo", "m", "5600"]],
        [["name", "b"], ["n", "2"]],
        [["bill"], ["50.5"], ["49.5"], ["–"], ["40.5"], ["37.25"]],
        [["k", "v", "on"], ["x", "50%", "Mar 2026"], ["y", "–", "Mar 2026"]],
        [["species", "body mass", "bill"], ["Adelie", "3700 ± 300", "38.9 ± 1.6"], ["Gentoo", "5300 ± 310", "50.00 ± 0.50"]],
    ]  # fmt: skip
    assert [cell.text for cell in site.select("#tbl-means tbody th[scope=row]")] == ["Adelie", "Gentoo"]
    assert "The means." in site.select("#tbl-means figcaption")[0].text and "See Table 1" in site.text()
    assert len(site.select("li table")) == 1


def test_a_cell_is_a_quoted_value_whose_name_gives_its_row_and_column(site):
    quotes = {(quote["expression"], *quote["names"]): quote for quote in site.quotes if quote["language"] == "vi"}
    mean = quotes["means.loc['Adelie', 'bill']", "means.bill.Adelie"]
    assert (mean["value"], mean["text"], mean["line"]) == (38.875, "38,9", len(SHOWN) + 2)
    assert quotes["records[1]['n']", "records.1.n"]["value"] == 1.25  # its place in the value, however it was sorted
    assert quotes["birds.loc[4, 'bill']", "birds.bill.4"]["value"] == 50.5
    assert quotes["years.loc[1936]", "years.1936"]["value"] == 12000
    assert site.select(f"td [data-n={mean['id']}]", "vi")[0].text == "38,9"
    entry = list_of_numbers(site, "vi").find(id=mean["id"])
    source = list_of_numbers(site, "vi").find(id=entry.a["href"][1:])
    assert "38,875" in entry.text and "means = birds.groupby" in source.text


def test_a_measure_and_a_models_attribute_can_be_traced(site):
    numbers = list_of_numbers(site, "en").text
    assert "9.8123 ± 0.0234" in numbers and "201.26 mm" in numbers and "fit = smf.ols(" in numbers


def test_results_are_mathematics_in_a_formula(site):
    formulas = [[(part.name, part.text) for part in math.select("mi, mo, mn")] for math in site.select("math", "vi")]
    assert formulas[0] == [("mi", "p"), ("mo", "<"), ("mn", "0,001")]
    assert formulas[1] == [("mi", "p"), ("mo", "="), ("mn", "0,020")]
    assert ["".join(text for _, text in formula) for formula in formulas[2:]] == ["2(9,812±0,023)", "x∈[−1,5;12.000]"]
    assert "and p < 0.001, for" in site.text()


def test_an_explorable_gets_a_frame_as_records(site):
    assert '{"species":"Gentoo","body mass":5300.0,"bill":50.0}]' in "".join(map(str, site.page().select("script")))


def test_each_misuse_names_its_line_and_remedy(site):
    text = "\n\n".join(f"{{{{ {expression} }}}}" for expression in REFUSED) + "\n\nSee {{ table(birds) }} here."
    page = (site.root / "content/page/en.md").read_text("utf-8")
    messages = site.write(en=text).fail().splitlines()
    site.write(en=page)
    for number, cause in enumerate([*REFUSED.values(), "a table stands alone"]):
        found = [message for message in messages if message.startswith(f"content/page/en.md:{2 * number + 1}: ")]
        assert len(found) == 1 and cause in found[0], (cause, found)


def test_a_missing_table_is_one_warning_and_a_cell_can_hide_a_claim(project):
    values = "rows = [{'a': 0.51, 'b': 0.52}] * 3"
    messages = project.write(
        values=values, en="{{ claim(rows[0].a < rows[0].b) }}\n{{ table(rows | fixed(1)) }}", vi="a"
    ).build()
    assert messages.count("the value") == 1 and "not for 0.5 and 0.5 as shown" in messages


def test_a_value_called_table_is_the_authors(project):
    project.write(values="table = [{'a': 7}]", md="{{ table[0].a }}\n\n{{ table(table) }}").build("--strict")
    assert project.text().endswith("7 a 7")


def test_a_large_frame_is_loaded_only_for_a_new_quote(project):
    values = """
import numpy as np, pandas as pd
class Counted(pd.DataFrame):
    def __setstate__(self, state):
        print("LOADED", flush=True)
        super().__setstate__(state)
big = Counted({"a": np.arange(200_000)})
mean = big.a.mean()
"""
    edits = ["{{ mean }}", "{{ big.a[7] }}", "Now {{ big.a[7] }}", "Now {{ big.a[7] }} of {{ len(big) }}"]
    loads = [project.write(values=values, md=text).build(env={}).count("LOADED") for text in edits]
    assert loads == [0, 1, 0, 0] and project.text().endswith("Now 7 of 200,000")


def test_no_library_of_frames_is_imported_unless_the_author_did(project):
    libraries = ("pandas", "polars", "pyarrow", "pint", "uncertainties")
    traps = {f"traps/{name}.py": f"import os\nos.write(2, b'IMPORTED {name}')" for name in libraries}
    values = "import numpy as np\nclass Fit: slope = 2\nfit, rows = Fit(), [{'a': np.float64(0.5)}]"
    figure = "import values\ndef draw(fig, t): fig.subplots().plot([1, values.fit.slope], label=t.compact(1e6))"
    project.write(
        traps, values=values, figure=figure, md='{{ fit.slope }}\n\n{{ table(rows) }}\n\n![A](figures/plot.py){alt="x"}'
    )
    environment = {"PYTHONPATH": str(project.root / "traps")}
    assert "IMPORTED" not in project.build(env=environment)
    assert "IMPORTED pint" in project.write(values=values + "\nimport pint").build(env=environment)
