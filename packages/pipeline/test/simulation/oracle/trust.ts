import { type Case, demand, undos } from "./evidence.js";

/** A completed run's checks pass on the files of its last commit alone. */
export function freshClonePasses({ repository, spec, completed }: Case) {
  if (!completed) return;
  const files = repository.files(repository.branch);
  for (const { run } of spec.checks)
    demand(repository.passes(run, files), `The check ${run} fails on a fresh clone of the branch.`);
}

/** What a person or a check wrote under the run's feet is in a file, or on a ref that the log names. */
export function nothingIsDestroyed({ log, repository, completed, warnings }: Case) {
  if (!completed) return;
  const told = log.flatMap((entry) => (entry.type === "correx.NoticeGiven" ? [entry.text] : []));
  const named = [...repository.undone].filter(([ref]) => told.some((text) => text.endsWith(ref)));
  const places = [repository.branch, ...repository.parked.values(), ...named.map(([, tree]) => tree)];
  // The fixes of a stuck finish are set aside for a rebase, with a warning that names their checkpoint.
  for (const entry of log)
    if (entry.type === "CheckpointSaved" && warnings.some((text) => text.endsWith(entry.checkpoint.commit)))
      places.push(entry.checkpoint.commit);
  // What an undo took back is in the commit that it undid.
  const undone = [...undos(log).values()];
  for (const { id, step } of repository.history(repository.branch))
    if (undone.includes(step ?? 0)) places.push(id);
  const text = JSON.stringify([repository.worktree?.files, ...places.map((id) => repository.files(id))]);
  for (const line of repository.written)
    demand(text.includes(line), `Work was destroyed without a copy and a word: ${line}`);
}
