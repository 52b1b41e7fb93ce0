import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { OfferedEnvironment } from "../backend/types/OfferedEnvironment";
import type { Report } from "../backend/types/Report";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { count } from "../components/words";
import { platformOf } from "../state/app";
import { setUnconnected, tick, ticked, unconnected } from "../state/discovery";
import { TickRow } from "./TickRow";

const SEARCH_FROM = 6;
const MOST_SHOWN = 100;

export function EnvironmentPicker({ report }: { report: Report }) {
  const [search, setSearch] = useState("");
  const { noun, nouns } = platformOf(report.cli);
  const picked = ticked(report);
  const wanted = search.trim().toLowerCase();
  const matching = report.choices.filter((it) =>
    `${it.name} ${it.id}`.toLowerCase().includes(wanted),
  );
  const shown = matching.slice(0, MOST_SHOWN);
  const logins = report.logins.filter((login) => login.picked);
  const loginLabel = (name: string) => logins.find((login) => login.name === name)?.label ?? name;
  // An id is noise, until two rows have the same name.
  const aside = (choice: OfferedEnvironment) => {
    const isNamesake = shown.some((other) => other.id !== choice.id && other.name === choice.name);
    return [
      logins.length > 1 && `through ${loginLabel(choice.login)}`,
      isNamesake && choice.id,
      choice.was_left_out && "left out before",
    ]
      .filter(Boolean)
      .join(" · ");
  };
  // Between two logins to one environment the user chooses, so "Tick all" leaves those alone.
  const sole = matching.filter((choice) => choice.rivals.length === 0);
  const areAllTicked = sole.every((choice) => picked.has(choice.key));
  return (
    <div class="stack">
      <div class="row">
        <h3>Which {nouns} will the agent work with?</h3>
        <span class="muted push">
          {picked.size} of{" "}
          {count(new Set(report.choices.map((choice) => choice.id)).size, noun, nouns)}
        </span>
        {sole.length > 1 && (
          <Button
            look="quiet"
            onClick={() =>
              tick(
                report,
                sole.map((choice) => choice.key),
                !areAllTicked,
              )
            }
          >
            {areAllTicked ? "Untick all" : "Tick all"}
          </Button>
        )}
      </div>
      {report.choices.length >= SEARCH_FROM && (
        <input
          type="search"
          aria-label={`Search ${nouns}`}
          placeholder={`Search ${nouns}`}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      {report.choices.some((choice) => choice.rivals.length > 0) && (
        <Notice tone="accent">
          <p>Where several logins reach the same {noun}, tick the one that the agent will use.</p>
        </Notice>
      )}
      {report.can_skip_connecting && (
        <p class="muted">
          Reading your roles connects to an environment, which can add you to it as a user. One that
          is only listed goes into the file with its access unknown.
        </p>
      )}
      <fieldset class="ticks" aria-label={nouns}>
        {shown.map((choice) => (
          <Fragment key={choice.key}>
            <TickRow
              report={report}
              value={choice.key}
              checked={picked.has(choice.key)}
              name={choice.name}
              remark={choice.remark}
              id={choice.id}
              aside={aside(choice)}
              isUsedElsewhere={choice.is_used_elsewhere}
              label={
                choice.rivals.length > 0
                  ? `${choice.name} through ${loginLabel(choice.login)}`
                  : undefined
              }
            />
            {report.can_skip_connecting && picked.has(choice.key) && (
              <label class="tick-option">
                <input
                  type="checkbox"
                  aria-label={`List it without connecting: ${choice.name}`}
                  checked={unconnected(report).has(choice.key)}
                  onChange={(event) =>
                    setUnconnected(report, choice.key, event.currentTarget.checked)
                  }
                />
                List it without connecting
              </label>
            )}
          </Fragment>
        ))}
        {matching.length === 0 && <p class="tick-row muted">Nothing matches “{search}”.</p>}
      </fieldset>
      {matching.length > shown.length && (
        <small class="muted">Search to find the other {matching.length - shown.length}.</small>
      )}
    </div>
  );
}
