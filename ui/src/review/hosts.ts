import { platforms } from "../state/app";

const ID_FIELDS: Record<string, { label: string; hint: string }> = {
  host: {
    label: "Host",
    hint: "Such as shop.example.com, or a hosted app’s name. Of a connection string, only the host is kept.",
  },
  context: { label: "Context name", hint: "As kubectl calls it, such as shop-prod." },
};

/** How to ask for the id on a platform that no probe discovers. Undefined on any other. */
export function hostField(platform: string) {
  const known = platforms.value.find((it) => it.name === platform);
  return known?.cli === null ? ID_FIELDS[known.noun] : undefined;
}
