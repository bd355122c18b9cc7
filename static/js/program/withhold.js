// Keeps the source out of what is posted. A traceback, a test runner or a logger may print lines of it.

const SHORTEST = 6; // a shorter line is withheld only where it is printed alone
const TRACE_LINES = 40;
const MARK = "…";
const TRACEBACK_PLACE = /^\W*File ".*", line \d+/;

/**
 * Return whether a line looks like an answer or its label. Such a line may be in the source too, as when a docstring
 * shows the example's output, and to withhold it would make a right answer look missing.
 */
function mayBeAnswer(line) {
  const isWordsAndNumbers = line.length <= 60 && /^[{[]?[\p{L}\d\s_:=,.#*-]*[}\]]?[,;]?$/u.test(line);
  const hasNumberOrPart = /\b\d{1,7}\W*$|\bpart\b/i.test(line);
  return isWordsAndNumbers && hasNumberOrPart && !/\w{17}|\d{8}|\w ?==/.test(line);
}

/** Return the forms in which a line may be printed: as it is, as a doctest's example, and inside a string's quotes. */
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
  #byStart = new Map(); // the lines to look for inside other lines, keyed by their first characters

  /** @param {string[]} texts */
  constructor(texts) {
    this.#add(texts);
  }

  /**
   * Return the `out` and `err` that may be posted of a run, and a `trace` with nothing withheld, for the page to show.
   * @param {Run} run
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
    for (const line of lines.filter((text) => /[\p{L}\d]/u.test(text)).flatMap(formsOf)) {
      if (this.#lines.has(line)) continue;
      this.#lines.add(line);
      const start = line.slice(0, SHORTEST);
      if (line.length < SHORTEST || mayBeAnswer(line)) continue;
      if (!this.#byStart.has(start)) this.#byStart.set(start, []);
      this.#byStart.get(start).push(line);
    }
  }

  /** Return the text, with a mark in place of each line of the source. */
  #withheldFromText(text) {
    const printed = text.split("\n");
    const lines = printed.map((line) => line.trim());
    const isQuoted = lines.map(
      (line, at) => this.#lines.has(line) && (!mayBeAnswer(line) || TRACEBACK_PLACE.test(lines[at - 1])),
    );
    // A line that looks like an answer is withheld too if the line before or after it is, not counting blank lines.
    const places = [...lines.keys()].filter((at) => lines[at]);
    for (const order of [places, places.toReversed()]) {
      let isInQuotation = false;
      for (const at of order) {
        if (isInQuotation && this.#lines.has(lines[at])) isQuoted[at] = true;
        isInQuotation = isQuoted[at];
      }
    }
    return printed.map((line, at) => (isQuoted[at] ? `    ${MARK}` : this.#withheldInside(line))).join("\n");
  }

  /** Return a printed line, with a mark in place of each line of the source that is part of it. */
  #withheldInside(line) {
    let kept = "";
    let from = 0;
    for (let at = 0; at + SHORTEST <= line.length; at++) {
      // A match must not end inside a number, which may be an answer.
      const isHere = (source) => line.startsWith(source, at) && !/\d\d/.test(line.substr(at + source.length - 1, 2));
      const found = this.#byStart.get(line.substr(at, SHORTEST))?.filter(isHere);
      if (!found?.length) continue;
      if (at >= from) kept += line.slice(from, at) + MARK;
      from = Math.max(from, ...found.map((source) => at + source.length));
    }
    return kept + line.slice(from);
  }
}
