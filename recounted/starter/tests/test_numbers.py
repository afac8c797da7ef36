"""Check what the pages quote by a second route, which shares no code with values.py.

`pytest --quoted` lists each quoted value that no test has checked.
"""

import math


def test_the_balance_is_interest_added_year_by_year(quoted):
    balance = [1000]
    for _ in range(30):
        balance.append(balance[-1] + balance[-1] * 7 / 100)
    quoted("growth").check(deposit=1000, rate=0.07, years=range(31), balance=balance)


def test_the_doubling_time_is_a_logarithm(quoted):
    page = quoted("growth")
    page.check(doubling_time=1 / math.log2(1 + page.values.rate))


def test_each_offer_grows_exponentially(quoted):
    quoted("growth").check(offer=lambda interest: {"last": 1000 * math.exp(30 * math.log1p(interest))})
