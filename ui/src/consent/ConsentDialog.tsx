import "./consent.css";
import { useEffect, useState } from "preact/hooks";
import { backend } from "../backend";
import type { Offer } from "../backend/types/Offer";
import { Advice } from "../components/Advice";
import { Working } from "../components/Badges";
import { Button } from "../components/Button";
import { Disclosure } from "../components/Disclosure";
import { Modal } from "../components/Modal";
import { attempt, closeDialog, review, show } from "../state/app";
import { startDiscovery } from "../state/discovery";

export function ConsentDialog() {
  const [offers, setOffers] = useState<Offer[] | null>(null);
  const [declined, setDeclined] = useState<string[]>([]);
  const look = () => void attempt(backend.offers()).then((found) => setOffers(found ?? []));
  useEffect(look, []);

  const agreed = (offers ?? [])
    .filter((offer) => offer.path && !declined.includes(offer.cli))
    .map((offer) => offer.cli);
  const agree = (cli: string, yes: boolean) =>
    setDeclined(yes ? declined.filter((other) => other !== cli) : [...declined, cli]);
  const byHand = () => {
    closeDialog();
    show("review");
  };
  const actions = (
    <>
      {!review.value?.locked && (
        <Button look="quiet" onClick={byHand}>
          Fill in by hand
        </Button>
      )}
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" disabled={agreed.length === 0} onClick={() => startDiscovery(agreed)}>
        Run checks
      </Button>
    </>
  );
  return (
    <Modal title="Look at what your logins can do?" actions={actions}>
      <p class="muted">
        Remit runs read-only commands. They can appear in each vendor’s audit log. It never signs
        in, switches accounts or changes a setting.
      </p>
      {offers === null ? (
        <Working text="Looking for the programs on this computer" />
      ) : (
        <ul class="card">
          {offers.map((offer) => (
            <OfferRow
              key={offer.cli}
              offer={offer}
              agreed={agreed.includes(offer.cli)}
              onAgree={(yes) => agree(offer.cli, yes)}
              onLookAgain={look}
            />
          ))}
        </ul>
      )}
    </Modal>
  );
}

type RowProps = {
  offer: Offer;
  agreed: boolean;
  onAgree: (yes: boolean) => void;
  onLookAgain: () => void;
};

function OfferRow({ offer, agreed, onAgree, onLookAgain }: RowProps) {
  return (
    <li class="offer">
      <label class="row">
        <input
          type="checkbox"
          checked={agreed}
          disabled={!offer.path}
          onChange={(event) => onAgree(event.currentTarget.checked)}
        />
        <strong>{offer.platform}</strong>
        <span class={`badge push ${offer.path ? "tone-good" : ""}`}>
          {offer.cli} {offer.path ? "found" : "not installed"}
        </span>
      </label>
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
