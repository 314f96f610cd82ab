// Apart from the schemas, so that a browser's client does not load zod.

/** Rises only when a client of the last version would break. New fields, routes and frames do not raise it. */
export const PROTOCOL_VERSION = 1;

/** The WebSocket subprotocol of this version. */
export const SOCKET_PROTOCOL = "correx.v1";

/** A browser cannot give a socket a header, so it offers the token as a second subprotocol, after this prefix. */
export const TOKEN_PROTOCOL_PREFIX = "correx.bearer.";
