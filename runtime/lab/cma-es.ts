/**
 * The covariance matrix adaptation evolution strategy (CMA-ES), with Hansen's default constants. Samples are drawn
 * with a Cholesky factor of the covariance instead of an eigendecomposition, which Krause, Arbonès and Igel showed to
 * work as well. The update uses only the ranking of the scores, so outliers do no harm.
 */
import { exp, log } from "../../engine/math/exp";

type Vector = readonly number[];

const sum = (values: Vector): number => values.reduce((a, b) => a + b, 0);
const norm = (v: Vector): number => Math.sqrt(sum(v.map((x) => x * x)));
const multiply = (rows: readonly Vector[], v: Vector): number[] => rows.map((row) => sum(row.map((x, j) => x * v[j])));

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
  /** The variance-effective selection mass, μ_eff: the equivalent number of equally weighted parents. */
  readonly #effectiveParents: number;
  #covariance: Vector[];
  #factor: Vector[];
  #stepPath: Vector;
  #covariancePath: Vector;
  #draws: Vector[] = [];

  constructor(
    private mean: Vector,
    private sigma: number,
    readonly populationSize: number,
    private readonly gaussian: () => number,
  ) {
    const raw = Array.from({ length: populationSize >> 1 }, (_, i) => log((populationSize + 1) / 2) - log(i + 1));
    this.#weights = raw.map((weight) => weight / sum(raw));
    this.#effectiveParents = 1 / sum(this.#weights.map((weight) => weight * weight));
    this.#covariance = this.#factor = mean.map((_, i) => mean.map((_, j) => Number(i === j)));
    this.#stepPath = this.#covariancePath = mean.map(() => 0);
  }

  /** The largest standard deviation along an axis. */
  get maxDeviation(): number {
    return this.sigma * Math.sqrt(Math.max(...this.#covariance.map((row, i) => row[i])));
  }

  /** Samples the next generation's points. */
  ask(): Vector[] {
    this.#draws = Array.from({ length: this.populationSize }, () => this.mean.map(() => this.gaussian()));
    return this.#draws.map((draw) => multiply(this.#factor, draw).map((step, i) => this.mean[i] + this.sigma * step));
  }

  /** Updates the distribution. `ranking` has the indexes of the points from `ask`, best first. */
  tell(ranking: readonly number[]): void {
    const [n, mu, weights] = [this.mean.length, this.#effectiveParents, this.#weights];
    const cSigma = (mu + 2) / (n + mu + 5);
    const cCovariance = (4 + mu / n) / (n + 4 + (2 * mu) / n);
    const cOne = 2 / ((n + 1.3) * (n + 1.3) + mu);
    const cMu = Math.min(1 - cOne, (2 * (mu - 2 + 1 / mu)) / ((n + 2) * (n + 2) + mu));
    const damping = 1 + cSigma + 2 * Math.max(0, Math.sqrt((mu - 1) / (n + 1)) - 1);
    const expectedNorm = Math.sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));

    const draws = weights.map((_, rank) => this.#draws[ranking[rank]]);
    const steps = draws.map((draw) => multiply(this.#factor, draw));
    const weighted = (term: (rank: number) => number): number =>
      sum(weights.map((weight, rank) => weight * term(rank)));
    const [draw, step] = [draws, steps].map((all) => this.mean.map((_, i) => weighted((rank) => all[rank][i])));
    const updatePath = (path: Vector, rate: number, move: Vector, gain = 1): Vector =>
      path.map((x, i) => (1 - rate) * x + gain * Math.sqrt(rate * (2 - rate) * mu) * move[i]);

    this.generation++;
    this.mean = this.mean.map((x, i) => x + this.sigma * step[i]);
    this.#stepPath = updatePath(this.#stepPath, cSigma, draw);
    const pathRatio = norm(this.#stepPath) / expectedNorm;
    // Hansen's h_σ stalls the update of the covariance path while the step size is growing quickly.
    const hSigma = pathRatio / Math.sqrt(1 - exp(2 * this.generation * log(1 - cSigma))) < 1.4 + 2 / (n + 1);
    this.#covariancePath = updatePath(this.#covariancePath, cCovariance, step, Number(hSigma));
    const decay = 1 - cOne - cMu + (hSigma ? 0 : cOne * cCovariance * (2 - cCovariance));
    const path = this.#covariancePath;
    this.#covariance = this.#covariance.map((row, i) =>
      row.map(
        (x, j) => decay * x + cOne * path[i] * path[j] + cMu * weighted((rank) => steps[rank][i] * steps[rank][j]),
      ),
    );
    this.#factor = cholesky(this.#covariance);
    this.sigma *= exp((cSigma / damping) * (pathRatio - 1));
  }
}
