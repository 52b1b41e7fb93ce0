import { ChevronDown, ChevronUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { backend } from "../backend";
import { Button } from "../components/Button";
import { Copyable } from "../components/CopyButton";
import { Notes } from "../components/Notice";
import { folder } from "../state/folder";
import { editOwnCommands } from "../state/scan";
import { fact, type Row, sourceInWords } from "./rows";
import { STATE_MEANINGS } from "./words";

export function CapabilityRow({ row }: { row: Row }) {
  const [isOpen, setOpen] = useState(false);
  const { command } = row;
  const meaning = fact("What this means", row.state && STATE_MEANINGS[row.state]);
  return (
    <li class={`capability ${isOpen ? "open" : ""}`}>
      <div class="capability-main">
        <div class="row">
          <strong>{row.name}</strong>
          {row.badges.map(([text, tone]) => (
            <span key={text} class={`badge ${tone ? `tone-${tone}` : ""}`}>
              {text}
            </span>
          ))}
        </div>
        {command && <code class="capability-text">{command}</code>}
        {row.text && <p class="capability-text muted">{row.text}</p>}
        <Notes notes={(row.notes ?? []).filter((note) => typeof note === "string")} />
      </div>
      <div class="capability-side">
        <small class="muted">{sourceInWords(row)}</small>
        {row.isOwn && command && (
          <Button
            look="quiet"
            label={`Remove ${command}`}
            disabled={folder().scanWork.value === "scanning"}
            onClick={() => editOwnCommands(backend.removeOwnCommand(command))}
          >
            Remove
          </Button>
        )}
        <button
          type="button"
          class="button quiet"
          aria-label={`Details of ${command ?? row.name}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          Details
          {isOpen ? <ChevronUp /> : <ChevronDown />}
        </button>
      </div>
      {isOpen && (
        <dl class="capability-facts">
          {[...meaning, ...row.facts].map(({ label, value, look }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{look === "copyable" ? <Copyable text={value} /> : value}</dd>
            </div>
          ))}
        </dl>
      )}
    </li>
  );
}
