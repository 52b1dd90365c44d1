import type { Ray } from "three";
import type { DeviceView, JointTravel } from "../../runtime/inspect/index";
import type { Builder } from "../build/builder";
import type { Workbench } from "../workbench/workbench";
import { SNAP_ANGLE, SNAP_DISTANCE } from "./gizmo";
import { allowedPosition, positionUnder } from "./joint-drag";
import { knobRadius } from "./joint-guides";

/** Without snapping, a position is rounded to this many degrees or units. */
const FINE_STEP = 0.1;

/** The input that a servo moves its joint back to. */
const TARGET_INPUTS: Readonly<Record<string, string>> = { servo: "Angle", linearServo: "Length" };

/**
 * One drag of a joint's knob. The drag sets the joint's signal. In Build, its end writes the joint's starting position
 * into the scene.
 */
export class JointPoser {
  #travel: JointTravel;
  /** The position under the pointer, which may be past a limit. */
  #pointed: number;
  #wanted: number;
  #sent: number;
  readonly #initial: number;
  #sending: Promise<void> | undefined;

  constructor(
    private readonly workbench: Workbench,
    private readonly builder: Builder,
    private readonly joint: DeviceView,
    private readonly isBuilding: boolean,
  ) {
    this.#travel = joint.travel as JointTravel;
    this.#pointed = this.#wanted = this.#sent = this.#initial = this.#travel.position;
  }

  move(ray: Ray): void {
    const travel = this.#travel;
    const snap = travel.coordinate === "angle" ? SNAP_ANGLE : SNAP_DISTANCE;
    this.#pointed = positionUnder(travel, knobRadius(this.joint), ray, this.#pointed);
    this.#wanted = allowedPosition(
      travel,
      this.#pointed,
      this.isBuilding && this.builder.snapping.value ? snap : FINE_STEP,
    );
  }

  /** Call this for each view update. A running joint is set again each time, so that it stays under the pointer. */
  update(devices: readonly DeviceView[]): void {
    this.#travel = devices.find(({ name }) => name === this.joint.name)?.travel ?? this.#travel;
    if (this.#wanted === this.#sent && this.workbench.playback.paused.value) return;
    this.#sending ??= this.#send().finally(() => {
      this.#sending = undefined;
    });
  }

  async finish(): Promise<void> {
    await this.#sending;
    if (!this.isBuilding) return this.#send();
    const isChanged = Math.abs(this.#wanted - this.#initial) > FINE_STEP / 2;
    if (isChanged && (await this.builder.pose(this.joint.name, this.#travel.coordinate, this.#wanted))) return;
    await this.#set(this.#travel.coordinate, allowedPosition(this.#travel, this.#initial, FINE_STEP / 10));
  }

  #set(key: string, value: number): Promise<string | undefined> {
    return this.workbench.worker.call(async (service) => service.set(`${this.joint.name}.${key}`, value, "input"));
  }

  async #send(): Promise<void> {
    const position = this.#wanted;
    this.#sent = position;
    const target = TARGET_INPUTS[this.joint.type];
    // A wired target rejects the value, and its servo then pulls the joint back.
    const [problem] = await Promise.all([
      this.#set(this.#travel.coordinate, position),
      !this.isBuilding && this.#set("speed", 0),
      !this.isBuilding && target && this.#set(target, position),
    ]);
    if (problem) this.workbench.report(problem, false);
  }
}
