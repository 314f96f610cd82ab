/** What the command tells its shell. */
export const ExitCode = {
  done: 0,
  failed: 1,
  usage: 2,
  needsPerson: 3,
  timedOut: 124,
  interrupted: 130,
} as const;
/** One of the exit codes. */
export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];
