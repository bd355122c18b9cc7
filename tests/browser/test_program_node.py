"""A pasted JavaScript or TypeScript program behaves as it does in real Node.js."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.programs import (
    SHARES_PYTHON,
    add,
    expect_untestable,
    found_for,
    records_for,
    stand_in_search,
)
from tests.mirrors.programs import NODE

pytestmark = SHARES_PYTHON

GRID = ".|.\r\n\\-/\r\n..."
FS = "const fs = require('fs');\n"
READS_TEXT = FS + "const text = fs.readFileSync(0, 'utf8');\n"
LINES = "const lines = require('readline').createInterface({ input: %s });\n"
AS_IN_NODE = {
    "buffer.cjs": FS
    + "const it = fs.readFileSync('input.txt');\n"
    + "console.log(it.indexOf('\\n'), it.subarray(1, 3).toString('hex'), it, Buffer.isBuffer(it));",
    "create-require.mjs": "import { createRequire } from 'node:module';\n"
    "const require = createRequire(import.meta.url);\n"
    "console.log(require('fs').readFileSync('input.txt', 'utf8').length);",
    "no-generic.cjs": "const [r, c, n] = [1, 5, 3];\nconsole.log(r < 0 | c > (n - 1));",
    "deep-equal.cjs": "const { isDeepStrictEqual: same } = require('util'), assert = require('assert');\n"
    "console.log(same([[[[1]]]], [[[[2]]]]), same(new Set([1, 2]), new Set([2, 1])));\n"
    "assert.throws(() => assert.deepStrictEqual([[[[1]]]], [[[[2]]]])); assert.equal(1, '1');",
    "once.cjs": "const it = new (require('events'))();\n"
    "it.once('a', (n) => console.log(n)); it.emit('a', 1); it.emit('a', 2);",
    "path.mjs": "import * as path from 'path';\n"
    "console.log(path.join('a', '..', 'b'), path.relative('/a/b', '/a/c'), path.parse('/a/b.txt'));",
    "format.cjs": "console.log(46n, new Map([[1, { a: [2] }]]), new Set('a'), -0, null, [[1, 'b']]);\n"
    "console.log('%d%% of %s', 46, 'it', 1); console.log(); console.log('a', 1);",
    "descriptors.cjs": FS + "const it = Buffer.alloc(fs.fstatSync(0).size); fs.readSync(0, it);\n"
    "fs.writeSync(1, JSON.stringify(String(it))); fs.writeFileSync(1, fs.readFileSync(0) + '!');",
    "files.cjs": FS
    + "console.log(fs.statSync('input.txt').size, fs.readdirSync('.').includes('input.txt'));\n"
    "if (!fs.existsSync('out')) fs.mkdirSync('out');\n"
    "fs.writeFileSync('out/a', '1'); fs.appendFileSync('out/a', '2');\n"
    "fs.readFile('out/a', 'utf8', (error, text) => console.log(error, text));",
    "lines.cjs": FS
    + LINES % "fs.createReadStream('input.txt')"
    + "lines.on('line', (it) => console.log([it])).on('close', () => console.log('end'));",
    "lines-of-stdin.cjs": LINES % "process.stdin"
    + "(async () => { for await (const it of lines) console.log([it]); })();",
    "question.cjs": LINES % "process.stdin, output: process.stdout"
    + "lines.question('Row? ', (it) => { console.log([it]); lines.close(); });",
    "stdin.mjs": "const all = []; for await (const it of process.stdin) all.push(it);\n"
    "console.log([Buffer.concat(all).toString()]);",
    "pipe.cjs": FS + "fs.createReadStream('input.txt').pipe(process.stdout);",
    "order.mjs": "import { setTimeout as sleep } from 'timers/promises';\n"
    "setTimeout(() => console.log('b'), 50); setImmediate(() => console.log('a'));\n"
    "await sleep(200); console.log(await new Response(new Blob(['c'])).text());",
    "sleep.cjs": "console.log(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 9));",
    "exit.cjs": "process.on('exit', (code) => console.log('at exit', code));\n"
    "try { process.exit(3); } catch { console.log('caught'); }",
    "promisify.mjs": "import { promisify } from 'util';\nconsole.log(await promisify(setTimeout)(1, 'v'));",
    "exit-code.cjs": "process.exitCode = 4; console.log(1);",
    "late-error.cjs": "console.log(1); process.nextTick(() => null.a);",
    "typo.cjs": FS + "console.log(1); fs.readFileSinc('input.txt');",
    "sloppy.cjs": "location = [1, 2]; with (Math) console.log(max(...location), 010);",
    "types.mts": "enum Way { Up, Down }\n"
    "class Beam { way = Way.Down; constructor(public row: number) {} }\n"
    "console.log(new Beam(2).row, new Beam(2).way, new Array<number>(3).length);",
    "only-a-generic.mts": "const seen = new Set<string>(['a']);\nconsole.log(seen.size);",
}


@pytest.mark.parametrize("name", AS_IN_NODE)
def test_it_prints_what_node_prints(shared, tmp_path, name):
    (tmp_path / name).write_text(AS_IN_NODE[name])
    (tmp_path / "input.txt").write_bytes(GRID.encode())
    with (tmp_path / "input.txt").open() as grid:
        command = [NODE, "--experimental-transform-types", name]
        real = subprocess.run(command, cwd=tmp_path, stdin=grid, capture_output=True, check=False)
    assert real.stdout, real.stderr
    (record,) = records_for(shared, AS_IN_NODE[name], GRID, language="javascript")
    assert (record["out"], record["status"]) == (real.stdout.decode(), real.returncode), record["err"]


def test_a_field_may_use_a_parameter_property(shared):
    source = "class A { twice = 2 * this.n; constructor(private n: number) {} }\nconsole.log(new A(4).twice);"
    assert records_for(shared, source, GRID, language="javascript")[0]["out"] == "8\n"


def test_an_added_file_and_the_grid_come_byte_for_byte(shared):
    add(shared, {"notes.txt": b"\xef\xbb\xbfa\r\nb"})
    source = FS + "console.log(['data/notes.txt', 'in'].map((it) => fs.readFileSync(it).length).join());"
    assert [record["out"] for record in records_for(shared, source, ".\r\n", ".", ".\n\n")] == [
        "7,3\n",
        "7,1\n",
        "7,3\n",
    ]


@pytest.mark.parametrize(
    ("lacking", "said"),
    [
        ("require('os').cpus().length", "os.cpus is not available"),
        ("require('util').parseArgs({}).length", "util.parseArgs is not available"),
        ("process.cpuUsage().user", "process.cpuUsage is not available"),
        ("require('node:crypto').randomInt(2)", "node:crypto is not available"),
        ("Deno.openSync('in').rid", "Deno.openSync is not available"),
        ("Bun.hash('a')", "Bun.hash is not available"),
        ("require('child_process').execSync('ls')", "Threads and processes"),
        ("new Worker('other.js')", "Threads and processes"),
    ],
)
def test_what_is_lacking_is_never_their_fault(shared, lacking, said):
    expect_untestable(found_for(shared, f"{READS_TEXT}{lacking};"), said, "node")
    caught = f"{READS_TEXT}try {{ {lacking} }} catch {{ console.log('Part 1:', text.indexOf('/')) }}"
    with stand_in_search(shared, GRID, verdict="wrong"):
        expect_untestable(found_for(shared, caught), said, "node")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("namespace Day { export const n = 1; }\nconsole.log(Day.n);", "namespace is not available"),
        ("const it = (a: any) => a;\nclass A { @it b() {} }\nconsole.log(1);", "syntax that cannot run here"),
        ("await fetch('https://127.0.0.1:PORT/16');\nconsole.log(1);", "needs the network"),
    ],
)
def test_what_cannot_be_translated_or_fetched_is_untestable(shared, address, source, said):
    finding = found_for(shared, source.replace("PORT", address.rpartition(":")[2]))
    expect(finding).to_contain_text(said)
    expect(finding).to_contain_text("gridlight test -- node")


@pytest.mark.parametrize(
    "submit",
    [
        "await fetch('https://127.0.0.1:PORT/answer', { method: 'POST' });",
        "require('https').request('https://127.0.0.1:PORT/answer').end('46');",
    ],
)
def test_a_submission_is_refused_and_recorded(shared, address, submit):
    submit = submit.replace("PORT", address.rpartition(":")[2])
    (record,) = records_for(shared, f"console.log(46);\n{submit}", GRID)
    assert (record["out"], record["refused"]) == ("46\n", ["use the network"])
