"""Editing penguins.csv changes whatever depends on it and nothing else, or stops the build at a claim."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from harness import REPOSITORY, Project
from quoted.oracles import ORACLES, TOLERANCE
from quoted.oracles.tools import CSV, read_birds
from recounted.testing import project as tested
from recounted.testing.agreement import Tolerance
from recounted.testing.page import Page


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """A copy of the article, built from the true data so that each edit meets a full cache; and its site's files."""
    project = Project(tmp_path_factory.mktemp("copy"))
    for folder in ("content", "templates"):
        shutil.copytree(REPOSITORY / folder, project.root / folder, dirs_exist_ok=True)
    return project, set(project.built().check(strict=True).site.files)


def edit(project, change):
    return project.write({CSV: change(pd.read_csv(REPOSITORY / CSV)).to_csv(index=False, na_rep="NA")}).built()


def feed_the_first_bird(birds):
    birds.loc[0, "body_mass_g"] += 400
    return birds


def add_mislabelled_birds(birds):
    """Few enough that every claim still holds, and wrong enough to move the counts of errors."""
    return pd.concat([birds, birds.loc[[0, 129, 152]].assign(species=["Chinstrap", "Gentoo", "Adelie"], sex="female")])


def figures_in(files):
    return {Path(file).name.partition(".")[0] for file in files if file.endswith(".svg")}


@pytest.mark.parametrize(
    ("change", "figures"),
    [
        (feed_the_first_bird, {"two_models", "surface", "sparsity"}),
        # None of the new birds is a 14th, so the weights that `sparsity` draws stay as they were.
        (add_mislabelled_birds, {"two_models", "surface", "threshold", "species"}),
    ],
)
def test_an_edit_changes_what_depends_on_it_and_nothing_else(copy, change, figures):
    project, files = copy
    built = edit(project, change).check(strict=True)
    edited = tested.Project(str(project.root), built)
    pages = {name: Page(edited, name, Tolerance(**TOLERANCE), credit=lambda path: None) for name in ORACLES}

    # The oracles have read the edited file too, so a result typed into values.py is now stale.
    for name, page in pages.items():
        page.check(**ORACLES[name].oracles(read_birds(project.root)))
    with pytest.raises(AssertionError, match=r"mass_line\.w is .* on the page"):
        pages[""].check(**ORACLES[""].oracles(read_birds(REPOSITORY)))

    # A file's name holds a hash of its bytes.
    assert figures_in(files - set(built.site.files)) == figures
    assert not figures_in(files & set(built.site.files)) & figures


def test_an_edit_that_breaks_a_sentence_stops_the_build_at_its_claim(copy):
    project, _ = copy
    built = edit(project, lambda birds: birds.assign(body_mass_g=10_000 - birds.body_mass_g))  # long flippers are light
    for file in ("content/en.md", "content/vi.md"):
        lines = (project.root / file).read_text("utf-8").splitlines()
        line = next(number for number, text in enumerate(lines, 1) if "claim(mass_line.w > 0" in text)
        messages = [
            fault.message for fault in built.faults if (fault.file, fault.line) == (file, line) and fault.is_error
        ]
        assert any("is false (mass_line.w = -" in message for message in messages)
