// Whether the saved file is enforced in Claude Code.

import { backend } from "../backend";
import { attempt } from "./app";
import { closeDialog, folder } from "./folder";

/** Follows the settings on disk until the function that it returns is called. */
export function watchEnforcement(): () => void {
  const status = folder().enforcement;
  const look = async () => {
    status.value = (await attempt(backend.enforcement())) ?? null;
  };
  status.value = null;
  void look();
  addEventListener("focus", look);
  return () => removeEventListener("focus", look);
}

export async function setEnforcement(on: boolean): Promise<void> {
  const status = await attempt(backend.setEnforcement(on));
  if (!status) return;
  folder().enforcement.value = status;
  closeDialog();
}
