import { approvalHolds } from "./approval.js";
import { branchIsSound, noCommitIsDoubled } from "./branch.js";
import { costIsIntact, retriesAreIntact, timeIsIntact } from "./budgets.js";
import { caseOf, type Evidence } from "./evidence.js";
import { outsideTroubleIsCheap, worktreeIsPrepared } from "./outside.js";
import { answersAreRemembered, dependenciesHold, marksAreTrue, noIdleRoundIsRepeated } from "./plan.js";
import { editsAreHeard, stepsWaitTheirTurn } from "./revisions.js";
import { freshClonePasses, nothingIsDestroyed } from "./trust.js";
import { noFinishedCallIsRepeated, noWorkIsLost } from "./work.js";

const PROMISES = [
  approvalHolds,
  noCommitIsDoubled,
  branchIsSound,
  freshClonePasses,
  nothingIsDestroyed,
  noWorkIsLost,
  noFinishedCallIsRepeated,
  stepsWaitTheirTurn,
  editsAreHeard,
  dependenciesHold,
  marksAreTrue,
  answersAreRemembered,
  noIdleRoundIsRepeated,
  outsideTroubleIsCheap,
  worktreeIsPrepared,
  costIsIntact,
  timeIsIntact,
  retriesAreIntact,
];

/** Throws if a run broke a promise. The simulator itself checks fencing, replay, and that the run ends. */
export function judge(evidence: Evidence) {
  const facts = caseOf(evidence);
  for (const promise of PROMISES) promise(facts);
}
