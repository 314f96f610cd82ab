import { availableParallelism } from "node:os";
import { relative } from "node:path";
import type { ViteUserConfig } from "vitest/config";
import type { Reporter } from "vitest/node";

interface CoverageMap {
  files(): string[];
  fileCoverageFor(file: string): { toSummary(): { statements: { total: number; covered: number } } };
}

/** A well-covered package could otherwise hide a whole untested file inside its 70%. */
const refuseUntestedFiles: Reporter = {
  onCoverage(coverage) {
    const map = coverage as CoverageMap;
    for (const file of map.files()) {
      const { total, covered } = map.fileCoverageFor(file).toSummary().statements;
      if (total === 0 || covered > 0) continue;
      console.error(`ERROR: No test runs any code of ${relative(process.cwd(), file)}`);
      process.exitCode = 1;
    }
  },
};

/** Vitest's own choice on two cores is one worker, which leaves them idle whenever a test waits for a program. */
export const maxWorkers: number = Math.max(2, availableParallelism() - 1);

/** Node loads the other packages' builds, as it does for a user. Vite would transform them for each test file. */
export const server = { deps: { external: [/\/(packages|testing)\/[^/]+\/dist\//] } };

/** Every package's test settings. `include` makes a source file count even if no test imports it. */
export const packageTests: ViteUserConfig = {
  test: {
    include: ["{src,test}/**/*.test.{ts,tsx}"],
    maxWorkers,
    server,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    reporters: ["default", refuseUntestedFiles],
    coverage: {
      provider: "v8",
      include: ["src/**/*.{ts,tsx}"],
      reporter: ["text-summary"],
      thresholds: { lines: 70, branches: 70, functions: 70, statements: 70 },
    },
  },
};
