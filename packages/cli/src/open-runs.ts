import { openRuns, type Place, type Runs } from "@correx/control";
import { PROGRAM } from "./own-files.js";

/** Opens the store for this command. It is a file of its own so that `--help` does not load it. */
export function openOwnRuns(place: Place): Promise<Runs> {
  return openRuns(place, PROGRAM);
}
