/**
 * The covariance matrix adaptation evolution strategy, with Hansen's default constants. The covariance
 * is kept with its Cholesky factor in place of an eigendecomposition, as Krause, Arbonès and Igel showed
 * to work as well. It needs only the order of the scores, so a wild one does no harm.
 */
import { exp, log } from "../../engine/math/exp";

type Vector = readonly number[];

const sum = (values: Vector): number => values.reduce((a, b) => a + b, 0);
const norm = (v: Vector): number => Math.sqrt(sum(v.map((x) => x * x)));
const times = (rows: readonly Vector[], v: Vector): number[] => rows.map((row) => sum(row.map((x, j) => x * v[j])));

function cholesky(matrix: readonly Vector[]): number[][] {
  const factor = matrix.map((row) => row.map(() => 0));
  for (const [i, row] of matrix.entries()) {
    for (let j = 0; j <= i; j++) {
      const rest = row[j] - sum(factor[i].slice(0, j).map((x, k) => x * factor[j][k]));
      factor[i][j] = i === j ? Math.sqrt(Math.max(rest, 1e-20)) : rest / factor[j][j];
    }
  }
  return factor;
}

export class CmaEs {
  generation = 0;
  readonly #weights: Vector;
  /** How many equally weighted parents would have the same effect. */
  readonly #parents: number;
  #covariance: Vector[];
  #factor: Vector[];
  #stepPath: Vector;
  #shapePath: Vector;
  #draws: Vector[] = [];

  constructor(
    private mean: Vector,
    private sigma: number,
    readonly size: number,
    private readonly gaussian: () => number,
  ) {
    const raw = Array.from({ length: size >> 1 }, (_, i) => log((size + 1) / 2) - log(i + 1));
    this.#weights = raw.map((weight) => weight / sum(raw));
    this.#parents = 1 / sum(this.#weights.map((weight) => weight * weight));
    this.#covariance = this.#factor = mean.map((_, i) => mean.map((_, j) => Number(i === j)));
    this.#stepPath = this.#shapePath = mean.map(() => 0);
  }

  /** The widest standard deviation along an axis. */
  get spread(): number {
    return this.sigma * Math.sqrt(Math.max(...this.#covariance.map((row, i) => row[i])));
  }

  /** The next generation's points. */
  ask(): Vector[] {
    this.#draws = Array.from({ length: this.size }, () => this.mean.map(() => this.gaussian()));
    return this.#draws.map((draw) => times(this.#factor, draw).map((step, i) => this.mean[i] + this.sigma * step));
  }

  /** Takes the indexes of those points, best first. */
  tell(ranking: readonly number[]): void {
    const [n, mu, weights] = [this.mean.length, this.#parents, this.#weights];
    const cSigma = (mu + 2) / (n + mu + 5);
    const cShape = (4 + mu / n) / (n + 4 + (2 * mu) / n);
    const cOne = 2 / ((n + 1.3) * (n + 1.3) + mu);
    const cMu = Math.min(1 - cOne, (2 * (mu - 2 + 1 / mu)) / ((n + 2) * (n + 2) + mu));
    const damping = 1 + cSigma + 2 * Math.max(0, Math.sqrt((mu - 1) / (n + 1)) - 1);
    const expectedNorm = Math.sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));

    const draws = weights.map((_, rank) => this.#draws[ranking[rank]]);
    const steps = draws.map((draw) => times(this.#factor, draw));
    const weighted = (term: (rank: number) => number): number =>
      sum(weights.map((weight, rank) => weight * term(rank)));
    const [draw, step] = [draws, steps].map((all) => this.mean.map((_, i) => weighted((rank) => all[rank][i])));
    const follow = (path: Vector, rate: number, move: Vector, share = 1): Vector =>
      path.map((x, i) => (1 - rate) * x + share * Math.sqrt(rate * (2 - rate) * mu) * move[i]);

    this.generation++;
    this.mean = this.mean.map((x, i) => x + this.sigma * step[i]);
    this.#stepPath = follow(this.#stepPath, cSigma, draw);
    const pace = norm(this.#stepPath) / expectedNorm;
    // While the step size is racing to catch up, the shape is not to learn from the same path.
    const steady = pace / Math.sqrt(1 - exp(2 * this.generation * log(1 - cSigma))) < 1.4 + 2 / (n + 1);
    this.#shapePath = follow(this.#shapePath, cShape, step, Number(steady));
    const kept = 1 - cOne - cMu + (steady ? 0 : cOne * cShape * (2 - cShape));
    const path = this.#shapePath;
    this.#covariance = this.#covariance.map((row, i) =>
      row.map(
        (x, j) => kept * x + cOne * path[i] * path[j] + cMu * weighted((rank) => steps[rank][i] * steps[rank][j]),
      ),
    );
    this.#factor = cholesky(this.#covariance);
    this.sigma *= exp((cSigma / damping) * (pace - 1));
  }
}
