import { useMemo } from "preact/hooks";
import { Select } from "../components/Select";
import { type Filter, folder } from "../state/folder";
import { allGroups, type Group, ofPlugin } from "./groups";
import { SOURCES, STATES } from "./words";

type Option = readonly [value: string, text: string];

function change(part: Partial<Filter>): void {
  folder().scanFilter.value = { ...folder().scanFilter.value, ...part };
}

/** Only those that would find something, and the chosen one. */
function optionsOf(groups: Group[], chosen: Filter): Record<"sources" | "states", Option[]> {
  const rows = groups.flatMap((group) => group.rows);
  const present = new Set<string | undefined>(rows.flatMap((row) => [row.source, row.state]));
  present.add(chosen.source).add(chosen.state);
  const plugins = [...new Set(rows.flatMap((row) => row.plugin ?? []))].sort();
  const states = Object.entries(STATES).map(([state, [words]]): Option => [state, words]);
  return {
    sources: [
      ["", "All sources"],
      ...Object.entries(SOURCES).filter(([source]) => present.has(source)),
      ...plugins.map((name): Option => [ofPlugin(name), `Plugin ${name}`]),
    ],
    states: [["", "Enabled or not"], ...states.filter(([state]) => present.has(state))],
  };
}

export function Filters() {
  const { search, source, state } = folder().scanFilter.value;
  const groups = allGroups.value;
  const { sources, states } = useMemo(
    () => optionsOf(groups, folder().scanFilter.peek()),
    [groups],
  );
  return (
    <div class="filters row">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search names, descriptions and commands"
        autocomplete="off"
        value={search}
        onInput={(event) => change({ search: event.currentTarget.value })}
      />
      <Select
        label="Source"
        value={source}
        options={sources}
        onPick={(source) => change({ source })}
      />
      <Select label="State" value={state} options={states} onPick={(state) => change({ state })} />
    </div>
  );
}
