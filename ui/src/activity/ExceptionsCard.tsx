import { Timer } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { HoldingException } from "../backend/types/HoldingException";
import { StageBadge } from "../components/Badges";
import { Button } from "../components/Button";
import { endException, timeLeft } from "../state/exceptions";
import { folder, openDialog } from "../state/folder";
import { KEPT_HERE } from "./ExceptionDialogs";
import { actionName, environmentTitle } from "./words";

/** While the screen is held, one that has ended keeps its line, so that nothing below it moves. */
export function ExceptionsCard({ isHeld }: { isHeld: boolean }) {
  const holding = folder().exceptions.value;
  const shown = useRef(holding);
  const kept = isHeld ? shown.current : [];
  const byId = new Map([...kept, ...holding].map((it) => [it.id, it]));
  shown.current = [...byId.values()];
  const card = useListKeptInPlace();
  return (
    <section ref={card} class="card holds-still" aria-label="Exceptions">
      <div class="setting">
        <div>
          <h2>Exceptions{holding.length === 0 && <span class="muted">: none now</span>}</h2>
          <small class="muted">{KEPT_HERE}</small>
        </div>
        <Button onClick={() => openDialog({ kind: "exception", about: null })}>
          <Timer />
          Grant an exception…
        </Button>
      </div>
      {shown.current.map((it) => (
        <Line key={it.id} exception={it} holds={holding.includes(it)} />
      ))}
    </section>
  );
}

/** A new line here would push down the entry that the user is at, so the page scrolls by as much. */
function useListKeptInPlace() {
  const card = useRef<HTMLElement>(null);
  const height = useRef(0);
  useLayoutEffect(() => {
    const before = height.current;
    height.current = card.current?.offsetHeight ?? 0;
    if (before > 0 && document.querySelector(".day:hover, .day :focus"))
      card.current?.closest(".page-scroll")?.scrollBy(0, height.current - before);
  });
  return card;
}

function Line({ exception, holds }: { exception: HoldingException; holds: boolean }) {
  const { id, environment, stage, action, reason, end, covers } = exception;
  const name = actionName(environment, action);
  return (
    <section
      class="setting"
      aria-label={`Exception for ${name} in ${environmentTitle(environment)}`}
    >
      <StageBadge stage={stage} />
      <div>
        <span>
          <strong>{environmentTitle(environment)}</strong> · {name}
        </span>
        <small class="muted">{reason}</small>
        {covers.length === 0 && (
          <small>It allows nothing now: the rules for this environment have changed.</small>
        )}
      </div>
      <span class={`badge ${holds && covers.length > 0 ? "tone-good" : ""}`}>
        <Timer />
        {holds ? `${timeLeft(end)} left` : "Ended"}
      </span>
      <button
        type="button"
        class="button"
        aria-disabled={!holds}
        onClick={() => holds && endException(id)}
      >
        End now
      </button>
    </section>
  );
}
