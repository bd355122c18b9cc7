// Which of the files that a program reads is its input, and which hold an example that it checks itself on.
//
// A trial with the puzzle's example in every missing file shows what it reads. Then each file in turn holds a test
// grid. The input changes only the numbers that it prints, while a file that it checks makes it stop or complain.

/** @import { Run } from "./sandbox.js" */

const MOST_FILES = 6;
const SAYS_EXAMPLE = /example|sample|test|demo|small|(?:\b|\d|_)(?:ex|eg)(?:\b|\d|_)/i;
const COMPLAINS = /fail|wrong|error|mismatch|incorrect/i;
export const EXAMPLE_ANSWERS = [/\b46\b/g, /\b51\b/g];

/** @param {string} path */
export const nameOf = (path) => path.split("/").pop();

/** @param {Run} run */
const printed = ({ out, err, reply }) => `${out}\n${err}\n${reply?.error ?? ""}`;

/** How a run went, leaving out its numbers and drawings. */
const courseOf = (run) => String([run.reply?.status, run.read, [...new Set(printed(run).match(/\p{L}{3,}/gu))]]);

/** Its whole numbers, leaving out timings. */
const numbersOf = (run) => String(printed(run).match(/(?<![\d.])\d+(?![\d.]\d| ?[nuµμm]?s\b)\b/g));

/**
 * Resolves to the paths that keep an example, and to the one that is the input.
 * @param {object} given
 * @param {(texts: Record<string, string>) => Promise<Run>} given.trial Runs it, with the example wherever else.
 * @param {string} given.grid A test grid.
 * @param {ProgramFiles} given.files
 * @returns {Promise<{ examples: string[], input?: string }>}
 */
export async function findExamples({ trial, grid, files }) {
  const first = await trial({});
  const isAdded = (path) => Object.hasOwn(files, nameOf(path));
  const mentionsAnswer = (text) => EXAMPLE_ANSWERS.some((answer) => text.match(answer));
  const hasFailed = first.reply?.status !== 0 || COMPLAINS.test(printed(first)) || !mentionsAnswer(printed(first));
  // A program that fails its own check never gets to its input. Test grids in the example's place would only make it
  // complain, and the number in the complaint might pass for an answer.
  const code = Object.values(files).map((text) => text.replace(/(?:^|\s)(?:#|\/\/).*/g, ""));
  const failsItsCheck = hasFailed && code.some(mentionsAnswer);
  const paths = first.read.slice(0, MOST_FILES);
  const seen = [];
  for (const path of paths) {
    const run = paths.length > 1 ? await trial({ [path]: grid }) : first;
    const isChecked = courseOf(run) !== courseOf(first);
    const matters = isChecked || numbersOf(run) !== numbersOf(first);
    seen.push({ path, matters, isChecked, isNamed: SAYS_EXAMPLE.test(path) });
  }
  // Each sign outweighs all those after it. Of equals, the input is the last to be read.
  const rank = (file) =>
    [file.matters, !file.isNamed, !file.isChecked, !isAdded(file.path)].reduce((sum, sign) => 2 * sum + sign, 0);
  const stopsToComplain = paths.length === 1 && COMPLAINS.test(first.out);
  const input = seen
    .filter((file) => !(failsItsCheck && (file.isNamed || stopsToComplain)))
    .toSorted((one, other) => rank(one) - rank(other))
    .at(-1);
  const isExample = (file) => !input || file.isChecked || file.isNamed || isAdded(file.path);
  const examples = seen.filter((file) => file !== input && isExample(file));
  return { examples: examples.map((file) => file.path), input: input?.path };
}
