"""Check what the pages quote by a second route, which shares no code with values.py."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def quoted():
    command = [sys.executable, "-m", "recounted", "numbers", Path(__file__).parent.parent, "--json"]
    rows = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    # By what stands before any filter, so that showing more digits breaks no test.
    return {row["expression"].partition("|")[0].strip(): row["value"] for row in rows}


def test_the_money_has_doubled_at_the_doubling_time(quoted):
    assert (1 + quoted["rate"]) ** quoted["doubling_time"] == pytest.approx(2)


def test_the_last_balance_is_interest_added_year_by_year(quoted):
    balance = quoted["deposit"]
    for _ in range(30):
        balance += balance * quoted["rate"]
    assert quoted["balance[-1]"] == pytest.approx(balance)
