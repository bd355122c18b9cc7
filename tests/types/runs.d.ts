// What the page and the sandbox's workers say to each other.

/** Texts, by file name. */
type ProgramFiles = Record<string, string>;

/** One run of a program, on one grid. */
interface RunJob {
  /** The grid. With null there is no input file. */
  text: string | null;
  /** By absolute path: what holds something other than the grid, or than the added file of its name. */
  texts: Record<string, string | null>;
  seconds: number;
  files: ProgramFiles;
  main: string;
  arguments: string[];
  withoutAsserts: boolean;
  /** For JavaScript: the files as CommonJS. */
  scripts?: Record<string, Script>;
}

/** A JavaScript or TypeScript file, as CommonJS. */
interface Script {
  /** Each way to read it, the likeliest first. */
  texts: string[];
  /** What to reply if none of them compiles. */
  fault?: RunReply;
  /** The name of something in it that was lost in translation. */
  dropped?: string;
}

/** What JavaScript's worker gets with each job. */
interface NodeStart {
  /** The source of each npm build. */
  builds: Record<string, string>;
  /** All that real Node has, with a space on each side of each name. */
  names: string;
}

/** The first message to Python's worker. */
interface PythonStart {
  assets: Record<string, ArrayBuffer>;
  lent: Record<string, string>;
}

/** Standard modules for Python's worker to import for good. */
interface PythonPreload {
  preload: string[];
}

type WorkerJob = RunJob | PythonStart | PythonPreload;

/** What inputs.js needs of a language's file system. Paths are absolute. */
interface Disk {
  has(path: string): boolean;
  put(path: string, text: string): void;
  makeFolder(path: string): void;
  remove(path: string): void;
}

/** What a program was seen to do, each in its order. */
interface RunFacts {
  /** The paths of the files that it read, and had not written. */
  read: string[];
  /** What it asked for that is not here: a `cannot`, a space and a `name`. */
  lacked: string[];
  /** What it was kept from doing. */
  refused: string[];
  /** Pieces of its own source that it got hold of. */
  quoted: string[];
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
  /** It failed only because no one is at a keyboard. */
  wantsKey?: boolean;
  /** The standard modules that it had to import. */
  imported?: string[];
  /** The worker must start again. */
  isBroken?: boolean;
  /** The worker's own error. */
  failure?: string;
}
