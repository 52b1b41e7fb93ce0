import { FlaskConical } from "lucide-preact";
import { chooseFolder } from "../state/opening";

export function SampleBanner() {
  return (
    <aside class="sample-banner" aria-label="Sample">
      <FlaskConical />
      <strong>Sample engagement</strong>
      <span>Everything here is made up, and is thrown away when you leave.</span>
      <button type="button" class="link push" onClick={chooseFolder}>
        Open my own folder
      </button>
    </aside>
  );
}
