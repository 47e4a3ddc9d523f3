// Enters a race in the player's own record, as it begins and as it ends.

import { record, recorded } from "../../game/record.js";

/** @param {import("./stay.js").Stay} stay */
export function recordRace({ room, state, me, seat }) {
  const row = room.progress.get(me.player);
  if (!seat || !row) return;
  const old = recorded(seat.race);
  // Opening an old room must not put its last race back into a record that was reset.
  if (!old && state.phase !== "racing") return;
  const won = row.status === "won";
  const outcome = won ? "won" : row.status === "racing" && !room.result ? "open" : "lost";
  const rows = room.result?.rows ?? [];
  const first = won && rows.length > 1 && rows.some((r) => r.player === me.player && r.place === 1);
  if (old?.outcome === outcome && old.first >= first) return;
  const { variant } = seat.game.position;
  const at = state.starts_at ?? state.now;
  record({
    id: seat.race,
    mode: "race",
    variant,
    at,
    outcome,
    time_ms: won ? row.best_ms : null,
    first,
  });
}
