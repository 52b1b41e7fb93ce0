import { useEffect, useState } from "preact/hooks";
import { attempt } from "../state/app";

/** Undefined while it loads, and null if it failed, which is then shown. */
export function useLoaded<T>(load: () => Promise<T>): T | null | undefined {
  const [value, setValue] = useState<T | null>();
  useEffect(() => void attempt(load()).then((loaded) => setValue(loaded ?? null)), [load]);
  return value;
}
