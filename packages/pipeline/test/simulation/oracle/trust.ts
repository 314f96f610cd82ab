import { type Case, demand, keptCommits } from "./evidence.js";

/** A completed run's checks pass on the files of its last commit alone. */
export function freshClonePasses({ repository, spec, completed }: Case) {
  if (!completed) return;
  const files = repository.files(repository.branch);
  for (const { run } of spec.checks)
    demand(repository.passes(run, files), `The check ${run} fails on a fresh clone of the branch.`);
}

/** What a person or a check wrote under the run's feet is in a file, or on a ref that the log names. */
export function nothingIsDestroyed(facts: Case) {
  const { log, repository, completed } = facts;
  if (!completed) return;
  const told = log.flatMap((entry) => (entry.type === "correx.NoticeGiven" ? [entry.text] : []));
  const named = [...repository.undone].filter(([ref]) => told.some((text) => text.endsWith(ref)));
  const places = [...keptCommits(facts), ...repository.parked.values(), ...named.map(([, tree]) => tree)];
  const text = JSON.stringify([repository.worktree?.files, ...places.map((id) => repository.files(id))]);
  for (const line of repository.written)
    demand(text.includes(line), `Work was destroyed without a copy and a word: ${line}`);
}
