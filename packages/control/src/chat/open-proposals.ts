import type { WordedProposal } from "./conversation.js";

/** The proposals of the last answer, which the person takes one at a time. */
export class OpenProposals {
  #waiting: WordedProposal[] = [];

  /** What the person is being asked, if anything. */
  get question(): string | undefined {
    return this.#waiting[0] && `${this.#waiting[0].question} (y/n)`;
  }

  offer(proposals: readonly WordedProposal[]): void {
    this.#waiting = [...proposals];
  }

  /** Reads a line as the reply. Any but a yes or a no drops every proposal, and is left to the caller. */
  reply(line: string): WordedProposal | "declined" | undefined {
    const proposal = this.#waiting.shift();
    if (proposal && /^y(es)?$/i.test(line.trim())) return proposal;
    if (proposal && /^(no?)?$/i.test(line.trim())) return "declined";
    this.#waiting = [];
    return undefined;
  }
}
