import type { JSX } from "preact";
import { formatPole, type Pole } from "../../../runtime/control/index";

const [WIDTH, HEIGHT, MARGIN] = [300, 120, 14];

/** Both axes are linear within this many 1/s of zero and logarithmic beyond, so that slow and fast poles fit one map. */
const LINEAR_RANGE = 0.5;

const compress = (value: number): number => Math.asinh(value / LINEAR_RANGE);

/** The powers of ten from 1 up to the first that is at least `most`. */
const decadesTo = (most: number): number[] =>
  Array.from({ length: Math.ceil(Math.log10(Math.max(most, 1))) + 1 }, (_, i) => 10 ** i);

interface Poles {
  readonly open: readonly Pole[];
  readonly closed: readonly Pole[];
}

function Plane({ open, closed }: Poles): JSX.Element {
  const poles = [...open, ...closed];
  const [left, right, up] = [poles.map(([re]) => -re), poles.map(([re]) => re), poles.map(([, im]) => im)].map(
    (sizes) => decadesTo(Math.max(...sizes)),
  );
  const [toLeft, toRight, toTop] = [left, right, up].map((decades) => compress(decades.at(-1) as number));
  const x = (re: number): number => MARGIN + ((compress(re) + toLeft) / (toLeft + toRight)) * (WIDTH - 2 * MARGIN);
  const y = (im: number): number => HEIGHT / 2 - (compress(im) / toTop) * (HEIGHT / 2 - MARGIN / 2);
  return (
    <svg class="control-poles" viewBox={`0 0 ${WIDTH} ${HEIGHT + MARGIN}`} role="img" aria-label="Poles in the s-plane">
      <rect class="unstable" x={x(0)} width={WIDTH - x(0)} height={HEIGHT} />
      {[...left.map((each) => -each), 0, ...right].map((re) => (
        <g key={re}>
          <path class={re ? "grid" : "axis"} d={`M${x(re)} 0V${HEIGHT}`} />
          <text x={x(re)} y={HEIGHT + MARGIN - 2} text-anchor="middle">
            {re}
          </text>
        </g>
      ))}
      {up.map((im) => (
        <g key={im}>
          <path class="grid" d={`M0 ${y(im)}H${WIDTH}M0 ${y(-im)}H${WIDTH}`} />
          <text x={x(0) + 3} y={y(im) + 3}>
            {im}i
          </text>
        </g>
      ))}
      <path class="axis" d={`M0 ${y(0)}H${WIDTH}`} />
      {closed.map((pole, i) => (
        <circle key={i} class="closed" cx={x(pole[0])} cy={y(pole[1])} r={3.5}>
          <title>{formatPole(pole)}</title>
        </circle>
      ))}
      {open.map((pole, i) => (
        <path key={i} class="open" d={`M${x(pole[0]) - 4} ${y(pole[1]) - 4}l8 8m0 -8l-8 8`}>
          <title>{formatPole(pole)}</title>
        </path>
      ))}
    </svg>
  );
}

export function PoleMap({ open, closed }: Poles): JSX.Element {
  return (
    <>
      <Plane open={open} closed={closed} />
      <p id="open-loop-poles">
        <b class="open">× Open-loop poles, in 1/s:</b> {open.map(formatPole).join(", ")}
      </p>
      {closed.length > 0 && (
        <p id="closed-loop-poles">
          <b class="now">● With this regulator:</b> {closed.map(formatPole).join(", ")}
        </p>
      )}
    </>
  );
}
