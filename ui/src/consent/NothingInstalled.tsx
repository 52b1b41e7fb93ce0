import { Notice } from "../components/Notice";
import { openSample } from "../state/opening";

export function NothingInstalled({ canFillIn }: { canFillIn: boolean }) {
  return (
    <Notice tone="accent">
      <strong>None of the programs that Remit works with was found.</strong>
      <p>
        Install the one for your client’s platform
        {canFillIn ? ", or fill in the environments by hand." : "."} To see what Remit would find,{" "}
        <button type="button" class="link in-text" onClick={openSample}>
          try the sample
        </button>
        .
      </p>
    </Notice>
  );
}
