import { type Case, demand, type Entry, keptCommits } from "./evidence.js";

/**
 * Every line that an agent wrote, even in a call that failed or was cut short, ends on the branch or on a parked
 * ref. Only the loss of the worktree may take lines, and only those since the last checkpoint.
 */
export function noWorkIsLost(facts: Case) {
  const { log, repository, completed } = facts;
  if (!completed) return;
  let unsaved: string[] = [];
  const saved: string[] = [];
  const kept = keptCommits(facts);
  for (const entry of log) {
    if (entry.type === "EffectStarted" && entry.deeds.wrote) unsaved.push(entry.deeds.wrote);
    if (entry.type === "CheckpointSaved") saved.push(...unsaved.splice(0));
    if (entry.type === "WorktreeOpened" && entry.built) unsaved = [];
    if (entry.type === "StepParked" && entry.ref) kept.push(repository.parked.get(entry.ref) ?? entry.ref);
  }
  const text = kept.flatMap((commit) => Object.values(repository.files(commit))).join("\n");
  for (const line of [...saved, ...unsaved]) demand(text.includes(line), `Work was lost: ${line}`);
}

/** A call that gave its result is made again only if something that it depends on has changed since. */
export function noFinishedCallIsRepeated({ log }: Case) {
  const finished = new Map<string, { role: string; saved: boolean }>();
  let calling = 0;
  const forget = (matches: (call: { role: string; saved: boolean }) => boolean) => {
    for (const [key, call] of finished) if (matches(call)) finished.delete(key);
  };
  for (const entry of log) {
    // A step that was reworded or retried starts afresh, and a result for its old text does not count.
    const again =
      entry.type === "correx.PlanEdited"
        ? entry.steps.map(({ number }) => number)
        : entry.type === "correx.StepRetried"
          ? [entry.step]
          : [];
    for (const key of finished.keys()) if (again.includes(Number(key.split(" ")[1]))) finished.delete(key);
    if (again.includes(calling)) calling = 0;
    if (entry.type === "EffectStarted" && entry.effect.type === "CallAgent")
      calling = entry.effect.step?.number ?? -1;
    const stale = rolesOutdatedBy(entry);
    forget(({ role }) => stale.includes(role));
    if (entry.type === "CheckpointSaved") for (const call of finished.values()) call.saved = true;
    if (entry.type === "WorktreeOpened" && entry.built) forget(({ saved }) => !saved);
    if (entry.during?.type !== "CallAgent") continue;
    const { brief, step, noteIds } = entry.during;
    const { role } = brief;
    const key = [role, step?.number, ...(brief.role === "review" ? [brief.tree, ...noteIds] : [])].join(" ");
    if (entry.type === "EffectStarted")
      demand(!finished.has(key), `A finished call was repeated: ${key}`, entry);
    if (entry.type !== "InvocationSucceeded" || calling === 0) continue;
    const { value } = entry.result;
    if (!("status" in value)) finished.set(key, { role, saved: true });
    else if (value.status === "completed") finished.set(key, { role, saved: false });
  }
}

function rolesOutdatedBy(entry: Entry): readonly string[] {
  switch (entry.type) {
    case "CheckFinished":
    case "correx.CleanCheckFinished":
    case "correx.MarkersFound":
    case "CommitRejected":
    case "correx.SettingsReloaded":
      return ["fix"];
    // The scan for secrets is a check, made as the files are saved.
    case "CheckpointSaved":
      return entry.checkpoint.secrets?.length ? ["fix"] : [];
    case "InvocationSucceeded":
      if (entry.result.role === "review") return ["fix"];
      return entry.result.role === "fix" ? ["review"] : [];
    case "CommitCreated":
      return entry.step === null ? ["commit", "review"] : [];
    case "SteeringNoteWithdrawn":
    case "StepParked":
    // The whole branch is judged against the plan, which an added step extends even if it changes no file.
    case "StepUnchanged":
      return ["review"];
    case "ConflictUnresolved":
    case "CommitsReplayed":
      return ["resolve"];
    default:
      return [];
  }
}
