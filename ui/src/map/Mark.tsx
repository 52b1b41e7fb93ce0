import type { Mark as Kind } from "../backend/types/Mark";
import { legend } from "../state/map";

/** A word, so that colour never carries the meaning alone. */
export function Mark({ mark, isUnproven = false }: { mark: Kind; isUnproven?: boolean }) {
  const word = legend.value.marks.find(([kind]) => kind === mark)?.[1];
  return <span class={`mark ${mark} ${isUnproven ? "unproven" : ""}`}>{word}</span>;
}
