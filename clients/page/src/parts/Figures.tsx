import type { ComponentChildren } from "preact";

export type Row = [label: string, figure: ComponentChildren];

export function Figures({ rows }: { rows: Row[] }) {
  return (
    <table>
      <tbody>
        {rows.map(([label, figure], at) => (
          <tr key={at}>
            <th scope="row">{label}</th>
            <td>{figure}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
