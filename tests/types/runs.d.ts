// What the page and the sandbox's workers say to each other.

/** Texts, by file name. */
type ProgramFiles = Record<string, string>;

/** One run of a program, on one grid. */
interface RunJob {
  /** The grid. With null there is no input file. */
  text: string | null;
  seconds: number;
  files: ProgramFiles;
  main: string;
  arguments: string[];
  withoutAsserts: boolean;
  /** For JavaScript: the files as CommonJS. */
  scripts?: ProgramFiles;
}

/** The first message to Python's worker. */
interface PythonStart {
  assets: Record<string, ArrayBuffer>;
  lent: Record<string, string>;
}

/** How a run ended. The program may have forged any of it. */
interface RunReply {
  /** Null if it took too long. */
  status?: number | null;
  error?: string;
  trace?: string;
  line?: number | null;
  /** Why the program cannot run here, and the name of what it lacks. */
  cannot?: string;
  name?: string;
  isTooDeep?: boolean;
  /** The worker must start again. */
  isBroken?: boolean;
  /** The worker's own error. */
  failure?: string;
}
