import { expose } from "comlink";
import { SceneError, Simulation } from "../runtime/index";
import { benchScene, parseScene } from "../runtime/tooling";
import { Flight } from "./flight";
import { keyName } from "./keys";
import type { Overview, SimulationService } from "./messages";

let flight: Flight | undefined;

const service: SimulationService = {
  async open(name, text, scripts) {
    const source = { scripts };
    const read = (path: string): string | undefined =>
      Object.hasOwn(source.scripts, path) ? source.scripts[path] : undefined;
    const files = Object.assign(read, { list: () => Object.keys(source.scripts) });
    const content = text ?? benchScene(name);
    try {
      const sim = await Simulation.create(content, { name, files });
      const [{ world, bodies, chips, parts }] = parseScene(content, name);
      const carriers = Object.values(chips).map(({ on }) => on);
      const subject = [...carriers, ...Object.keys(bodies)].find((body) => bodies[body]?.frozen === false);
      const keyboards = Object.entries(parts).flatMap(([part, entry]): [string, string][] =>
        "key" in entry ? [[part, keyName(entry.key as string)]] : [],
      );
      flight?.sim.dispose();
      flight = new Flight(sim, source, subject, keyboards);
      const overview: Overview = {
        hasGround: world.ground !== false,
        water: world.water,
        subject,
        files: flight.survey(),
      };
      return { overview };
    } catch (error) {
      if (error instanceof SceneError) return { problems: error.problems };
      throw error;
    }
  },
  reload: (scripts) => flight?.reload(scripts) ?? { outcomes: [], files: [] },
  press: (keys) => flight?.press(keys),
  advance: (seconds) => flight?.advance(seconds),
};

expose(service);
