// Release 3 kept a tap that was not saved as a form's fields. Those become rows of the journal here,
// once, so that an evening with no network is not lost to an upgrade.
import { recall, store } from "../site/storage.js";
import { padOf } from "./screen.js";
import { spelled } from "./steps.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Pad } from "./screen.js" */

/**
 * @param {Record<string, string>} fields
 * @param {Pad} pad
 */
function rowOf(fields, { journal, totals }) {
  const [kind, detail, mark] = fields.do.split(":");
  const seat = fields.seat || (totals.current.turn ?? 0);
  if (kind === "undo") return kind;
  if (kind === "turn") return `turn ${detail}`;
  if (kind === "tile") return `tile ${seat} ${spelled(detail)}`;
  if (kind === "mark") {
    const old = journal.entry(detail);
    const words = [old?.kind, old?.seat, ...(old?.kind === "tile" ? [old.details[0]] : []), mark];
    return `fix ${detail} ${words.join(" ")}`.replace(/ none$/, "");
  }
  if (kind === "adjust") {
    const typed = fields.points.trim().replace("−", "-");
    const sign = /^[+-]/.test(typed) ? "" : fields.sign === "plus" ? "+" : "-";
    return `adjust ${seat} ${sign}${typed}`;
  }
  if (kind !== "end") return `${kind} ${seat}`;
  const hands = totals.order.map((each) => {
    const tiles = each === Number(fields.out) ? "=0" : fields[`tiles${each}`]?.replace(/\D/g, "");
    const sum = Number(fields[`sum${each}`]);
    return tiles ? spelled(tiles) : `=${sum}`;
  });
  return [fields.out === "blocked" ? fields.out : `out ${fields.out}`, ...hands].join(" ");
}

/** @param {Outbox} outbox */
export function takeOverOldTaps(outbox) {
  const key = `pad ${outbox.pad.address}`;
  for (const fields of JSON.parse(recall("localStorage", key) ?? "[]")) {
    outbox.add({ tap: fields.tap, do: rowOf(fields, padOf(outbox.pad, outbox.waiting)) });
  }
  if (!outbox.isUnsafe) store("localStorage", key, "");
}
