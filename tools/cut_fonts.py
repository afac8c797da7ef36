"""Cut the theme's fonts from their sources: `python tools/cut_fonts.py FOLDER` (see docs/theme.md).

The cuts that most pages need are embedded in style sheets. A browser waits for those before it paints,
so no line is ever set twice. The other cuts are files that load only when a page uses one of their characters.
"""

# mypy: disable-error-code="import-untyped"

import argparse
import base64
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

OUTPUT = Path(__file__).parent.parent / "recounted" / "theme" / "fonts"
HEADER = "/* Written by tools/cut_fonts.py. Cut from {source}, under the SIL Open Font License 1.1. {copyright} */\n"
# The build publishes what a style sheet names, so the licence goes wherever the fonts go. No browser fetches it.
LICENCE = ':root {{ --licence-of-{name}: url("LICENSE-{name}.txt"); }}\n'

# A cut is a Modified Version, which may not bear the Reserved Font Name "Source".
SERIF = "Recounted Serif"
MATH = "Recounted Math"
RARE_MATH = "Recounted Rare Math"


def span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


ASCII = span(0x20, 0x7E)
VIETNAMESE = "ÀÁÂÃÈÉÊÌÍÒÓÔÕÙÚÝàáâãèéêìíòóôõùúýĂăĐđĨĩŨũƠơƯư" + span(0x1EA0, 0x1EF9)
COMMON_TEXT = ASCII + VIETNAMESE + "\u00a0\u2009\u202f‘’“”–—…·×−"
TEXT_SYMBOLS = "•°±≈≤≥↑→€£₫⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
OTHER_LATIN = span(0xA1, 0xAC) + span(0xAE, 0x17F) + span(0x218, 0x21B) + "„‚‹›†‰"

PRIMES = "′″‴⁗"
COMBINING_ACCENTS = "\u0302\u0303\u0332\u20d7"
# Upright letters, digits and stops are left to the text font, so that a number looks alike in prose and formulas.
COMMON_MATH = "".join(
    [
        span(0x1D434, 0x1D467) + "ℎ",  # italic Latin
        "𝛼𝛽𝛿𝜀𝜖𝜂𝜃𝜆𝜇𝜋𝜎𝜙𝜕ΔΣ∇𝛻",
        "αβδεϵηθλμπσϕ∂",  # Chromium looks for the upright letter too, before it draws the italic one
        "𝐈𝐖𝐗𝐛𝐩𝐯𝐰𝐱𝐲𝐳𝟎𝟏ℝℕℒℓℵ",
        " \u00a0*+/<=>−±×·⋅∘…⋯⋮∞≈≠≤≥∼≡∝∈∣⊤′″←→↦⇒⇔⟹⟺¬∧∨⊕\u2061\u2062\u2063",
        # A browser stretches only what the first font has, so all that stretches belongs here.
        "()[]{}|‖⟨⟩⌊⌋⌈⌉√∑∏∫⏞⏟ˆ˜¯˙¨" + COMBINING_ACCENTS,
    ]
)
# In several files, so that one rare symbol does not cost the whole font.
RARE_MATH_CUTS = {
    "greek": span(0x370, 0x3FF) + span(0x1D6A4, 0x1D755),
    "bold": span(0x1D400, 0x1D433) + span(0x1D468, 0x1D49B) + span(0x1D7CE, 0x1D7D7),
    "letters": span(0x2100, 0x214F) + span(0x1D49C, 0x1D4CF) + span(0x1D538, 0x1D56B) + span(0x1D7D8, 0x1D7E1),
    "alphabets": span(0x1D4D0, 0x1D537) + span(0x1D56C, 0x1D6A3) + span(0x1D756, 0x1D7CD) + span(0x1D7E2, 0x1D7FF),
    "operators": span(0x2190, 0x22FF),
    "symbols": span(0x2B0, 0x36F) + span(0x2016, 0x2057) + span(0x20D0, 0x20FF) + span(0x2300, 0x2BFF),
}


