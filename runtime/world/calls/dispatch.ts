import type { Run } from "../../chip/run";
import { Call } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { describeBody, findBody, readBody } from "./bodies";
import { damageBody, editBody, igniteBody, moveBody, spawn } from "./edits";
import { listen, nextEvent } from "./events";
import { clipHologram, dressHologram, placeHologram } from "./holograms";
import { callHostFunction } from "./host-function";
import { noCollide, unweld, weld } from "./joints";
import { describeLink, listWires, readLink, writeLink } from "./links";
import { mark } from "./markers";
import { measureBody } from "./measures";
import { follow } from "./news";
import { describePlayer, findPlayer, listPlayers } from "./players";
import { declareParam, declarePort, describePort, readPort, writePort } from "./ports";
import { applyForce, applyOffsetForce, applyTorque } from "./pushes";
import { castRanger } from "./rangers";
import { readGauge, warn, writeLog } from "./status";
import { describeThruster, findBodies, surveyContraption } from "./survey";

/** Answers one call. `args` may hold anything at all; index 0 is the call itself. */
type Handler = (run: Run, args: Arguments) => unknown;

const HANDLERS: Record<Call, Handler> = {
  [Call.ReadBody]: readBody,
  [Call.FindBody]: findBody,
  [Call.DescribeBody]: describeBody,
  [Call.Force]: applyForce,
  [Call.OffsetForce]: applyOffsetForce,
  [Call.Torque]: applyTorque,
  [Call.Ranger]: castRanger,
  [Call.DeclarePort]: declarePort,
  [Call.ReadPort]: readPort,
  [Call.WritePort]: writePort,
  [Call.Log]: writeLog,
  [Call.MeasureBody]: measureBody,
  [Call.ListPlayers]: listPlayers,
  [Call.Warn]: warn,
  [Call.ReadGauge]: readGauge,
  [Call.Listen]: listen,
  [Call.Follow]: follow,
  [Call.ListWires]: listWires,
  [Call.DescribeLink]: describeLink,
  [Call.ReadLink]: readLink,
  [Call.WriteLink]: writeLink,
  [Call.PlaceHologram]: placeHologram,
  [Call.DressHologram]: dressHologram,
  [Call.ClipHologram]: clipHologram,
  [Call.NextEvent]: nextEvent,
  [Call.HostFunction]: callHostFunction,
  [Call.SurveyContraption]: surveyContraption,
  [Call.FindBodies]: findBodies,
  [Call.Spawn]: spawn,
  [Call.EditBody]: editBody,
  [Call.Weld]: weld,
  [Call.Unweld]: unweld,
  [Call.Mark]: mark,
  [Call.DescribeThruster]: describeThruster,
  [Call.DescribePort]: describePort,
  [Call.DeclareParam]: declareParam,
  [Call.NoCollide]: noCollide,
  [Call.MoveBody]: moveBody,
  [Call.Damage]: damageBody,
  [Call.Ignite]: igniteBody,
  [Call.FindPlayer]: findPlayer,
  [Call.DescribePlayer]: describePlayer,
};

export function answer(run: Run, args: Arguments): number | string | undefined {
  const handler: Handler | undefined = HANDLERS[args.number(0) as Call];
  if (!handler) throw new HostCallError("There is no such call");
  return handler(run, args) as number | string | undefined;
}
