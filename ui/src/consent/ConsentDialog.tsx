import "./consent.css";
import { useEffect, useState } from "preact/hooks";
import { backend } from "../backend";
import type { Offer } from "../backend/types/Offer";
import { Working } from "../components/Badges";
import { Button } from "../components/Button";
import { Modal } from "../components/Modal";
import { attempt, closeDialog, review, show } from "../state/app";
import { startDiscovery } from "../state/discovery";
import { OfferRow } from "./OfferRow";

export function ConsentDialog() {
  const [offers, setOffers] = useState<Offer[] | null>(null);
  const [answers, setAnswers] = useState<Record<string, boolean>>({});
  const look = () => void attempt(backend.offers()).then((found) => setOffers(found ?? []));
  useEffect(look, []);

  // An installed CLI starts ticked. An extra never does, and counts only with its CLI.
  const agreed = (offers ?? [])
    .filter((offer) => offer.path && answers[offer.cli] !== false)
    .flatMap(({ cli, extra }) => (extra && answers[extra[0]] ? [cli, extra[0]] : [cli]));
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
              agreed={agreed}
              onAgree={(id, yes) => setAnswers({ ...answers, [id]: yes })}
              onLookAgain={look}
            />
          ))}
        </ul>
      )}
    </Modal>
  );
}
