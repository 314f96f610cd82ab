import { z } from "zod";
import { EventStoreError } from "./errors.js";
import type { EventPayload } from "./event.js";
import { versionOf, withVersion } from "./event.js";
import { isId } from "./ids.js";

/** The payload of an event with this `type` and these fields. */
export type PayloadOf<Type extends string, Fields> = [Fields] extends [Record<string, never>]
  ? { readonly type: Type }
  : { readonly [Key in keyof ({ type: Type } & Fields)]: ({ type: Type } & Fields)[Key] };

/** What `create` takes: the stored fields, of which those with a default may be left out. */
type FieldsOf<Input, Output> = { readonly [Key in keyof Input]: Output[Key & keyof Output] };

/** One type of event: how to make it and how to recognise it. */
export interface EventDefinition<
  Payload extends { readonly type: string } = EventPayload,
  Fields = Omit<Payload, "type">,
> {
  readonly type: Payload["type"];
  /** The version of the payload's shape that this code writes. */
  readonly version: number;
  /** Validates a whole payload, `type` included. */
  readonly schema: z.ZodType<Payload>;
  /** Turns older fields into current ones. Stores call it on reading. */
  readonly upcast?: DefineEventOptions["upcast"];
  /** Validates the fields, fills in their defaults and adds `type`. */
  create(fields: Fields): Payload;
  /** Whether a payload is of this type. Throws if it is, but was read in another version's shape or lacks a field. */
  is(payload: { readonly type: string }): payload is Payload;
}

/** How an event's shape has changed since it was first stored. */
export interface DefineEventOptions {
  /** The current version; 1 by default. */
  readonly version?: number;
  /** Turns the fields of a payload stored at `fromVersion` into the current ones. */
  readonly upcast?: (fields: Readonly<Record<string, unknown>>, fromVersion: number) => unknown;
}

/** Defines a typed event of your own. The schema describes the payload's JSON, without `type`. */
export function defineEvent<const Type extends string, Schema extends z.ZodObject>(
  type: Type,
  schema: Schema,
  { version = 1, upcast }: DefineEventOptions = {},
): EventDefinition<PayloadOf<Type, z.output<Schema>>, FieldsOf<z.input<Schema>, z.output<Schema>>> {
  type Payload = PayloadOf<Type, z.output<Schema>>;
  checkDefinition(type, schema, version);
  let whole: unknown;
  return {
    type: type as unknown as Payload["type"],
    version,
    upcast,
    // Built on first use, so that a module full of definitions is cheap to import.
    get schema() {
      whole ??= (schema as z.ZodObject).safeExtend({ type: z.literal(type) });
      return whole as z.ZodType<Payload>;
    },
    create(fields) {
      const result = schema.safeParse(fields);
      if (!result.success) throw invalidPayload(type, result.error);
      const payload = Object.assign({ type }, result.data, { type }) as unknown as Payload;
      return version === 1 ? payload : withVersion(payload, version);
    },
    is(payload): payload is Payload {
      if (payload.type !== type) return false;
      const found = versionOf(payload);
      // A store that has the definition marks no payload of version 1, having validated it.
      if (found === undefined) return true;
      if (found === version) return hasItsFields(payload, schema);
      if (found > version) throw newerVersion(type, found, version);
      throw new EventStoreError(
        "unregistered_event",
        `The ${type} event was read at version ${found}, but its definition is at version ${version}. Pass the definition in the store's "events" option, so that it is upcast.`,
      );
    },
  };
}

/** Catches a field that was renamed with no new version. Values are left to a store that has the definition. */
function hasItsFields(payload: { readonly type: string }, schema: z.ZodObject): true {
  const cause = schema.safeParse(payload, { reportInput: true }).error;
  const issues = cause?.issues.filter(({ input }) => input === undefined) ?? [];
  if (issues.length === 0) return true;
  throw new EventStoreError(
    "damaged_event",
    `A stored ${payload.type} event does not fit its schema (${describeIssues({ issues })}). If the schema changed, raise its version, add an upcast, and pass the definition in the store's "events" option.`,
  );
}

function checkDefinition(type: string, schema: z.ZodObject, version: number): void {
  const refuse = (problem: string) =>
    new EventStoreError("invalid_argument", `Cannot define the event ${JSON.stringify(type)}: ${problem}.`);
  if (!isId(type)) throw refuse("its type must be 1 to 256 printable characters");
  if (typeof schema?.safeExtend !== "function")
    throw refuse(
      'its schema must be a z.object() of zod 4.1 or later, such as the z that "@correx/events" exports',
    );
  if ("type" in schema.shape)
    throw refuse('the field "type" is taken by the event\'s own type, so rename it');
  if (!Number.isSafeInteger(version) || version < 1)
    throw refuse("its version must be a whole number from 1");
}

/** A schema's first few complaints, on one line. */
export function describeIssues({ issues }: Pick<z.ZodError, "issues">): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => `${["payload", ...path.map(String)].join(".")}: ${message}`.slice(0, 200))
    .join("; ");
}

/** The error for a new payload that does not fit its schema. */
export function invalidPayload(type: string, cause: z.ZodError): EventStoreError {
  return new EventStoreError(
    "invalid_event",
    `The ${type} event does not fit its schema (${describeIssues(cause)}). Correct the payload.`,
    { cause },
  );
}

/** The error for a payload that newer code wrote. */
export function newerVersion(type: string, found: number, known: number): EventStoreError {
  return new EventStoreError(
    "newer_event_version",
    `The ${type} event is at version ${found}, but this program knows only up to version ${known}. Upgrade the program.`,
  );
}
