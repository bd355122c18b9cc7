// Keeping the source out of what is posted. A traceback, a test runner or a logger may print lines of it.

const SHORTEST = 6; // a shorter line is withheld only where it is printed alone
const TRACE_LINES = 40;
const MARK = "…";
const TRACEBACK_PLACE = /^\W*File ".*", line \d+/;

/**
 * Whether a program may well print this line as an answer or its label, though it is in the source too, as the
 * example's output in a docstring is. To withhold that would make a right answer look missing.
 * @param {string} line
 */
function mayBeAnswer(line) {
  const isWordsAndNumbers = line.length <= 60 && /^[{[]?[\p{L}\d\s_:=,.#*-]*[}\]]?[,;]?$/u.test(line);
  const hasNumberOrPart = /\b\d{1,7}\W*$|\bpart\b/i.test(line);
  return isWordsAndNumbers && hasNumberOrPart && !/\w{17}|\d{8}|\w ?==/.test(line);
}

/** The forms in which a line may be printed: as it is, as a doctest's example, and inside a string's quotes. */
function formsOf(line) {
  const escaped = line.replaceAll("\\", "\\\\").replaceAll("\t", "\\t");
  return [
    line,
    line.replace(/^(?:>>>|\.\.\.) +/, ""),
    escaped,
    ...[`"`, "'"].map((quote) => escaped.replaceAll(quote, `\\${quote}`)),
  ];
}

export class Source {
  #lines = new Set();
  /**
   * The lines to look for inside other lines, by their first characters.
   * @type {Map<string, string[]>}
   */
  #byStart = new Map();

  /** @param {string[]} texts */
  constructor(texts) {
    this.#add(texts);
  }

  /**
   * What may be posted of a run. `trace` is for the page to show where the server will have only marks to quote.
   * @param {import("./sandbox.js").Run} run
   */
  withheldFrom({ out, err, reply, quoted }) {
    this.#add(quoted);
    const printed = [out, err, String(reply?.error ?? "")];
    const posted = printed.map((text) => this.#withheldFromText(text));
    const shown = printed.map((text, at) => (text === posted[at] ? "" : text));
    if (reply?.trace) shown[2] = String(reply.trace);
    const endings = shown.filter(Boolean).map((text) => text.trimEnd().split("\n").slice(-TRACE_LINES).join("\n"));
    return { out: posted[0], err: posted[1] + posted[2], trace: endings.join("\n") };
  }

  #add(texts) {
    const lines = texts.flatMap((text) => text.split("\n")).map((line) => line.trim());
    // A line of brackets or of tiles gives nothing away.
    for (const line of lines.filter((each) => /[\p{L}\d]/u.test(each)).flatMap(formsOf)) {
      if (this.#lines.has(line)) continue;
      this.#lines.add(line);
      const start = line.slice(0, SHORTEST);
      if (line.length < SHORTEST || mayBeAnswer(line)) continue;
      if (!this.#byStart.has(start)) this.#byStart.set(start, []);
      this.#byStart.get(start).push(line);
    }
  }

  /**
   * The text, with a mark in place of each line of the source.
   * @param {string} text
   */
  #withheldFromText(text) {
    const printed = text.split("\n");
    const lines = printed.map((line) => line.trim());
    const isQuoted = lines.map(
      (line, at) => this.#lines.has(line) && (!mayBeAnswer(line) || TRACEBACK_PLACE.test(lines[at - 1])),
    );
    // Next to a quoted line, one that looks like an answer is part of the quotation.
    const places = [...lines.keys()].filter((at) => lines[at]);
    for (const order of [places, places.toReversed()])
      order.forEach((at, step) => (isQuoted[at] ||= isQuoted[order[step - 1]] && this.#lines.has(lines[at])));
    return printed.map((line, at) => (isQuoted[at] ? `    ${MARK}` : this.#withheldInside(line))).join("\n");
  }

  #withheldInside(line) {
    let [kept, from] = ["", 0];
    for (let at = 0; at + SHORTEST <= line.length; at++) {
      // A match must not end inside a number, which may be an answer.
      const isHere = (each) => line.startsWith(each, at) && !/\d\d/.test(line.substr(at + each.length - 1, 2));
      const found = this.#byStart.get(line.substr(at, SHORTEST))?.filter(isHere);
      if (!found?.length) continue;
      if (at >= from) kept += line.slice(from, at) + MARK;
      from = Math.max(from, ...found.map((each) => at + each.length));
    }
    return kept + line.slice(from);
  }
}
