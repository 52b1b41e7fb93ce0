import { Lightbulb, ShieldAlert } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { ActivityWeek } from "../backend/types/ActivityWeek";
import { Button } from "../components/Button";
import { count, inFigures } from "../components/words";
import { folder } from "../state/folder";
import { putInDraft } from "./DraftNote";
import type { LiveRecord } from "./useRecord";
import { WeekChart } from "./WeekChart";
import { actionsInWords } from "./words";

/** It has its full size before the counts arrive, so that they move nothing below it. */
export function WeekCard({ record }: { record: LiveRecord }) {
  const week = record.week.value;
  return (
    <section class="card week" aria-label="The last 7 days" aria-busy={!week}>
      <div class="week-halves">
        <Production week={week} record={record} />
        <WeekChart week={week} onPick={(until) => record.filter({ until })} />
      </div>
      <Suggestion week={week} isHeld={record.isHeld.value} />
    </section>
  );
}

function Production({ week, record }: { week: ActivityWeek | null; record: LiveRecord }) {
  const figures = [
    ["Commands", week?.production.calls],
    ["Asked", week?.production.asked],
    ["Refused", week?.production.refused],
    ["Changes reported as run", week?.production.changes_run],
  ] as const;
  const showOnly = (environment: "production" | "unknown") => () =>
    record.filter({ environment, answer: null, until: null });
  return (
    <section class="production" aria-label="Production">
      <div class="row">
        <h2 class="row">
          <ShieldAlert />
          Production, last 7 days
        </h2>
        <button type="button" class="link push" onClick={showOnly("production")}>
          Show these
        </button>
      </div>
      <dl>
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure === undefined ? "…" : inFigures(figure)}</dd>
          </div>
        ))}
      </dl>
      <small class="muted">
        Unclassified environments count as production.{" "}
        {!!week?.unknown && (
          <>
            <button type="button" class="link in-text" onClick={showOnly("unknown")}>
              {count(week.unknown, "command")}
            </button>{" "}
            had an unknown target, which may be production too.
          </>
        )}
      </small>
    </section>
  );
}

function Suggestion({ week, isHeld }: { week: ActivityWeek | null; isHeld: boolean }) {
  const [turn, setTurn] = useState(0);
  // The button must not come to mean another action on the way to it.
  const shown = useRef(week?.suggestions);
  if (!isHeld || !shown.current?.length) shown.current = week?.suggestions;
  const all = shown.current ?? [];
  const none = folder().view.value?.saved
    ? "If the agent keeps asking about one action in dev, Remit offers here to allow it."
    : "Suggestions come once the file is saved.";
  const suggestion = all[turn % all.length];
  return (
    <section class="repeated row holds-still" aria-label="Suggestion">
      <Lightbulb />
      {suggestion ? (
        <p>
          {actionsInWords([suggestion.about])} was Ask <strong>{suggestion.times} times</strong> in
          7 days. It is a dev environment.
        </p>
      ) : (
        <p class="muted">{week ? none : "Counting…"}</p>
      )}
      {all.length > 1 && (
        <Button look="quiet" onClick={() => setTurn(turn + 1)}>
          Next of {all.length}
        </Button>
      )}
      {suggestion && (
        <Button onClick={() => putInDraft("pre_authorized", [suggestion.about])}>
          Always allow
        </Button>
      )}
    </section>
  );
}
