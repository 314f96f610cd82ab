import { distance } from "fastest-levenshtein";

const MAX_COMPARED_CHARS = 100;

const bare = (word: string): string => word.slice(0, MAX_COMPARED_CHARS).toLowerCase().replace(/[-_ ]/g, "");

/** How unlike two words are. One that holds the other, or has the same letters in another order, is close. */
function difference(typed: string, candidate: string): number {
  const [one, other] = [bare(typed), bare(candidate)];
  const contained = Math.min(one.length, other.length) >= 3 && (one.includes(other) || other.includes(one));
  const shuffled = [...one].sort().join("") === [...other].sort().join("");
  return Math.min(
    distance(one, other),
    contained ? 1.5 : Number.POSITIVE_INFINITY,
    shuffled ? 0.5 : Number.POSITIVE_INFINITY,
  );
}

/** The candidate that is most like what was typed, however far. */
export function nearest(typed: string, candidates: readonly string[]): string | undefined {
  return candidates.toSorted((one, other) => difference(typed, one) - difference(typed, other))[0];
}

/** ` Did you mean "x"?` if a candidate is close enough to be a slip; else nothing. */
export function suggestion(typed: string, candidates: readonly string[]): string {
  const best = nearest(typed, candidates);
  const isSlip = best !== undefined && difference(typed, best) <= Math.max(2, Math.floor(typed.length / 3));
  return isSlip ? ` Did you mean "${best}"?` : "";
}