@dataclass(frozen=True)
class Face:
    name: str
    source: str
    weight: int
    style: str = "normal"
    symbols: str = ""
    least_kerning: int = 16  # in thousandths of an em: about a third of a pixel


FACES = [
    Face("regular", "SourceSerif4[opsz,wght].ttf", 400, symbols=TEXT_SYMBOLS),
    Face("semibold", "SourceSerif4[opsz,wght].ttf", 600),
    Face("italic", "SourceSerif4-Italic[opsz,wght].ttf", 400, "italic", least_kerning=40),
]
OPTICAL_SIZE = 20  # where the small letters are as tall as the math font's
MATH_SOURCE = "stix-two-math-latin-400-normal.woff2"


def main() -> None:
    parser = argparse.ArgumentParser(description="Cut the theme's fonts.")
    parser.add_argument("folder", type=Path, help="holds the source fonts")
    folder: Path = parser.parse_args().folder
    for name in sorted({face.source for face in FACES} | {MATH_SOURCE}):
        if not (folder / name).is_file():
            parser.error(f"{folder} has no {name}")
    write_text_fonts(folder)
    write_math_fonts(folder / MATH_SOURCE)


def write_text_fonts(folder: Path) -> None:
    rules = [header(folder / FACES[0].source), LICENCE.format(name="source-serif")]
    for face in FACES:
        font = TTFont(folder / face.source, recalcTimestamp=False)
        font = instantiateVariableFont(font, {"wght": face.weight, "opsz": OPTICAL_SIZE})
        drop_slight_kerning(font, face.least_kerning)
        add_superscript_minus(font)
        whole = to_bytes(font)
        common = embedded(cut(whole, COMMON_TEXT + face.symbols, SERIF, face.name))
        others = "".join(set(OTHER_LATIN + TEXT_SYMBOLS) - set(COMMON_TEXT + face.symbols))
        rare = linked(f"rare-{face.name}.woff2", cut(whole, others, SERIF, face.name))
        look = [f"font-weight: {face.weight}", f"font-style: {face.style}"]
        rules += [font_face(SERIF, common, *look), font_face(SERIF, rare, *look, *on_demand(others))]
    (OUTPUT / "text.css").write_text("".join(rules), encoding="utf-8")


