import "./entries.css";
import { ArrowUp, CircleSlash, Timer } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { ActivityEntry } from "../backend/types/ActivityEntry";
import type { ActivityPage } from "../backend/types/ActivityPage";
import type { ExceptionView } from "../backend/types/ExceptionView";
import { StageBadge } from "../components/Badges";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { count, inFigures } from "../components/words";
import { timeLeft } from "../state/exceptions";
import { folder, NO_ACTIVITY_FILTER } from "../state/folder";
import { CallEntry } from "./CallEntry";
import { Filters } from "./Filters";
import type { LiveRecord } from "./useRecord";
import { actionName, clockTime, dateAndTime, dayTitle, environmentTitle } from "./words";

const GAPS = {
  cleared: "The record was cleared. Everything before this is gone.",
  "switched-off": "Recording was switched off. Commands after this were not recorded.",
  "switched-on": "Recording was switched on again.",
  full: "The record reached its size limit, so some commands are missing.",
};

export function Entries({ record, page }: { record: LiveRecord; page: ActivityPage }) {
  const card = useRef<HTMLElement>(null);
  const starts = record.starts.value;
  // The button that was pressed may go, so the keyboard starts again at the top of the list.
  const turnTo = async (loading: Promise<void>) => {
    await loading;
    card.current?.focus({ preventScroll: true });
    card.current?.querySelector(".toolbar")?.scrollIntoView({ block: "nearest" });
  };
  const { next, newer, entries, unreadable } = page;
  const isFiltered = Object.values(folder().activityFilter.value).some(Boolean);
  return (
    <section ref={card} class="card entries" aria-label="Record" tabIndex={-1}>
      <div class="toolbar row">
        <Filters record={record} environments={page.environments} />
        <span class="newer push" role="status">
          {newer > 0 && (
            <Button look="primary" onClick={() => turnTo(record.goTo([]))}>
              <ArrowUp />
              {starts.length > 0 ? "Newest" : `${inFigures(newer)} new`}
            </Button>
          )}
        </span>
      </div>
      {unreadable > 0 && (
        <div>
          <Notice tone="warn">
            <strong>
              {count(unreadable, "line")} of the record could not be read, so commands may be
              missing.
            </strong>
          </Notice>
        </div>
      )}
      {!entries.some(({ kind }) => kind === "call" || kind === "exception") && (
        <p class="row muted">
          {isFiltered ? "Nothing in the record matches these filters." : "No command is on record."}
          {isFiltered && (
            <button
              type="button"
              class="link"
              onClick={() => turnTo(record.filter(NO_ACTIVITY_FILTER))}
            >
              Show everything
            </button>
          )}
        </p>
      )}
      {byDay(entries).map(([title, ofDay]) => (
        <div class="day holds-still" key={`${title} ${ofDay.at(-1)?.key}`}>
          <h2>{title}</h2>
          <ul>
            {ofDay.map((entry) => (
              <Entry key={entry.key} entry={entry} record={record} />
            ))}
          </ul>
        </div>
      ))}
      {(next || starts.length > 0) && (
        <div class="row holds-still">
          <Button
            disabled={starts.length === 0}
            onClick={() => turnTo(record.goTo(starts.slice(0, -1)))}
          >
            Newer
          </Button>
          <Button
            disabled={!next}
            onClick={() => next && turnTo(record.goTo([...new Set([...starts, next])]))}
          >
            Older
          </Button>
          {!next && <small class="muted">The record starts here. It keeps a year.</small>}
        </div>
      )}
    </section>
  );
}

/** In the record's order, so a day can come twice where the clock was changed. */
function byDay(entries: ActivityEntry[]): [string, ActivityEntry[]][] {
  const days: [string, ActivityEntry[]][] = [];
  for (const entry of entries) {
    const [title, last] = [dayTitle(entry.time), days.at(-1)];
    if (last?.[0] === title) last[1].push(entry);
    else days.push([title, [entry]]);
  }
  return days;
}

function Entry({ entry, record }: { entry: ActivityEntry; record: LiveRecord }) {
  if (entry.kind === "call")
    return <CallEntry time={entry.time} call={entry.call} onChange={record.reload} />;
  if (entry.kind === "exception") return <ExceptionEntry exception={entry.exception} />;
  return (
    <li class="entry gap">
      <time dateTime={entry.time}>{clockTime(entry.time)}</time>
      <p class="row">
        <CircleSlash />
        {GAPS[entry.kind]}
      </p>
    </li>
  );
}

function ExceptionEntry({ exception }: { exception: ExceptionView }) {
  const { id, environment, stage, action, reason, start, end } = exception;
  const holds = folder().exceptions.value.some((it) => it.id === id);
  // A restart ends one without leaving the time.
  const ended = Date.parse(end) > Date.now() ? "Ended early" : `Ended ${dateAndTime(end)}`;
  return (
    <li class={`entry exception is-${stage}`}>
      <time dateTime={start}>{clockTime(start)}</time>
      <div class="entry-body">
        <div class="entry-head">
          <StageBadge stage={stage} />
          <p>
            <strong>{environmentTitle(environment)}</strong> · {actionName(environment, action)}
          </p>
          <small class="muted">{holds ? `${timeLeft(end)} left` : ended}</small>
          <span class="badge answer tone-accent">
            <Timer />
            Exception
          </span>
        </div>
        <small class="muted">Granted on this computer: {reason}</small>
      </div>
    </li>
  );
}
