"""Drives an explorable as a reader does, and writes the numbers that it should show."""

import json
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}
CHAPTERS = {
    "readings": "score",
    "simulator": "sigmoid",
    "threshold": "sigmoid",
    "outlier": "loss",
    "descent": "loss",
    "gates": "beyond",
    "softmax": "beyond",
}


def fixed(value, places, language="en"):
    rounded = Decimal(str(float(value))).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return f"{rounded + 0:f}".replace("-", "−").replace(".", "," if language == "vi" else ".")


def parsed(text):
    return float(text.replace("−", "-"))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Explorable:
    def __init__(self, page, name):
        self.page = page
        self.figure = page.locator(f"#fig-{name}")
        self.kit = self.figure.locator(".kit")
        for summary in page.locator(f"details:not([open]):has(#fig-{name}) > summary").all():
            summary.press("Enter")

    @cached_property
    def data(self):
        return json.loads(self.figure.locator("script").text_content())

    def into_view(self):
        self.figure.evaluate("figure => figure.scrollIntoView({behavior: 'instant'})")
        return self

    def slider(self, name):
        return self.kit.get_by_role("slider", name=name, exact=True)

    def button(self, name):
        return self.kit.get_by_role("button", name=name)

    def value(self, name):
        return self.slider(name).get_attribute("aria-valuetext")

    def press(self, name, key, times=1):
        self.slider(name).focus()
        for _ in range(times):
            self.page.keyboard.press(key)

    def readouts(self):
        return self.kit.locator("dd").all_inner_texts()

    def formulas(self):
        return self.kit.locator("math").all_text_contents()

    def rows(self):
        return [row.locator("th, td").all_inner_texts() for row in self.kit.locator("tbody tr").all()]

    def tick(self, label, axis):
        """The screen position of a tick of the first plot, along its axis."""
        anchor = {"x": "middle", "y": "end"}[axis]
        text = self.kit.locator(".kit-plot").first.locator(f"text[text-anchor={anchor}]:text-is('{label}')").first
        return centre(text)["xy".index(axis)]

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def swipe(self, start, end):
        """Drag a finger, through the browser's own input, so that it may scroll the page."""
        device = self.page.context.new_cdp_session(self.page)
        for step in range(9):
            x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(self.page)

    def at_every_stop(self, *names, read):
        """Set the named sliders to each combination of their stops, and return what the script `read` sees."""
        return self.kit.evaluate(
            f"""(kit, names) => {{
              const read = {read}, seen = [];
              const visit = ([name, ...rest]) => {{
                if (!name) return seen.push(read(kit));
                const input = kit.querySelector(`input[aria-label="${{name}}"]`);
                input.value = input.min;
                for (let last; last !== input.value; last = input.value, input.stepUp()) {{
                  input.dispatchEvent(new Event("input"));
                  visit(rest);
                }}
              }};
              visit(names);
              return seen;
            }}""",
            names,
        )


def texts(selector):
    """A script for `at_every_stop`."""
    return f"kit => [...kit.querySelectorAll('{selector}')].map(element => element.textContent)"


def settle(page):
    page.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
