import { vec3 } from "../../math/vec3";
import { action, type Family, POLLED } from "../action/action";
import { number, string, vector } from "../action/ports";
import { playersIn } from "./player";

/** E2's `map()`, `hostname()`, `hostip()` and `maxPlayers()` give the same values. */
export const SERVER: Family = {
  sv_tickinterval: action("The length of a tick, in seconds.", [], number("Out"), (_, { world }) => world.tickInterval),
  sv_propgravity: action("The world's gravity, in units/s².", [], vector("Out"), (_, { world }) =>
    vec3(0, 0, -world.settings.gravity),
  ),
  sv_airdensity: action("The world's `airDensity`.", [], number("Out"), (_, { world }) => world.settings.airDensity),
  sv_numplayers: action("The number of `player` parts.", [], number("Out"), (_, gate) => playersIn(gate).length, {
    ...POLLED,
    isMetered: true,
  }),
  sv_maxplayers: action("Always 128.", [], number("Out"), () => 128),
  sv_hostname: action("Always `tickchip`.", [], string("Out"), () => "tickchip"),
  sv_map: action("Always `tickchip`.", [], string("Out"), () => "tickchip"),
  sv_hostip: action("Always `loopback`, as in a single-player game.", [], string("Out"), () => "loopback"),
};
