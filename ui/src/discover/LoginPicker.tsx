import { Fragment } from "preact";
import type { LoginReport } from "../backend/types/LoginReport";
import type { Report } from "../backend/types/Report";
import { Button } from "../components/Button";
import { Disclosure } from "../components/Disclosure";
import { pickLogins, ticked } from "../state/discovery";
import { AnotherSignIn } from "./AnotherSignIn";
import { focusCard } from "./cards";
import { TickRow } from "./TickRow";
import { TroubleAdvice } from "./TroubleAdvice";

export function LoginPicker({ report }: { report: Report }) {
  // A login that was ticked before a sign-in may be gone.
  const usable = report.logins.filter((login) => login.can_pick).map((login) => login.name);
  const picked = new Set(usable.filter((name) => ticked(report).has(name)));
  // The button that has the focus is about to go.
  const use = (names: string[]) => {
    focusCard(report);
    pickLogins(report, names);
  };
  const isNamesake = (login: LoginReport) =>
    report.logins.some(
      (other) =>
        other !== login && other.label === login.label && other.identity === login.identity,
    );
  return (
    <div class="stack">
      <div>
        <h3>Which login belongs to this engagement?</h3>
        <p class="muted">The others are not checked, and nothing of theirs goes into the file.</p>
      </div>
      <fieldset class="ticks" aria-label="Logins">
        {report.logins.map((login) => (
          <Fragment key={login.name}>
            <TickRow
              report={report}
              value={login.name}
              checked={picked.has(login.name)}
              disabled={!login.can_pick}
              name={login.label}
              remark={[
                login.identity,
                ...login.told_apart_by,
                login.starts_picked && "in the saved file",
              ]
                .filter(Boolean)
                .join(" · ")}
              id={login.name}
              aside={isNamesake(login) ? login.name : ""}
              note={login.trouble?.steps.length ? null : (login.trouble?.message ?? login.caution)}
              isUsedElsewhere={login.is_used_elsewhere}
            />
            {login.trouble && login.trouble.steps.length > 0 && (
              <div class="tick-advice">
                <Disclosure label={`Use ${login.label} instead`}>
                  <TroubleAdvice report={report} login={login} />
                </Disclosure>
              </div>
            )}
          </Fragment>
        ))}
      </fieldset>
      <div class="row">
        <Button look="primary" disabled={picked.size === 0} onClick={() => use([...picked])}>
          {picked.size > 1 ? "Use these logins" : "Use this login"}
        </Button>
        <Button look="quiet" onClick={() => use([])}>
          None of these
        </Button>
        <AnotherSignIn report={report} />
        {picked.size > 1 && <small class="muted">Check that each of them is this client’s.</small>}
      </div>
    </div>
  );
}
