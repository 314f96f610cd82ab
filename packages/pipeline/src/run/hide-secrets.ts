import type { EventPayload } from "@correx/events";

const SECRET_NAME = /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASS(WORD|WD)?|CREDENTIALS?)(_|$)/i;
/** A shorter value, such as `true` or `test`, is more likely a word that the text needs. */
const MIN_SECRET_LENGTH = 8;

/** The fields that hold what a program or an agent wrote. Ids and names must stay as they are. */
const PROSE_FIELDS = new Set([
  "output",
  "message",
  "summary",
  "title",
  "detail",
  "description",
  "evidence",
  "subject",
  "body",
  "learned",
]);

/** Takes the environment's secrets out of what checks and agents say, before it is logged or shown. */
export class SecretFilter {
  readonly #secrets: readonly string[];

  constructor(env: NodeJS.ProcessEnv) {
    this.#secrets = Object.entries(env)
      .flatMap(([name, value = ""]) =>
        SECRET_NAME.test(name) && value.trim().length >= MIN_SECRET_LENGTH ? [value.trim()] : [],
      )
      .sort((a, b) => b.length - a.length);
  }

  text(text: string): string {
    return this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
  }

  /** The same payload if it holds no secret. */
  payload(payload: EventPayload): EventPayload {
    if (this.#secrets.length === 0) return payload;
    let found = false;
    const hide = (value: unknown): unknown => {
      const hidden = typeof value === "string" ? this.text(value) : value;
      found ||= hidden !== value;
      return hidden;
    };
    const json = JSON.stringify(payload, (key, value: unknown) => {
      if (!PROSE_FIELDS.has(key)) return value;
      return Array.isArray(value) ? value.map(hide) : hide(value);
    });
    // The copy keeps what else a definition's `create` put on the payload, such as its version.
    return found
      ? Object.assign(
          Object.create(Object.prototype, Object.getOwnPropertyDescriptors(payload)),
          JSON.parse(json),
        )
      : payload;
  }
}
