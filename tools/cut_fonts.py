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
from fontTools.ttLib.tables.ttProgram import Program
from fontTools.varLib.instancer import instantiateVariableFont

OUTPUT = Path(__file__).parent.parent / "recounted" / "theme" / "fonts"
HEADER = "/* Written by tools/cut_fonts.py. Cut from {source}, under the SIL Open Font License 1.1. {copyright} */\n"
# The build publishes what a style sheet names, so the licence goes wherever the fonts go. No browser fetches it.
LICENCE = ':root {{ --licence-of-{name}: url("LICENSE-{name}.txt"); }}\n'

# A cut is a Modified Version, which may not bear the Reserved Font Name "Source".
SERIF = "Recounted Serif"
MATH = "Recounted Math"
RARE_MATH = "Recounted Rare Math"
STRETCHY_MATH = "Recounted Stretchy Math"


def span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


ASCII = span(0x20, 0x7E)
VIETNAMESE = "ÀÁÂÃÈÉÊÌÍÒÓÔÕÙÚÝàáâãèéêìíòóôõùúýĂăĐđĨĩŨũƠơƯư" + span(0x1EA0, 0x1EF9)
COMMON_TEXT = ASCII + VIETNAMESE + "\u00a0\u2009\u202f‘’“”–—…·×−"
TEXT_SYMBOLS = "•°±≈≤≥↑→€£₫⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
OTHER_LATIN = span(0xA1, 0xAC) + span(0xAE, 0x17F) + span(0x218, 0x21B) + "„‚‹›†‰"

PRIMES = "′″‴⁗"
COMBINING_ACCENTS = "\u0302\u0303\u030c\u0332\u20d7\u20db"
OVER_ACCENTS = "ˆ˜¯˙¨˘˚´`\u0302\u0303\u030c\u20d7\u20db"
SET_OPERATORS = "⋀⋁⋂⋃⨀⨁⨂⨄⨆"
WIDE_ACCENTS = {"~": "\u0303", "ˇ": "\u030c"}  # as \widetilde and \widecheck are written; what the font can stretch
# Upright letters, digits and stops are left to the text font, so that a number looks alike in prose and formulas.
COMMON_MATH = "".join(
    [
        span(0x1D434, 0x1D467) + "ℎ",  # italic Latin
        "𝛼𝛽𝛿𝜀𝜖𝜂𝜃𝜆𝜇𝜋𝜎𝜙𝜕ΔΣ∇𝛻",
        "αβδεϵηθλμπσϕ∂",  # Chromium looks for the upright letter too, before it draws the italic one
        "𝐈𝐖𝐗𝐛𝐩𝐯𝐰𝐱𝐲𝐳𝟎𝟏ℝℕℒℓℵ",
        " \u00a0*+/<=>−±×·⋅∘…⋯⋮∞≈≠≤≥∼≡∝∈∣⊤′″←→↦⇒⇔⟹⟺¬∧∨⊕\u2061\u2062\u2063",
        "()[]{}|‖⟨⟩⌊⌋⌈⌉\\√∑∏∫⏞⏟",
        OVER_ACCENTS + COMBINING_ACCENTS + "".join(WIDE_ACCENTS),
    ]
)
# A browser stretches or enlarges only what an element's first font has, and WebKit draws nothing at all for the rest.
# So the build marks these rarer operators, and math.css puts their own font first. A first font must have a space.
STRETCHY = " ∐⟦⟧⟮⟯" + span(0x2190, 0x21FF) + span(0x222C, 0x2233) + span(0x22C0, 0x22C3)
STRETCHY += span(0x23B0, 0x23B5) + span(0x23DC, 0x23E1) + span(0x2983, 0x2986) + span(0x2A00, 0x2A1C)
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
ACCENT_GAP = 70  # in thousandths of an em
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
    lower_accents(font)
    map_wide_accents(font)
    mend_connectors(font)
    drop_variants(font)
    centre_set_operators(font)
    tune_constants(font)
    whole = to_bytes(font)
    rules = [header(source), LICENCE.format(name="stix-two-math")]
    rules.append(font_face(MATH, embedded(cut(whole, COMMON_MATH, MATH, "regular"))))
    for name, characters in RARE_MATH_CUTS.items():
        rare = linked(f"rare-math-{name}.woff2", cut(whole, characters, RARE_MATH, name))
        rules.append(font_face(RARE_MATH, rare, *on_demand(characters)))
    stretchy = linked("rare-math-stretchy.woff2", cut(whole, STRETCHY, STRETCHY_MATH, "regular"))
    rules.append(font_face(STRETCHY_MATH, stretchy, "font-display: swap"))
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


