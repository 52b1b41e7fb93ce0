import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { backend } from "../backend";
import type { Problem } from "../backend/types/Problem";
import { problem } from "../state/app";
import { changeDraft } from "../state/draft";
import { openDialog } from "../state/folder";
import { Button } from "./Button";

const ICONS = { accent: Info, good: CircleCheck, warn: TriangleAlert, danger: CircleAlert };
export type Tone = keyof typeof ICONS;

type Props = { tone: Tone; action?: ComponentChildren; children: ComponentChildren };

export function Notice({ tone, action, children }: Props) {
  const Icon = ICONS[tone];
  return (
    <div class={`notice tone-${tone}`} role={tone === "danger" ? "alert" : undefined}>
      <Icon />
      <div class="notice-body">{children}</div>
      {action}
    </div>
  );
}

/** The button for a problem that one click leads out of. */
const REMEDIES: Partial<Record<Problem["kind"], [label: string, run: () => unknown]>> = {
  "outside-link": ["Follow the link", () => changeDraft(backend.followLink)],
  "undecided-name": ["Settle it", () => openDialog({ kind: "clients" })],
};

export function ProblemNotice({ tone, of }: { tone: Tone; of: Problem }) {
  const [label, run] = REMEDIES[of.kind] ?? [];
  return (
    <Notice tone={tone} action={label && <Button onClick={run}>{label}</Button>}>
      <strong>{of.message}</strong>
      {of.hint && <p>{of.hint}</p>}
    </Notice>
  );
}

export function Warnings({ warnings }: { warnings: string[] }) {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warn">
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </Notice>
  );
}

/** The last request's failure, if it failed. */
export function LastProblem() {
  return problem.value && <ProblemNotice tone="danger" of={problem.value} />;
}

export function Notes({ notes }: { notes: string[] }) {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {notes.map((note) => (
        <li key={note}>
          <Info />
          {note}
        </li>
      ))}
    </ul>
  );
}
