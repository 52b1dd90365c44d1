import { host, idOfBody } from "../core/bridge";
import { type Entity, Vector } from "../core/values";
import { type ClassedBody, SEAT_CLASS } from "../entity/body-info";
import { entityBody } from "../entity/entity";
import { type SpawnArguments, spawnProp } from "./spawn";

/**
 * Spawns a loose seat, as `propSpawn` spawns a prop. Every model and vehicle type gives the same seat.
 * @e2 seatSpawn(string, number): entity
 * @e2 seatSpawn(string, vector, angle, number): entity
 * @e2 seatSpawn(string, vector, angle, number, string): entity
 */
export function seatOfModel(model: string, ...rest: (SpawnArguments[number] | string)[]): Entity {
  const placement = rest.filter((each) => typeof each !== "string");
  const shape = (): SpawnOptions => ({ box: new Vector(22, 22, 4), mass: 20 });
  const body = entityBody(spawnProp(model.toLowerCase() || "models/nova/airboat_seat.mdl", shape, placement));
  if (!body) return null;
  host.addSeat(idOfBody(body));
  // The host knows the class only after the run.
  (body as ClassedBody).className = SEAT_CLASS;
  return body;
}
