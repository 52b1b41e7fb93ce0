import type { Offer } from "../backend/types/Offer";
import { Advice } from "../components/Advice";
import { Button } from "../components/Button";
import { Disclosure } from "../components/Disclosure";

type Props = {
  offer: Offer;
  /** The CLIs and extras that are ticked. */
  agreed: string[];
  onAgree: (id: string, yes: boolean) => void;
  onLookAgain: () => void;
};

export function OfferRow({ offer, agreed, onAgree, onLookAgain }: Props) {
  const isAgreed = agreed.includes(offer.cli);
  const { extra } = offer;
  return (
    <li class="offer">
      <label class="row">
        <input
          type="checkbox"
          checked={isAgreed}
          disabled={!offer.path}
          onChange={(event) => onAgree(offer.cli, event.currentTarget.checked)}
        />
        <strong>{offer.platform}</strong>
        <span class={`badge push ${offer.path ? "tone-good" : ""}`}>
          {offer.cli} {offer.path ? "found" : "not installed"}
        </span>
      </label>
      {offer.path && offer.caution && <p class="muted">{offer.caution}</p>}
      {isAgreed && extra && (
        <label class="offer-extra">
          <input
            type="checkbox"
            checked={agreed.includes(extra[0])}
            onChange={(event) => onAgree(extra[0], event.currentTarget.checked)}
          />
          <span>{extra[1]}</span>
        </label>
      )}
      {offer.trouble ? (
        <Disclosure label="How to install it">
          <Advice trouble={offer.trouble} />
          <div>
            <Button onClick={onLookAgain}>Check again</Button>
          </div>
        </Disclosure>
      ) : (
        <Disclosure label={`The ${offer.commands.length} commands it may run`}>
          <p class="muted">
            With <code>{offer.path}</code>
          </p>
          <dl class="offer-commands">
            {offer.commands.map(([purpose, command]) => (
              <div key={command}>
                <dt>{purpose}</dt>
                <dd class="muted">
                  <code>{command}</code>
                </dd>
              </div>
            ))}
          </dl>
        </Disclosure>
      )}
    </li>
  );
}