def drop_variants(font: TTFont) -> None:
    """Past a few sizes, a bracket can be built from parts. One that cannot keeps every other size."""
    for construction in font["MATH"].table.MathVariants.VertGlyphConstruction:
        del construction.MathGlyphVariantRecord[slice(7, None) if construction.GlyphAssembly else slice(3, None, 2)]


def centre_set_operators(font: TTFont) -> None:
    """Their display sizes stand on the baseline, and WebKit leaves them there."""
    glyphs, table = font["glyf"], font["MATH"].table
    variants = table.MathVariants
    constructions = dict(zip(variants.VertGlyphCoverage.glyphs, variants.VertGlyphConstruction, strict=True))
    for operator in SET_OPERATORS:
        name = constructions[font.getBestCmap()[ord(operator)]].MathGlyphVariantRecord[-1].VariantGlyph
        outline, middle = glyphs[name].getCoordinates(glyphs), (glyphs[name].yMin + glyphs[name].yMax) // 2
        outline[0].translate((0, table.MathConstants.AxisHeight.Value - middle))
        redraw(font, name, outline)


def lower_primes(font: TTFont) -> None:
    """MathML sets a prime as a superscript, but the font's primes are drawn small and raised already."""
    glyphs, names = font["glyf"], font.getBestCmap()
    outlines = {names[ord(prime)]: glyphs[names[ord(prime)]].getCoordinates(glyphs) for prime in PRIMES}
    for name, (points, ends, flags) in outlines.items():
        glyph = glyphs[name]
        points.transform(((1.4, 0), (0, 1.5)))
        points.translate((-40, -530))
        points.toInt()
        redraw(font, name, (points, ends, flags))
        font["hmtx"][name] = (glyph.xMax + 40, glyph.xMin)


def give_accents_width(font: TTFont) -> None:
    """Chromium centres an accent by its width, and a combining one has none: it would hang over the letter before."""
    for name in (font.getBestCmap()[ord(accent)] for accent in COMBINING_ACCENTS):
        glyph = font["glyf"][name]
        font["hmtx"][name] = (glyph.xMax - glyph.xMin, 0)
        font["GDEF"].table.GlyphClassDef.classDefs.pop(name, None)


def lower_accents(font: TTFont) -> None:
    """WebKit stands an accent's baseline on the letter, so the room under the accent would show as a gap."""
    glyphs, names = font["glyf"], font.getBestCmap()
    outlines = {names[ord(accent)]: glyphs[names[ord(accent)]].getCoordinates(glyphs) for accent in OVER_ACCENTS}
    for name, outline in outlines.items():
        outline[0].translate((0, ACCENT_GAP - glyphs[name].yMin))
        redraw(font, name, outline)


def map_wide_accents(font: TTFont) -> None:
    for written, drawn in WIDE_ACCENTS.items():
        for table in font["cmap"].tables:
            if ord(drawn) in table.cmap:
                table.cmap[ord(written)] = table.cmap[ord(drawn)]


def mend_connectors(font: TTFont) -> None:
    """The head of → has its connector on the wrong side, so Chromium finds no way to join it to a shaft."""
    for construction in font["MATH"].table.MathVariants.HorizGlyphConstruction:
        if construction.GlyphAssembly:
            last = construction.GlyphAssembly.PartRecords[-1]
            last.StartConnectorLength = last.StartConnectorLength or last.EndConnectorLength


def redraw(font: TTFont, name: str, outline: tuple[Any, Any, Any]) -> None:
    glyph = font["glyf"][name]
    glyph.coordinates, glyph.endPtsOfContours, glyph.flags = outline
    glyph.numberOfContours = len(glyph.endPtsOfContours)
    glyph.program = Program()  # one that was made of other glyphs has none
    glyph.recalcBounds(font["glyf"])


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
