import { type AnyPlace, fieldAt, fieldsBut, placeName, systemOf } from "leygate-client";

import { type Option, Select } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { optionsOf, starOptions } from "../forms/stars.js";
import { rules, shownMap } from "../state/desk.js";
import { HexBox } from "./HexBox.js";
import { placeAt } from "./plan.js";

interface Props {
  label: string;
  /** Of the place, in a request. */
  pointer: string;
  place: AnyPlace | null | undefined;
  onChange: (place: AnyPlace | undefined) => void;
  empty?: string;
  /** Only the place inside the star can be changed. */
  keepsItsStar?: boolean;
}

export function PlacePicker({ label, pointer, place, onChange, empty = "Choose a star", keepsItsStar }: Props) {
  const { system, region, site } = place ?? {};
  const regions = systemOf(shownMap.value, system)?.regions ?? [];
  const sites = regions.find(({ id }) => id === region)?.sites ?? [];
  const ground = { surface: place?.surface, inPort: place?.inPort };
  const picker = (part: string, text: string, options: Option[]) => {
    return { label: text, fullLabel: `${label} ${part}`, name: `${pointer}/${part}`, options };
  };
  // Only a world has a surface, so those flags wait for a region where there is one to choose.
  const isAtWorld = Boolean(region) || !regions.length;
  const flags = fieldsBut(fieldAt(rules.value?.trip, "origin"), "system", "region", "site", "between", "hex").filter(
    ({ name }) => Boolean(place?.[name]) || name === "inPort" || (isAtWorld && name !== "atDistrictGate"),
  );
  return (
    <div class="place" role="group" aria-label={label}>
      {!keepsItsStar && (
        <Select
          {...picker("system", label, [
            ["", place && !system ? placeName(shownMap.value, place) : empty],
            ...starOptions.value,
          ])}
          value={system ?? undefined}
          onChange={(id) => onChange(id ? placeAt(id) : undefined)}
        />
      )}
      {!keepsItsStar && fieldAt(rules.value?.trip, "origin", "hex") && <HexBox {...{ label, place, onChange }} />}
      {regions.length > 0 && (
        <Select
          {...picker("region", "Region", [["", "No region"], ...optionsOf(regions)])}
          value={region ?? undefined}
          onChange={(id) => onChange({ ...(id && ground), system, region: id })}
        />
      )}
      {sites.length > 0 && (
        <Select
          {...picker("site", "Site", [["", "Main body"], ...optionsOf(sites)])}
          value={site ?? undefined}
          onChange={(id) => onChange({ ...ground, system, region, site: id })}
        />
      )}
      {place && system && flags.length > 0 && (
        <Form
          fields={flags}
          pointer={pointer}
          value={place}
          onChange={(changes) => onChange({ ...place, ...changes })}
        />
      )}
    </div>
  );
}
