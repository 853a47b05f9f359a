// The GM's own labels on stars. Their letter case does not matter.
import { shownMap } from "../state/desk.js";
import { Checkbox, type ControlProps, TextBox } from "./controls.js";

export function TagBox(props: ControlProps<string[]>) {
  const read = (text = "") => {
    const tags = text.split(",").flatMap((tag) => tag.trim() || []);
    props.onChange(tags.length ? tags : undefined);
  };
  return (
    <TextBox {...props} placeholder="red, pirates" maxLength={2000} value={props.value?.join(", ")} onChange={read} />
  );
}

/** Any of the tags that the map has. */
export function TagChoice({ label, value = [], onChange }: ControlProps<string[]>) {
  const onMap = shownMap.value.systems.flatMap((system) => system.tags ?? []);
  const tags = new Map(onMap.map((tag) => [tag.toLowerCase(), tag]));
  if (!tags.size) return null;
  const choose = (key: string, tag: string | undefined) => {
    const chosen = [...value.filter((other) => other.toLowerCase() !== key), ...(tag ? [tag] : [])];
    onChange(chosen.length ? chosen : undefined);
  };
  return (
    <div class="row wide" role="group" aria-label={label}>
      <span class="caption">{label}</span>
      {[...tags].sort().map(([key, tag]) => (
        <Checkbox
          key={key}
          label={tag}
          value={value.some((other) => other.toLowerCase() === key)}
          onChange={(on) => choose(key, on ? tag : undefined)}
        />
      ))}
    </div>
  );
}
