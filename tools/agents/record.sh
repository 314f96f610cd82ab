#!/bin/sh
# Renews packages/agents/test/recordings/ from the pinned programs. Arguments go to vitest.
CORREX_RECORD_AGENTS=1 exec "$(dirname "$0")/test.sh" drivers.test quirks.test "$@"
