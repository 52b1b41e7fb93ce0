import { ArrowLeft, ArrowRight, Check, Hand, Plus, X } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { List } from "../backend/types/List";
import type { RowView } from "../backend/types/RowView";
import { platformOf } from "../state/app";
import { editRow } from "../state/draft";
import { AddAction } from "./AddAction";
import { placeId } from "./places";
import "./restrictions.css";

const LISTS = {
  pre_authorized: {
    title: "Pre-authorized",
    means: "goes ahead without asking",
    Icon: Check,
    other: "Forbidden",
    Move: ArrowRight,
  },
  forbidden: {
    title: "Forbidden",
    means: "must ask every time",
    Icon: Hand,
    other: "Pre-authorized",
    Move: ArrowLeft,
  },
};

export function ActionList({ row, list }: { row: RowView; list: List }) {
  const [adding, setAdding] = useState(false);
  const addButton = useRef<HTMLButtonElement>(null);
  const { title, means, Icon, other, Move } = LISTS[list];
  const { catalogue } = platformOf(row.known_platform);
  const id = placeId(row.key, list);

  // The chip goes away, and the keyboard needs somewhere to be.
  const change = (kind: "move" | "remove", index: number) =>
    editRow(row.key, { kind, list, index }).then(() =>
      addButton.current?.focus({ preventScroll: true }),
    );
  const stopAdding = () => {
    setAdding(false);
    addButton.current?.focus();
  };
  return (
    <fieldset id={id} class={`actions ${list}`} tabIndex={-1}>
      <legend>
        <Icon />
        <strong>{title}</strong>
        <span class="muted">{means}</span>
      </legend>
      <ul class="chips">
        {row[list].map((action) => (
          <li
            key={`${action.index} ${action.label}`}
            class={`chip ${action.overruled ? "overruled" : ""} ${action.holds_secret ? "secret" : ""}`}
          >
            <span title={catalogue.find((known) => known.id === action.id)?.example}>
              {action.label}
              {action.id === null && !action.writes && " (read-only)"}
              {!action.can_remove && (
                <small class="elsewhere" title="Change it with “Edit as text”">
                  {" "}
                  · elsewhere in the file
                </small>
              )}
              {action.is_advice && (
                <small title="The guard cannot match your own words to commands">
                  {" "}
                  · advice only
                </small>
              )}
            </span>
            {action.can_move && (
              <button
                type="button"
                title={`Move to ${other}`}
                aria-label={`Move ${action.label} to ${other}`}
                onClick={() => change("move", action.index)}
              >
                <Move />
              </button>
            )}
            {action.can_remove && (
              <button
                type="button"
                title="Remove"
                aria-label={`Remove ${action.label}`}
                onClick={() => change("remove", action.index)}
              >
                <X />
              </button>
            )}
          </li>
        ))}
        <li>
          <button
            type="button"
            ref={addButton}
            class="chip-add"
            aria-label={`Add to ${title}`}
            aria-expanded={adding}
            onClick={() => setAdding(!adding)}
          >
            <Plus />
            Add
          </button>
        </li>
      </ul>
      {adding && <AddAction row={row} list={list} onDone={stopAdding} />}
    </fieldset>
  );
}
