import { CircleUserRound } from "lucide-preact";
import type { Claims } from "../backend/types/Claims";
import type { LoginReport } from "../backend/types/LoginReport";
import { Advice } from "../components/Advice";
import { Disclosure } from "../components/Disclosure";
import { Notes } from "../components/Notice";

export function Login({ login }: { login: LoginReport }) {
  return (
    <div class="stack login">
      <div class="row">
        <CircleUserRound class="muted" />
        <strong>{login.label}</strong>
        <span class="muted">{login.identity}</span>
      </div>
      {login.trouble && <Advice trouble={login.trouble} />}
      <Notes notes={login.notes} />
      {login.claims && (
        <Disclosure label="Token claims">
          <ClaimTable claims={login.claims} login={login.label} />
        </Disclosure>
      )}
    </div>
  );
}

function ClaimTable({ claims, login }: { claims: Claims; login: string }) {
  return (
    <>
      {claims.rows.length > 0 && (
        <table class="claims" aria-label={`Token claims for ${login}`}>
          <thead>
            <tr>
              <th scope="col">Claim</th>
              <th scope="col">Value</th>
              <th scope="col">Meaning</th>
            </tr>
          </thead>
          <tbody>
            {claims.rows.map(({ claim, values, meaning }) => (
              <tr key={claim}>
                <th scope="row">
                  <code>{claim}</code>
                </th>
                <td>
                  {values.map((value) => (
                    <div key={value}>{value}</div>
                  ))}
                </td>
                <td class="muted">{meaning}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Notes notes={[claims.note]} />
    </>
  );
}
