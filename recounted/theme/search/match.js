// Which sections hold a query, the best first, and where. Accents, case and punctuation make no difference.

const SAME = { đ: "d", ð: "d", ø: "o", ł: "l", ħ: "h", ı: "i", ς: "σ" }; // letters that Unicode does not take apart
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const MOST_TERMS = 12;
const folded = [];

function foldCharacter(character) {
  if (!/[\p{L}\p{N}\p{M}\p{Cs}#+]/u.test(character)) return " ";
  const base = character.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  return SAME[base] ?? (base.length === 1 ? base : character);
}

/** One character for each, so that a place in the result is the same place in the text. */
const fold = (text) =>
  text.replace(/[^ a-z\d]/g, (character) => (folded[character.charCodeAt(0)] ??= foldCharacter(character)));

/** With a space at each end, every word follows one. */
const field = (text) => ({ text, plain: ` ${fold(text)} ` });

export function sectionsOf(page) {
  const title = field(page.title);
  return page.sections.map(([id, heading, text]) => ({
    page,
    id,
    title,
    heading: id ? field(heading) : title,
    body: field(id ? text : [page.description, text, page.keywords].filter(Boolean).join("\n")),
  }));
}

/** A term matches at the start of a word, except in scripts that put no space between words. */
function term(typed) {
  const plain = fold(typed).trim();
  // A pattern, since indexOf would stop at every space.
  return { plain, pattern: new RegExp((UNSPACED.test(plain) ? "" : " ") + plain.replaceAll("+", "\\+"), "g") };
}

export function readQuery(text) {
  const words = text.normalize("NFC").replace(/[\u0300-\u036f]/g, "").toLowerCase().trim().split(/\s+/).slice(0, MOST_TERMS);
  const terms = [...new Set(words)].map(term).filter(({ plain }) => plain);
  const typed = words.join(" "), phrase = term(typed);
  return { terms, phrase, accented: typed !== phrase.plain && typed };
}

/** Where a term is in a field's text, or -1. */
export function placeOf({ plain, pattern }, field, from = 0) {
  pattern.lastIndex = from;
  return pattern.test(field.plain) ? pattern.lastIndex - plain.length - 1 : -1;
}

/** The words together count most, and more if they are whole, accented as typed, or said again. */
function closeness({ phrase, accented }, field) {
  let at = placeOf(phrase, field), best = 0, count = 0;
  for (; at >= 0 && count < 5; at = placeOf(phrase, field, at + 2), count++) {
    const end = at + phrase.plain.length;
    const isWhole = field.plain[end + 1] === " ";
    best = Math.max(best, 10 + 5 * isWhole + 60 * (accented && field.text.slice(at, end).toLowerCase() === accented));
  }
  return best + count;
}

function score(query, { title, heading, body }) {
  let points = 0;
  for (const term of query.terms) {
    if (placeOf(term, heading) >= 0) points += 3;
    else if (placeOf(term, body) >= 0) points += 1;
    else if (placeOf(term, title) < 0) return 0;
  }
  return points && points + closeness(query, heading) * (heading === title ? 4 : 3) + closeness(query, body);
}

export function find(query, sections) {
  const scored = sections.map((section) => ({ section, points: score(query, section) }));
  return scored.filter(({ points }) => points).sort((a, b) => b.points - a.points).map(({ section }) => section);
}
