// The window's one vocabulary for an entry's three lists.

import { Ban, Check, Hand } from "lucide-preact";
import type { List } from "../backend/types/List";

export const LISTS = {
  pre_authorized: { title: "Go ahead", means: "without asking", Icon: Check, tone: "tone-good" },
  forbidden: { title: "Ask", means: "every time", Icon: Hand, tone: "tone-warn" },
  never: { title: "Never", means: "not even by asking", Icon: Ban, tone: "tone-never" },
} satisfies Record<List, unknown>;

/** From the widest to the narrowest. */
export const LIST_ORDER: List[] = ["pre_authorized", "forbidden", "never"];
