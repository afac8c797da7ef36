"""Compare a live function's results with a test's function of the controls, at every setting."""

from collections.abc import Mapping
from typing import Any

from recounted.base.signatures import signature_of
from recounted.testing.agreement import Comparison
from recounted.testing.parts import Path
from recounted.values.live import Live


def compare_live(comparison: Comparison, name: str, live: Live, oracle: Any) -> list[Path]:
    """Return the parts that were compared at every setting. The differences are those of the first that has any.

    `oracle` is a function of the controls, or a dict of fields in which some may be. All else is as the page opens.
    """
    grid, compared = live.results.grid, list[Path]()
    if isinstance(oracle, Mapping):
        fixed = {key: item for key, item in oracle.items() if not callable(item)}
        if fixed or not oracle:
            comparison.compare(name, live, fixed)
        oracle = {key: item for key, item in oracle.items() if callable(item)}
    elif not callable(oracle):
        comparison.compare(name, live, oracle)
        return []
    unchecked: set[str] = set()
    for setting in range(len(grid)) if oracle and not comparison.differences else ():
        actual = Live(live.results, setting)
        paths = comparison.compare(name, actual, _expected(oracle, grid.arguments(setting), live))
        if comparison.differences:
            at = f"at {grid.describe(setting)}"
            comparison.differences[:] = [(part, f"{problem}, {at}") for part, problem in comparison.differences]
            return []
        unchecked |= actual.fields().keys() - {path[0] for path in paths if path}
        compared += paths
    # The controls were the oracle's own input.
    controls: list[Path] = [(key,) for key in grid.controls if compared]
    return controls + [path for path in dict.fromkeys(compared) if path and path[0] not in unchecked]


def _expected(oracle: Any, arguments: dict[str, Any], live: Live) -> Any:
    if isinstance(oracle, Mapping):
        return {key: _call(function, arguments) for key, function in oracle.items()}
    result = _call(oracle, arguments)
    is_bare = live.results.fields == ["result"] and not (isinstance(result, Mapping) and "result" in result)
    return {"result": result} if is_bare else result


def _call(function: Any, arguments: dict[str, Any]) -> Any:
    """It need not take the controls that do not matter to it."""
    parameters = signature_of(function).parameters
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return function(**{key: value for key, value in arguments.items() if takes_all or key in parameters})
