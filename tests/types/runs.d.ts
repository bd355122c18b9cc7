// What the page and the sandbox's workers say to each other.

/** The text of each of a program's files, keyed by its name. */
type ProgramFiles = Record<string, string>;

/** One run of a program, on one grid. */
interface RunJob {
  /** The grid. With null there is no input file. */
  text: string | null;
  /** Texts that take the place of the grid or of an added file, keyed by absolute path. */
  texts: Record<string, string | null>;
  seconds: number;
  files: ProgramFiles;
  main: string;
  arguments: string[];
  withoutAsserts: boolean;
  /** For JavaScript: the files as CommonJS. */
  scripts?: Record<string, Script>;
  vendored?: NodeLibrary;
}

/** The part of a job that the server's search decides. */
type RunRequest = Pick<RunJob, "text" | "seconds" | "withoutAsserts">;

/** A JavaScript or TypeScript file, as CommonJS. */
interface Script {
  /** Its translations, the likeliest first. */
  texts: string[];
  /** What to reply if none of them compiles. */
  fault?: RunReply;
  /** The name of a construct that the translation dropped. */
  dropped?: string;
}

/** What JavaScript's worker gets with each job. */
interface NodeLibrary {
  /** The source of each npm build. */
  builds: Record<string, string>;
  /** Every name that real Node has, with a space on each side of each name. */
  names: string;
}

/** The first message to Python's worker. */
interface PythonStart {
  assets: Record<string, ArrayBuffer>;
  lent: Record<string, string>;
}

/** Modules for Python's worker to import once, for all later runs. */
interface PythonPreload {
  preload: string[];
}

/** NumPy's wheel, for Python's worker to unpack and import once, for all later runs. */
interface PythonNumpy {
  numpy: ArrayBuffer;
}

/** A program for Python's worker to mend. */
interface MendJob extends Omit<RunJob, "text"> {
  /** The text of each of the mender's modules, by its path. */
  mender: Record<string, string>;
  /** As JSON, the mender's job and its messages so far. */
  mending: string;
  /** The path at which the program reads its input, if that is known. */
  input: string;
}

/** What the search for a fix came to. Without a fix, it has only `said`. */
interface MendOutcome {
  said: string;
  causes?: string[];
  only_part?: number | null;
  /** A row is a sign, the line's number in the program as it is, and the line, cut before and after changes. */
  hunks?: { file: string; lines: number[]; rows: [" " | "-" | "+", number | null, string[]][] }[];
}

type WorkerJob = RunJob | MendJob | PythonStart | PythonPreload | PythonNumpy;

/** What inputs.js needs of a language's file system, under Node's names. Paths are absolute. */
interface Disk {
  existsSync(path: string): boolean;
  writeFileSync(path: string, text: string): void;
  mkdirSync(path: string): void;
  unlinkSync(path: string): void;
}

/** What a program was seen to do. Each list is in the order of events. */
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

/** All that the page knows of one run. */
interface Run extends RunFacts {
  out: string;
  err: string;
  seconds: number;
  /** Missing if the worker did not answer in time. */
  reply?: RunReply;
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
  /** The modules of the standard library and of NumPy that it had to import. */
  imported?: string[];
  /** The worker must start again. */
  isBroken?: boolean;
  /** The worker's own error. */
  failure?: string;
}