def write_math_fonts(source: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    lower_primes(font)
    give_accents_width(font)
    drop_tallest_variants(font)
    tune_constants(font)
    whole = to_bytes(font)
    rules = [header(source), LICENCE.format(name="stix-two-math")]
    rules.append(font_face(MATH, embedded(cut(whole, COMMON_MATH, MATH, "regular"))))
    for name, characters in RARE_MATH_CUTS.items():
        rare = linked(f"rare-math-{name}.woff2", cut(whole, characters, RARE_MATH, name))
        rules.append(font_face(RARE_MATH, rare, *on_demand(characters)))
    (OUTPUT / "math.css").write_text("".join(rules), encoding="utf-8")


def drop_slight_kerning(font: TTFont, least: int) -> None:
    def is_slight(pair: Any) -> bool:
        return abs(getattr(pair.Value1, "XAdvance", least)) < least

    for lookup in font["GPOS"].table.LookupList.Lookup:
        for table in (getattr(table, "ExtSubTable", table) for table in lookup.SubTable):
            for pairs in getattr(table, "PairSet", []):
                pairs.PairValueRecord = [pair for pair in pairs.PairValueRecord if not is_slight(pair)]
            for row in getattr(table, "Class1Record", []):
                for pair in filter(is_slight, row.Class2Record):
                    pair.Value1.XAdvance = 0


def add_superscript_minus(font: TTFont) -> None:
    """The source has none, and 10⁻¹⁷ needs one: shorten and raise the minus."""
    pen = TTGlyphPen(None)
    font.getGlyphSet()["minus"].draw(TransformPen(pen, (0.62, 0, 0, 0.85, 10, 350)))
    glyph = font["glyf"]["uni207B"] = pen.glyph()
    glyph.recalcBounds(font["glyf"])
    font["hmtx"]["uni207B"] = (glyph.xMax + glyph.xMin, glyph.xMin)
    font.setGlyphOrder(font["glyf"].glyphOrder)
    for table in font["cmap"].tables:
        table.cmap[ord("⁻")] = "uni207B"


def tune_constants(font: TTFont) -> None:
    constants = font["MATH"].table.MathConstants
    # Meant for tall bases, but browsers apply it to letters too, which sinks the subscript of a y or a p.
    constants.SubscriptBaselineDropMin.Value = 20
    # A rule over one pixel thick is drawn now as one pixel, now as two.
    constants.FractionRuleThickness.Value = constants.RadicalRuleThickness.Value = 50


def drop_tallest_variants(font: TTFont) -> None:
    """Past a few sizes, a bracket can be built from parts."""
    for construction in font["MATH"].table.MathVariants.VertGlyphConstruction:
        if construction.GlyphAssembly:
            del construction.MathGlyphVariantRecord[7:]


def lower_primes(font: TTFont) -> None:
    """MathML sets a prime as a superscript, but the font's primes are drawn small and raised already."""
    glyphs, names = font["glyf"], font.getBestCmap()
    outlines = {names[ord(prime)]: glyphs[names[ord(prime)]].getCoordinates(glyphs) for prime in PRIMES}
    for name, (points, ends, flags) in outlines.items():
        glyph = glyphs[name]
        points.transform(((1.4, 0), (0, 1.5)))
        points.translate((-40, -530))
        points.toInt()
        glyph.coordinates, glyph.endPtsOfContours, glyph.flags, glyph.numberOfContours = points, ends, flags, len(ends)
        glyph.recalcBounds(glyphs)
        font["hmtx"][name] = (glyph.xMax + 40, glyph.xMin)


def give_accents_width(font: TTFont) -> None:
    """Chromium centres an accent by its width, and a combining one has none: it would hang over the letter before."""
    for name in (font.getBestCmap()[ord(accent)] for accent in COMBINING_ACCENTS):
        glyph = font["glyf"][name]
        font["hmtx"][name] = (glyph.xMax - glyph.xMin, 0)
        font["GDEF"].table.GlyphClassDef.classDefs.pop(name, None)


def cut(whole: bytes, characters: str, family: str, style: str) -> bytes:
    """The WOFF2 file that draws `characters`, without hints, under a name of its own."""
    font = TTFont(io.BytesIO(whole), recalcTimestamp=False)
    options = subset.Options(hinting=False, layout_features=["kern", "liga"], name_IDs=[0, 1, 2, 3, 4, 5, 6, 14])
    options.drop_tables += ["BASE", "STAT"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    subsetter.subset(font)
    full_name = f"{family} {style}"
    names = {1: family, 3: full_name, 4: full_name, 6: full_name.title().replace(" ", "")}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.toUnicode())
    return to_bytes(font, "woff2")


def to_bytes(font: TTFont, flavor: str | None = None) -> bytes:
    font.flavor = flavor
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


def embedded(woff2: bytes) -> str:
    return "data:font/woff2;base64," + base64.b64encode(woff2).decode()


def linked(name: str, woff2: bytes) -> str:
    (OUTPUT / name).write_bytes(woff2)
    return name


def header(source: Path) -> str:
    names = TTFont(source)["name"]
    return HEADER.format(source=names.getDebugName(1), copyright=names.getDebugName(0))


def font_face(family: str, address: str, *descriptors: str) -> str:
    body = "; ".join([f'font-family: "{family}"', *descriptors, f'src: url("{address}")'])
    return f"@font-face {{ {body}; }}\n"


def on_demand(characters: str) -> list[str]:
    """The descriptors of a face that loads only for these characters."""
    codes = set(map(ord, characters))
    firsts = sorted(code for code in codes if code - 1 not in codes)
    lasts = sorted(code for code in codes if code + 1 not in codes)
    ranges = ", ".join(f"U+{first:X}-{last:X}" for first, last in zip(firsts, lasts, strict=True))
    return ["font-display: swap", f"unicode-range: {ranges}"]


if __name__ == "__main__":
    main()
