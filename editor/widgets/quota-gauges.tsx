import type { JSX } from "preact";

type Usage = readonly [used: number, quota: number];

function Gauge({ label, used, max, text }: { label: string; used: number; max: number; text: string }): JSX.Element {
  return (
    <label class="gauge" title={`${used} of ${max}`}>
      {label} <meter value={used} max={max} high={0.75 * max} optimum={0} /> <output>{text}</output>
    </label>
  );
}

/** A chip's fuel in its last run, and its memory in bytes. */
export function QuotaGauges({ fuel, memory }: { fuel: Usage; memory: Usage }): JSX.Element {
  return (
    <>
      <Gauge label="Fuel" used={fuel[0]} max={fuel[1]} text={`${fuel[0].toLocaleString("en")} per tick`} />
      <Gauge label="Memory" used={memory[0]} max={memory[1]} text={`${Math.round(memory[0] / 1024)} KB`} />
    </>
  );
}
