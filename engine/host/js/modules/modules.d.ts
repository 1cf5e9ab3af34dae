// The natives of host/translation.c and host/module_natives.c.

interface Hooks {
  /** These three are described in translation.h. */
  translate(path: string, text: string): void;
  translateAhead(path: string, text: string): void;
  nameUnsavedText(path: string, text: string): void;
}

interface Core {
  /** Only Node has them. */
  builtinModules?(): { has(name: string): boolean; advice: string };
  /** What is there, and its path with links resolved. Outside the root nothing is looked at. */
  lookUpFile(path: string): [kind: 'file' | 'folder' | 'missing' | 'refused', path: string];
  /** As readSource, but the file does not enter the trace. */
  readText(path: string): string;
  /** Undefined unless there is a package in that folder, and a wider root would allow it. */
  whyPackageIsRefused(folder: string): string | undefined;
  /** A module runs once for each path. */
  runModule(path: string, name: string, text: string): Promise<void>;
  /** What runModule does first: loads the imports and binds their names. Not while a module runs. */
  linkModule(path: string, name: string, text: string): void;
  /** A virtual clock stands still meanwhile. */
  uncharged<T>(work: () => T): T;

  needsTranslation(path: string): boolean;
  /** Both are JSON: see app/page/esbuild.h. Throws if esbuild cannot be run. */
  askEsbuild(question: string): string;
  /** Waits until the app has the answers at hand. */
  primeEsbuild(...questions: string[]): void;
  /** See host_add_translated_source. */
  addTranslation(path: string, text: string, code: string): void;
  /** See vm_refuse_file. */
  refuseSource(path: string, message: string, line: number): void;
  /** Only before the clock starts. */
  renameMain(path: string): void;
}

/** How a module is asked for. Each has its own conditions and its own rules for paths. */
type Way = 'import' | 'require';
