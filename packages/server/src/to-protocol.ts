import type { SessionSummary, StoredEvent } from "@correx/events";
import type { RouterNote, RouterResponse, RouterState } from "@correx/router";
import type { ChatReply } from "./protocol/messages.js";
import type { Note, RunEvent, RunState, RunSummary } from "./protocol/runs.js";

const RECENT = 100;

export function toEvent({ sequence, metadata, payload }: StoredEvent): RunEvent {
  const { eventId: id, timestamp, schemaVersion: version, causationId, correlationId } = metadata;
  return { sequence, id, timestamp, version, causationId, correlationId, payload };
}

export function toNote({ id, content, original, step, actor, timestamp, late }: RouterNote): Note {
  return {
    id,
    text: original ?? content,
    guidance: original === undefined || original === content ? null : content,
    step: step ?? null,
    actor: actor ?? null,
    timestamp,
    late: late === true,
  };
}

export function toSummary(session: SessionSummary, state: RouterState): RunSummary {
  return {
    id: session.sessionId,
    status: state.workflowStatus,
    reason: state.statusReason,
    cancelled: state.failureCode === "cancelled",
    stage: state.currentStageId,
    createdAt: session.createdAt,
    updatedAt: session.updatedAt,
  };
}

export function toState(session: SessionSummary, state: RouterState): RunState {
  return {
    ...toSummary(session, state),
    sequence: session.lastSequence,
    notes: state.notes.map(toNote),
    stages: state.l2Memory.slice(-RECENT).map(({ stageId, outcome, summary, timestamp }) => ({
      stage: stageId,
      succeeded: outcome === "SUCCESS",
      summary,
      timestamp,
    })),
    conversation: state.conversationHistory.slice(-RECENT).map(({ role, content, timestamp }) => ({
      role: role === "USER" ? "user" : "assistant",
      text: content,
      timestamp,
    })),
  };
}

export function toReply({
  content,
  noteId,
  late,
  finishReason,
  proposals,
  lookUps,
}: RouterResponse): ChatReply {
  const cut = finishReason === "length" && noteId === undefined;
  return {
    content,
    noteId: noteId ?? null,
    late: late === true,
    notice: cut ? "The answer reached its length limit and was cut short." : null,
    ...(proposals && { proposals }),
    ...(lookUps && { lookUps }),
  };
}
