"""A figure at some settings of the live function that it reads: first only measured, and then drawn."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from recounted.worker import figures
from recounted.worker.figures import still
from recounted.worker.live.reading import following
from recounted.worker.messages import Job
from recounted.worker.tracebacks import noting


def draw_settings(load: Callable[[], Any], job: Job) -> list[Any]:
    """Return each setting's images if the job has limits; otherwise the limits that each setting needs."""
    results: list[Any] = []
    for setting, description in job.settings:
        following.setting = setting
        with noting(f"at {description}", (job.path, 1)), still.noting_typed_limits():
            if job.limits:
                hold = partial(still.hold, json.loads(job.limits))
                results.append(figures.draw_all(load, job.languages, job.palette, hold))
            else:
                results.append(figures.sketch(load, job.languages, job.palette, still.limits_of))
    return results
