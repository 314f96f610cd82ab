import { z } from "zod";

/** What a run's sandbox allows besides its defaults. A path starts from the checkout's top, or from `~`. */
export type SandboxSpec = {
  /** Such as `example.com`, `*.example.com` or `localhost:5432`. */
  readonly allowHosts: readonly string[];
  readonly allowRead: readonly string[];
  readonly allowWrite: readonly string[];
  /** The names of variables to pass on. One may end in `*`. */
  readonly env: readonly string[];
};

/** A sandbox that allows only its defaults. */
export const BARE_SANDBOX: SandboxSpec = { allowHosts: [], allowRead: [], allowWrite: [], env: [] };

const strings = z.array(z.string());

export const sandboxSpecSchema: z.ZodType<SandboxSpec> = z.object({
  allowHosts: strings,
  allowRead: strings,
  allowWrite: strings,
  env: strings,
});
