"""The code that the pages show: it reads alike in every language, and the training program runs as printed."""

import subprocess
import sys

import pytest
from bs4 import BeautifulSoup


def test_no_listing_holds_words_of_one_language(article_site):
    pages = (BeautifulSoup(file.read_text("utf-8"), "html.parser") for file in article_site.rglob("index.html"))
    listings = [listing.text for page in pages for listing in page.select("article pre")]
    assert listings and not [text for text in listings if "#" in text or '"""' in text]


@pytest.fixture(params=["en", "vi"])
def run(request, article_site, tmp_path):
    """Does as chapter 3 says: saves the linked file, copies the listing, and runs it, perhaps with an edit."""
    folder = article_site / request.param / "loss"
    section = BeautifulSoup((folder / "index.html").read_text("utf-8"), "html.parser").select_one("#train")
    link, program = section.find_next("a", string="penguins.csv"), section.find_next("pre").text
    (tmp_path / link["download"]).write_bytes((folder / link["href"]).read_bytes())

    def run_program(edit=str):
        done = subprocess.run([sys.executable, "-c", edit(program)], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done

    return run_program


def test_the_program_fails_unscaled_and_then_finds_the_boundary(run, quoted):
    values = quoted("loss").values
    done = run()
    raw, scaled = map(float, done.stdout.split())
    assert "overflow" in done.stderr
    assert raw < values.shortest_flipper
    assert scaled == pytest.approx(values.trained_boundary, abs=1e-9)
    assert scaled == pytest.approx(values.gentoo_curve.boundary, abs=0.005)


def test_the_exercise_on_mass_has_the_answer_given(run, quoted):
    values = quoted("loss").values
    done = run(lambda program: program.replace(", 4]", f", {values.mass_column}]"))
    assert float(done.stdout.split()[-1]) == pytest.approx(values.by_mass_curve.boundary, abs=0.05)
