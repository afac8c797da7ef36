"""The code that the pages show: it reads alike in every language, and the training program runs as printed."""

import subprocess
import sys

import pytest

from quoted.article import EDITIONS, LANGUAGES


@pytest.mark.parametrize(("page", "language"), EDITIONS)
def test_no_listing_holds_words_of_one_language(article, page, language):
    for listing in article.html(page, language).select("article pre"):
        assert "#" not in listing.text
        assert '"""' not in listing.text


@pytest.fixture(params=LANGUAGES)
def reader(request, article, tmp_path):
    """Does as chapter 3 says: saves the linked file, copies the listing, and runs it, perhaps with an edit."""
    section = article.html("loss", request.param).select_one("#train")
    link, program = section.find_next("a", string="penguins.csv"), section.find_next("pre").text
    (tmp_path / link["download"]).write_bytes((article.site / request.param / "loss" / link["href"]).read_bytes())
    quoted = {row["expression"].split(" |")[0]: row["value"] for row in article.rows}

    def run(edit=str):
        done = subprocess.run([sys.executable, "-c", edit(program)], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done

    return run, quoted


def test_the_program_fails_unscaled_and_then_finds_the_boundary(reader):
    run, quoted = reader
    done = run()
    raw, scaled = map(float, done.stdout.split())
    assert "overflow" in done.stderr
    assert raw < quoted["shortest_flipper"]
    assert scaled == pytest.approx(quoted["trained_boundary"], abs=1e-9)
    assert scaled == pytest.approx(quoted["gentoo_curve.boundary"], abs=0.005)


def test_the_exercise_on_mass_has_the_answer_given(reader):
    run, quoted = reader
    done = run(lambda program: program.replace(", 4]", f", {quoted['mass_column']}]"))
    assert float(done.stdout.split()[-1]) == pytest.approx(quoted["by_mass_curve.boundary"], abs=0.05)
