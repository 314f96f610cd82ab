import { defineEvent } from "@correx/events";
import { z } from "zod";

type Defined<Type extends string, Shape extends z.ZodRawShape> = ReturnType<
  typeof defineEvent<Type, z.ZodObject<Shape>>
>;

/** `defineEvent` at version 1, with a schema that is built on first use: all of them would cost each command 10 ms. */
export function lazyEvent<const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: () => Shape,
): Defined<Type, Shape> {
  let built: Defined<Type, Shape> | undefined;
  const definition = (): Defined<Type, Shape> => (built ??= defineEvent(type, z.object(shape())));
  return {
    type: type as never,
    version: 1,
    get schema() {
      return definition().schema;
    },
    create: (fields) => definition().create(fields),
    is: (payload): payload is never => payload.type === type && definition().is(payload),
  };
}
