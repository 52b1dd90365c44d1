/** Files in memory for a simulation to read. The owner may replace them at any time. */
export class TrackedFiles {
  /** The text that the latest read of each path returned. */
  readonly lastRead = new Map<string, string>();

  constructor(public current: Readonly<Record<string, string>>) {}

  readonly read = Object.assign(
    (path: string): string | undefined => {
      if (!Object.hasOwn(this.current, path)) return undefined;
      this.lastRead.set(path, this.current[path]);
      return this.current[path];
    },
    { list: (): string[] => Object.keys(this.current) },
  );
}
