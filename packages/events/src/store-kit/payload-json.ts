import { EventStoreError } from "../errors.js";
import type { EventPayload } from "../event.js";
import { eventLimits } from "../event-store.js";

/** A payload as JSON text. Refuses whatever JSON would change, except that `undefined` fields are dropped. */
export function payloadToJson(payload: EventPayload): { json: string; bytes: number } {
  checkValues(payload);
  const json = JSON.stringify(payload);
  const bytes = Buffer.byteLength(json);
  if (bytes > eventLimits.maxEventBytes) throw tooLarge(payload.type);
  return { json, bytes };
}

function checkValues(payload: EventPayload): void {
  const path: (string | number)[] = [];
  const parents: object[] = [];
  // A lower bound on the JSON's size, which ends the walk early on a huge value.
  let leastBytes = 0;

  function refuse(what: string): never {
    const where = ["payload", ...path].join(".").slice(0, 200);
    throw new EventStoreError(
      "invalid_event",
      `The ${payload.type} event cannot be stored: ${where} is ${what}. Use only strings, finite numbers, booleans, null, arrays and plain objects.`,
    );
  }

  function visitChild(key: string | number, value: unknown): void {
    path.push(key);
    visit(value);
    path.pop();
  }

  function visit(value: unknown): void {
    leastBytes += typeof value === "string" ? value.length + 2 : 1;
    if (leastBytes > eventLimits.maxEventBytes) throw tooLarge(payload.type);
    if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
      return;
    if (typeof value === "number" || value === undefined) refuse(String(value));
    if (typeof value !== "object") refuse(`a ${typeof value}`);
    if (parents.includes(value)) refuse("a cycle");
    if (parents.length === eventLimits.maxDepth) refuse(`nested over ${eventLimits.maxDepth} deep`);
    parents.push(value);
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) visitChild(index, value[index]);
    } else {
      if (!isRecord(value)) refuse(`an instance of ${value.constructor?.name}`);
      for (const key of Object.keys(value)) {
        if (value[key] === undefined) continue;
        leastBytes += key.length;
        visitChild(key, value[key]);
      }
    }
    parents.pop();
  }

  visit(payload);
}

function isRecord(value: object): value is Record<string, unknown> {
  return (
    Object.prototype.toString.call(value) === "[object Object]" &&
    typeof (value as { toJSON?: unknown }).toJSON !== "function"
  );
}

function tooLarge(type: string): EventStoreError {
  return new EventStoreError(
    "event_too_large",
    `The ${type} event is over the limit of ${eventLimits.maxEventBytes} bytes of JSON. Keep large content in a file, and its path in the event.`,
  );
}
