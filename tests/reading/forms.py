"""One puzzle of each kind, in the forms that people save, type and paste."""

import json
from itertools import zip_longest

from tests.samples import GOGEN, GOGEN_GRID, GOGEN_WORDS

MIRRORS = "\\..|....-...\n..\\\\...../..\n.-....|.....\n\\.../.....\\.\n......--....\n./.....\\...\\\n"
ROWS, GRID, WORDS = MIRRORS.split(), GOGEN_GRID.split(), GOGEN_WORDS.split()
DOUBLED = MIRRORS.replace("\\", "\\\\")


def per_line(pattern, lines):
    """Return a text with each line put into the pattern, which may also use the line's {number}."""
    return "".join(pattern.format(line, number=number) + "\n" for number, line in enumerate(lines, 1))


def cells(separator, rows, pattern="{}"):
    return per_line(pattern, [separator.join(row) for row in rows])


def with_grid(grid):
    return f"{grid}\n{GOGEN_WORDS}"


def with_words(words):
    return f"{GOGEN_GRID}\n{words}"


def white_space_forms(text):
    """Return the forms that change only white space or the encoding, and so need no note."""
    lines = text.splitlines()
    return {
        "crlf": text.replace("\n", "\r\n"),
        "cr": text.replace("\n", "\r"),
        "line separators": text.replace("\n", "\u2028"),
        "no final newline": text.rstrip(),
        "blank lines round it": f"\n \n{text}\n\t\n",
        "indented": per_line("    {}", lines),
        "indented with tabs": per_line("\t{}", lines),
        "first line not indented": per_line("    {}", lines).lstrip(),
        "trailing spaces": per_line("{}  ", lines),
        "trailing tabs": per_line("{}\t", lines),
        "no-break spaces": per_line("\u00a0{}\u00a0", lines),
        "double spaced": text.replace("\n", "\n\n"),
        **{code: text.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    }


def wrapped_forms(text):
    lines = text.splitlines()
    escaped = text.replace("\\", "\\\\")
    return {
        "fence": f"```text\n{text}```",
        "tilde fence": f"~~~\n{text}~~~\n",
        "fence in chat": f"Here's my input:\n```\n{text}```\nWhat's wrong with it",
        "fence in a quote": per_line("> {}", f"```\n{text}```".splitlines()),
        "fence on the same lines": f"```{text.rstrip()}```",
        "quoted reply": "On Monday you wrote:\n" + per_line("> {}", lines),
        "quoted twice": per_line("> > {}", lines),
        "quoted tightly": per_line(">{}", lines),
        **{
            f"{marker} comment": per_line(marker + " {}", lines)
            for marker in ("#", "//", "///", "--", " *", ";", "%", "|")
        },
        "block comment": "/*\n" + per_line(" * {}", lines) + " */\n",
        "line numbers": per_line("{number:>6}\t{}", lines),
        "grep numbers": per_line("{number}:{}", lines),
        "title": f"Puzzle 16, from 12/03/2024\n{text}",
        "one-word title": f"Monday\n\n{text}",
        "dashed title": f"--- Day 16: The Floor Will Be Lava ---\n\n{text}",
        "heading": f"# My puzzle\n\n{text}",
        "underlined title": f"My puzzle\n---------\n{text}",
        "shell prompt": f"$ cat input.txt\n{text}",
        "sign-off": f"{text}\nThanks for any help!\n",
        "bare sign-off": f"{text}\nSent from my phone\n",
        "html": f"<pre><code>{text}</code></pre>",
        "html breaks": text.replace("\n", "<br>"),
        "zero-width spaces": per_line("\u200b{}", lines),
        "end-of-file mark": text + "\x1a",
        "raw string": f'EXAMPLE = r"""\n{text}""".strip()',
        "string": f'text = """\\\n{escaped}"""',
        "string not escaped": f"text = '''{text}'''",
        "kotlin": 'val input = """\n' + per_line("    |{}", lines) + '""".trimMargin()',
        "zig": "const input =\n" + per_line("    \\\\{}", lines) + ";",
        "haskell": "[ " + "\n, ".join(map(json.dumps, lines)) + "\n]",
        "added in a diff": "--- /dev/null\n+++ b/input\n@@ -0,0 +1,9 @@\n" + per_line("+{}", lines),
        "removed in a diff": "--- a/input\n+++ /dev/null\n@@ -1,9 +0,0 @@\n" + per_line("-{}", lines),
        "link below": f"{text}https://example.org/puzzles\n",
        "rust": f'const INPUT: &str = r#"{text}"#;',
        "template string": f"const input = `{escaped}`;",
        "spreadsheet cell": f'"{text.rstrip()}"',
        "here document": f"cat <<'EOF' > input\n{text}EOF\n",
        "json string": json.dumps(text),
        "repr": repr(text),
        "escapes without quotes": repr(text)[1:-1],
        "json rows": json.dumps(lines),
        "json object": json.dumps({"title": "Monday", "day": 16, "input": text}, indent=2),
        "json in a fence": f"```json\n{json.dumps(lines, indent=2)}\n```",
        "python list": f"rows = {lines!r}",
        "vec": "let rows = vec![\n" + per_line("    {},", map(json.dumps, lines)) + "];",
        "concatenated": "String input =\n"
        + per_line("    {} +", [json.dumps(f"{line}\n") for line in lines]),
        "quoted rows, not escaped": per_line('"{}"', lines),
    }


def table(rows):
    head, *rest = cells(" | ", rows, "| {} |").splitlines()
    return per_line("{}", [head, "|" + "---|" * len(rows[0]), *rest])


MIRROR_FORMS = wrapped_forms(MIRRORS) | {
    "commas": cells(",", ROWS),
    "commas and spaces": cells(", ", ROWS),
    "padded semicolons": ";;;\n" + cells(";", ROWS, "{};;") + ";;;\n",
    "quoted cells": cells('","', ROWS, '"{}"'),
    "spreadsheet with headings": ",A,B,C,D,E,F,G,H,I,J,K,L\n" + cells(",", ROWS, "{number},{}"),
    "table": table(ROWS),
    "frame": "+------------+\n" + per_line("|{}|", ROWS) + "+------------+\n",
    "label": f"Input: {MIRRORS}",
    "date": f"16/12/2023\n{MIRRORS}",
    "c++": f'auto input = R"({MIRRORS})";',
    "brackets": per_line("[{}]", ROWS),
    "curly quotes": per_line("“{}”", ROWS),
    "table with no outer bars": cells(" | ", ROWS[:1]) + "--- | " * 11 + "---\n" + cells(" | ", ROWS[1:]),
    "signature": f"{MIRRORS}-- \nSent from my phone",
    "named rows": per_line("Row {number}: {}", ROWS),
    "size line": f"6 12\n{MIRRORS}",
    "answer below": f"{MIRRORS}\n46\n",
    "rule below": f"{MIRRORS}\n---\nPart 1: 46",
    "numbered list": "My rows\n" + per_line("{number}. {}", ROWS),
    "bullets": per_line("- {}", ROWS),
    "doubled backslashes": DOUBLED,
    "autocorrect": MIRRORS.replace("...", "…").replace("--", "—"),
    "autocorrect in windows-1252": MIRRORS.replace("...", "…").replace("-", "–").encode("cp1252"),
    "yen signs": MIRRORS.replace("\\", "¥"),
    "beam arrows": MIRRORS.replace("....", ">2v."),
    "json cells": json.dumps([list(row) for row in ROWS], indent=1),
    "python cells": "grid = " + repr([list(row) for row in ROWS]),
    "numpy cells": "[" + per_line(" [{}]", [" ".join(map(repr, row)) for row in ROWS]).strip() + "]",
}

SPACED = GOGEN_GRID.replace(".", " ")
FIELDS = [[cell.strip(".") for cell in row] for row in GRID]

GOGEN_FORMS = wrapped_forms(GOGEN) | {
    **{f"{mark} for blanks": with_grid(GOGEN_GRID.replace(".", mark)) for mark in "_?-*#0·□ "},
    "spaced with a divider": cells(" ", GRID).replace(".", "_") + "#####\n" + GOGEN_WORDS,
    "dashes for blanks and divider": GOGEN_GRID.replace(".", "-") + "-----\n" + GOGEN_WORDS,
    "dashed divider": f"{GOGEN_GRID}-----\n{GOGEN_WORDS}",
    "no divider, small letters": (GOGEN_GRID + GOGEN_WORDS).lower(),
    "spaces for blanks, trimmed": with_grid(per_line("{}", [row.rstrip() for row in SPACED.splitlines()])),
    "spaces for blanks, spread": with_grid(cells(" ", SPACED.splitlines())),
    "autocorrect": GOGEN.replace("...", "…"),
    "commas": with_grid(cells(",", FIELDS)),
    "tabs, trimmed": with_grid(per_line("{}", ["\t".join(row).rstrip() for row in FIELDS])),
    "spreadsheet": "Gogen;;;;;\n;;;;;\n" + cells(";", FIELDS, ";{}") + ";;;;;\n" + per_line(";{};;;;", WORDS),
    "quoted cells": cells('","', FIELDS, '"{}"') + per_line('"{}","","","",""', WORDS),
    "table": with_grid(table(SPACED.splitlines())),
    "box": with_grid("+---" * 5 + "+\n" + cells(" | ", SPACED.splitlines(), "| {} |\n" + "+---" * 5 + "+")),
    "brackets": with_grid(cells("][", SPACED.splitlines(), "[{}]")),
    "three by three": with_grid("WVX\nCTR\nJYP\n"),
    "three by three, spaced": with_grid("W V X\nC T R\nJ Y P\n"),
    "three by three, commas": with_grid("W,V,X\nC,T,R\nJ,Y,P\n"),
    "three by three, no gap": "WVX\nCTR\nJYP\nJIG\n" + GOGEN_WORDS,
    "three by three, titled": with_grid("Gogen\nWVX\nCTR\nJYP\n"),
    "three by three, last": f"{GOGEN_WORDS}\nWVX\nCTR\nJYP\n",
    "nine letters": "wvxctrjyp\n" + ",".join(WORDS),
    "nine letters in threes": with_grid("WVX CTR JYP\n"),
    "one line": with_grid("".join(GRID)),
    "one line with slashes": with_grid("/".join(GRID)),
    "words first": f"{GOGEN_WORDS}\n{GOGEN_GRID}",
    "words first, no gap": GOGEN_WORDS + GOGEN_GRID,
    "words first, titled": f"MONDAY\n\n{GOGEN_WORDS}\n{GOGEN_GRID}",
    "title in capitals": f"GOGEN\n{GOGEN}",
    "words in another order": with_words(per_line("{}", reversed(WORDS))),
    "words in a sentence": with_words(", ".join(WORDS).capitalize() + "."),
    "numbered words": with_words(per_line("{number}) {}", [word.title() for word in WORDS])),
    "bulleted words": with_words(per_line("- {}", WORDS)),
    "remaining letters, wrapped": with_words(f"ABDE\nFGHI\nKLMN\nOQSU\n\n{GOGEN_WORDS}"),
    "words with and": with_words("Find these words: " + ", ".join(WORDS[:-1]) + " and WOKS."),
    "words with full stops": with_words(per_line("{}.", WORDS)),
    "count in words": with_words(f"11 words\n{GOGEN_WORDS}"),
    "end mark": f"{GOGEN}\nEND\n",
    "underscores as a divider": f"{GOGEN_GRID}_____\n{GOGEN_WORDS}",
    "numbered rows": with_grid("  1 2 3 4 5\n" + cells(" ", GRID, "{number} {}")),
    "toml": f'grid = """\n{GOGEN_GRID}"""\nwords = {json.dumps(WORDS)}',
    "words beside the grid": per_line(
        "{}", [f"{row:8}{word}" for row, word in zip_longest(GRID, WORDS, fillvalue="")]
    ),
    "words first, under a title": f"Daily Gogen\n{GOGEN_WORDS}\n{GOGEN_GRID}",
    "words introduced": with_words("The words are " + ", ".join(WORDS)),
    "whole alphabet": f"{GOGEN}\nABCDEFGHIJKLMNOPQRSTUVWXY",
    "sign-off in the same case": f"{GOGEN}\nsee you soon".lower(),
    "lettered words": with_words(
        per_line("{}", [f"{mark}) {word}" for mark, word in zip("abcdefghijk", WORDS, strict=True)])
    ),
    "bold words": with_words(per_line("**{}**", WORDS)),
    "check boxes": with_words(per_line("- [ ] {}", WORDS)),
    "words with lengths": with_words(per_line("{}", [f"{word} ({len(word)})" for word in WORDS])),
    "word count": f"{GOGEN_GRID}11\n{GOGEN_WORDS}",
    "remaining letters": with_words(f"ABDEFGHIKLMNOQSU\n{GOGEN_WORDS}"),
    "remaining letters, shuffled": with_words(f"{GOGEN_WORDS}USQONMLKIHGFEDBA"),
    "remaining letters, spaced": with_words(f"A B D E F G H I\nK L M N O Q S U\n\n{GOGEN_WORDS}"),
    "labels": f"Board:\n{GOGEN_GRID}Letters to place:\nABDEFGHIKLMNOQSU\nWords: {' '.join(WORDS)}",
    "bare labels": f"Grid\n{GOGEN_GRID}\nWords\n{GOGEN_WORDS}",
    "bare labels in capitals": f"GRID\n{GOGEN_GRID}\nWORDS\n{GOGEN_WORDS}",
    "headings": f"## Grid\n\n```\n{GOGEN_GRID}```\n\n## Words\n\n" + per_line("* {}", WORDS),
    "yaml": "grid:\n" + per_line("  - {}", GRID) + "words:\n" + per_line("  - {}", WORDS),
    "json": json.dumps({"words": WORDS, "grid": [[cell or None for cell in row] for row in FIELDS]}),
    "our own answer": json.dumps({"kind": "gogen", "grid": GRID, "words": WORDS, "solutions": [["WMVQX"]]}),
    "python": f"grid = {FIELDS!r}\nwords = {WORDS!r}",
    "json with a trailing comma": json.dumps({"grid": FIELDS, "words": WORDS})[:-1] + ",}",
    "python dict": repr({"grid": GRID, "words": WORDS}),
    "javascript": f"const puzzle = {{\n  grid: {json.dumps(GRID)},\n  words: {json.dumps(WORDS)},\n}};",
}
