import type { LoginReport } from "../backend/types/LoginReport";
import type { Report } from "../backend/types/Report";
import { Button } from "../components/Button";
import { pickLogins, ticked } from "../state/discovery";
import { TickRow } from "./TickRow";

export function LoginPicker({ report }: { report: Report }) {
  const picked = ticked(report);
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
          <TickRow
            key={login.name}
            report={report}
            value={login.name}
            checked={picked.has(login.name)}
            disabled={!login.can_pick}
            name={login.label}
            remark={login.starts_picked ? `${login.identity} · in the saved file` : login.identity}
            id={login.name}
            aside={isNamesake(login) ? login.name : ""}
            note={login.trouble?.message ?? login.caution}
          />
        ))}
      </fieldset>
      <div>
        <Button look="primary" disabled={picked.size === 0} onClick={() => pickLogins(report)}>
          {picked.size > 1 ? "Use these logins" : "Use this login"}
        </Button>
      </div>
    </div>
  );
}
