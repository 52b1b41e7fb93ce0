import { TriangleAlert } from "lucide-preact";

/** The other project is not named, since a client may be looking at the screen. */
export function UsedElsewhere() {
  return (
    <span class="badge tone-warn">
      <TriangleAlert />
      In another project of yours
    </span>
  );
}
