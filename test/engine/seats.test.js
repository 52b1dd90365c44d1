import { describe, expect, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { expectSameWorld, resumeSimulation } from "../support/saves";
import { anglesOf, DEG, expectNear, SPACE, simulate, vectorOf } from "../support/simulation";

/** A car whose seat faces +X, with its driver `bob`. */
const car = ({ body, bob, chair, pod, parts, bodies, ...rest } = {}) => ({
  version: 1,
  world: SPACE,
  bodies: { car: { box: [60, 40, 20], pos: [0, 0, 100], mass: 100, ...body }, ...bodies },
  parts: {
    bob: { type: "player", at: [300, 0, 0], ...bob },
    chair: { type: "seat", on: "car", at: [0, 0, 12], yaw: -90, inputs: { Driver: "bob" }, ...chair },
    pod: { type: "podController", on: "car", ...pod },
    ...parts,
  },
  ...rest,
});

const drive = (changes) => simulate(car(changes));

function tap(sim, signal, value = 1) {
  for (const each of [value, 0]) {
    sim.set(signal, each);
    sim.step();
  }
}

describe("a seat", () => {
  test("carries its driver, who changes nothing in the vehicle's motion", async () => {
    const falling = { world: {}, body: { vel: [80, 0, 0], angVelVector: [60, 20, 40] } };
    const full = await drive({ ...falling, bob: { gravity: 2000, inputs: { Forward: 1, Jump: 1 } } });
    const empty = await drive({ ...falling, bob: { at: [3000, 0, 0] }, chair: { inputs: {} } });
    for (const sim of [full, empty]) sim.step(45);
    expectNear(vectorOf(full, "car.pos"), vectorOf(empty, "car.pos"), 0.05);
    expectNear(anglesOf(full, "bob"), anglesOf(full, "car"), 0.01);
    const eyeHeight = Math.hypot(...vectorOf(full, "bob.Eye").map((each, i) => each - vectorOf(full, "car.pos")[i]));
    expectNear(eyeHeight, 12 + 32, 0.01);
  });

  test("turns its driver's aim with it", async () => {
    const sim = await drive({ body: { angles: [0, 30, 0] }, bob: { aim: [-60, 15, 0] } });
    sim.step();
    expectNear(vectorOf(sim, "bob.AimVector"), [0.5 * Math.SQRT1_2, 0.5 * Math.SQRT1_2, Math.sin(60 / DEG)], 1e-5);
  });

  test.each([
    ["the host", (sim) => sim.set("chair.Driver", "")],
    ["Use", (sim) => sim.set("bob.Use", 1)],
    ["Eject", (sim) => sim.set("pod.Eject", 1)],
    ["Terminate", (sim) => sim.set("pod.Terminate", 1)],
    ["death", (sim) => sim.set("bob.health", 0)],
    ["the seat's removal", (sim) => sim.remove("chair")],
  ])("after %s, the driver stands clear of the vehicle, with its velocity", async (_, leave) => {
    const sim = await drive({
      body: { box: [200, 200, 20], angles: [0, 0, 70], vel: [50, 0, 0] },
      bob: { gravity: 0 },
    });
    sim.step();
    leave(sim);
    sim.step(3);
    expectNear(anglesOf(sim, "bob"), [0, 0, 0], 1e-4);
    for (const name of ["bob", "car"]) expectNear(vectorOf(sim, `${name}.vel`), [50, 0, 0], 0.01);
    expect(["bob.collides", "pod.Active", "world.contacts"].map((name) => sim.signal(name))).toEqual([1, 0, 0]);
  });

  test("is entered with Use, unless it is locked", async () => {
    const sim = await simulate({
      parts: {
        bob: { type: "player", at: [-50, 0, 0], aim: [45, 0, 0] },
        chair: { type: "seat", at: [0, 0, 12] },
        pod: { type: "podController", seat: "chair", inputs: { Lock: 1 } },
      },
    });
    sim.step();
    tap(sim, "bob.Use");
    expect(sim.signal("chair.Driver")).toBe("");
    expect(() => sim.set("chair.Driver", "bob")).toThrow("because the seat is locked");
    tap(sim, "pod.Lock", 0);
    tap(sim, "bob.Use");
    expect(sim.signal("pod.Driver")).toBe("bob");
    expectNear(vectorOf(sim, "bob.AimVector"), [0, 1, 0], 1e-6);
  });

  test("takes a player from another seat, and replaces its own driver", async () => {
    const sim = await drive({
      parts: { eve: { type: "player", at: [0, 300, 0] }, stool: { type: "seat", inputs: { Driver: "eve" } } },
    });
    sim.step();
    sim.set("stool.Driver", "bob");
    sim.step(2);
    expect(["chair.Driver", "stool.Driver", "eve.collides"].map((name) => sim.signal(name))).toEqual(["", "bob", 1]);
  });

  const wired = (bob) => ({
    bob,
    chair: { inputs: {} },
    chips: { chip: { language: "e2", source: '@outputs Who:entity\nWho = findPlayerByName("bob")' } },
    wires: { "chair.Driver": "chip.Who" },
  });

  test("follows a wire only when its value changes, so an ejected driver stays out", async () => {
    const sim = await drive(wired());
    sim.step(2);
    expect(sim.signal("pod.Active")).toBe(1);
    tap(sim, "pod.Eject");
    sim.step(2);
    expect(sim.signal("pod.Active")).toBe(0);
  });

  test("takes another owner's player from the host, but not from a script", async () => {
    const sim = await drive(wired({ owner: "bob" }));
    sim.step(2);
    expect(sim.report().warnings).toEqual(["chair.Driver was ignored, because the player has another owner."]);
    sim.remove("chair.Driver");
    sim.step();
    sim.set("chair.Driver", "bob");
    sim.step(2);
    expect(sim.signal("pod.Driver")).toBe("bob");
  });

  test("finds its driver and its controller within an instance", async () => {
    const { bodies, parts } = car({ pod: { seat: "chair" } });
    const instances = { one: { of: "car" }, two: { of: "car", pos: [0, 500, 0] } };
    const sim = await simulate({ world: SPACE, prefabs: { car: { bodies, parts } }, instances });
    sim.step();
    expect([sim.signal("one/pod.Driver"), sim.signal("two/pod.Driver")]).toEqual(["one/bob", "two/bob"]);
  });

  test.each([
    [
      { chair: { inputs: { Driver: "car" } } },
      '"car" cannot take the seat, because it is not a part of the type "player"',
    ],
    [{ pod: { seat: "chiar" } }, /There is no seat "chiar".*chair/],
    [{ pod: { seat: "car" } }, 'There is no seat "car"'],
    [{ chair: { loose: true } }, "A loose seat cannot be mounted"],
  ])("refuses %j", (changes, message) => expect(drive(changes)).rejects.toThrow(message));

  test("survives a snapshot, a recording and both layers of a save", async () => {
    const inputs = { Activated: 1, Parent: "car", Position: [0, 0, 200], Distance: 50 };
    const scene = car({ body: { angVelVector: [10, 20, 30] }, parts: { cam: { type: "cameraController", inputs } } });
    const sim = await simulate(scene, { record: true });
    const finish = (each) => {
      each.step(8);
      tap(each, "pod.Eject");
      return each;
    };
    sim.set("bob.Keys", "w t");
    sim.step(5);
    const [snapshot, save] = [sim.snapshot(), sim.save()];
    const portable = await resumeSimulation(save);
    expectSameWorld(portable, sim);
    const hash = finish(sim).hash();
    expectNear(vectorOf(finish(portable), "cam.CamPos"), vectorOf(sim, "cam.CamPos"), 0.01);
    expect(finish(await resumeSimulation(save, { trusted: true })).hash()).toBe(hash);
    const replay = await Simulation.replay(sim.recording());
    replay.step(sim.ticks);
    expect(replay.hash()).toBe(hash);
    replay.dispose();
    sim.restore(snapshot);
    expect(finish(sim).hash()).toBe(hash);
  });
});

describe("a pod controller", () => {
  test("gives the keys of inputs and of Keys, until it is disabled", async () => {
    const sim = await drive({ bob: { inputs: { TurnLeft: 1, Keys: "W lalt mouse_right t" } } });
    const down = () => Object.keys(sim.signals()).filter((name) => name.startsWith("pod.") && sim.signal(name) === 1);
    sim.step();
    expect(down()).toEqual(["W", "Mouse2", "Alt", "TurnLeftKey", "ThirdPerson", "Active"].map((key) => `pod.${key}`));
    sim.set("pod.Disable", 1);
    tap(sim, "bob.Duck");
    expect(down()).toEqual(["pod.Disable", "pod.Active"]);
  });

  test("measures the aim in the world, or from the way that the seat faces", async () => {
    const sim = await drive({ world: {}, body: { frozen: true, angles: [0, 150, 0] }, bob: { aim: [30, 60, 0] } });
    const angles = () => [sim.signal("pod.Bearing"), sim.signal("pod.Elevation")];
    sim.step();
    const reach = 144 / Math.tan(30 / DEG);
    expectNear(vectorOf(sim, "pod.AimPos"), [reach * Math.cos(210 / DEG), reach * Math.sin(210 / DEG), 0], 1e-3);
    expectNear(sim.signal("pod.Distance"), Math.hypot(reach, 112), 1e-3);
    expectNear(angles(), [-150, -30], 1e-4);
    tap(sim, "pod.Relative");
    sim.set("pod.Relative", 1);
    sim.step();
    expectNear(angles(), [60, 30], 1e-4);
  });

  test("damages once for each new value, by at most 100, and strips the weapon", async () => {
    const sim = await drive({ bob: { health: 500, weapon: "physgun" } });
    for (const amount of [30, 30, 1000, -5]) {
      sim.set("pod.Damage Health", amount);
      sim.step(2);
    }
    tap(sim, "pod.Strip Weapons");
    expect([sim.signal("pod.Health"), sim.signal("bob.Weapon")]).toEqual([370, ""]);
  });

  test("moves to the seat in Vehicle or Vehicles, unless that seat has another owner", async () => {
    const sim = await drive({
      bodies: { bench: { box: [9, 9, 9], pos: [0, 500, 0], owner: "eve" } },
      parts: { stool: { type: "seat" }, hers: { type: "seat", on: "bench" } },
    });
    const linkedAfter = (input, value) => {
      sim.set(`pod.${input}`, value);
      sim.step();
      return sim.signal("pod.Entity");
    };
    expect(["hers", "car", "stool"].map((name) => linkedAfter("Vehicle", name))).toEqual(["chair", "chair", "stool"]);
    expect(["{", '[null,{"entity":4}]'].map((text) => linkedAfter("Vehicles", text))).toEqual(["stool", "chair"]);
  });

  test("lets the driver press a button", async () => {
    const sim = await drive({
      bob: { aim: [60, 0, 0], inputs: { Attack: 1 } },
      pod: { inputs: { "Allow Buttons": 1 } },
      parts: { horn: { type: "button", on: "car", at: [20, 0, 10] } },
    });
    sim.step(2);
    expect(sim.signal("horn.Out")).toBe(1);
    tap(sim, "bob.Attack", 0);
    expect(sim.signal("horn.Out")).toBe(0);
  });
});

describe("a camera controller", () => {
  async function filmed(settings, inputs, changes) {
    const cam = { type: "cameraController", seat: "chair", ...settings, inputs: { Activated: 1, ...inputs } };
    const sim = await drive({ body: { frozen: true, angles: [0, 90, 0] }, parts: { cam }, ...changes });
    sim.step(8);
    return sim;
  }
  const ARM = { Parent: "car", Position: [10, 0, 50], Distance: 100 };

  test.each([
    [{}, { ...ARM, Parent: "" }, [10, 0, 50], 0],
    [{}, { ...ARM, Direction: [0, -2, 0] }, [10, 100, 50], -90],
    [{ parentLocal: true }, ARM, [0, -90, 150], 90],
    [{ parentLocal: true, autoMove: true }, ARM, [0, -90, 150], 90],
    [{ parentLocal: true, autoMove: true, localMove: true }, ARM, [100, 10, 150], 180],
  ])("with %j and %j is at %j", async (settings, inputs, pos, yaw) => {
    const sim = await filmed(settings, inputs);
    expectNear(vectorOf(sim, "cam.CamPos"), pos, 1e-3);
    expectNear(vectorOf(sim, "cam.CamDir"), [Math.cos(yaw / DEG), Math.sin(yaw / DEG), 0], 1e-5);
  });

  test("fixes a world position to its parent, and reads zero without a driver", async () => {
    const sim = await filmed({}, { Parent: "car", Position: [10, 0, 50] });
    sim.set("car.pos.x", 500);
    sim.step(7);
    expectNear(vectorOf(sim, "cam.CamPos"), [510, 0, 50], 1e-3);
    sim.set("chair.Driver", "");
    sim.step();
    expect([sim.signal("cam.On"), ...vectorOf(sim, "cam.CamPos")]).toEqual([0, 0, 0, 0]);
  });

  test("traces through its own vehicle, and stays above the ground", async () => {
    const down = await filmed({ parentLocal: true }, { ...ARM, Angle: [90, 0, 0] }, { world: {} });
    expectNear(vectorOf(down, "cam.HitPos"), [0, 10, 0], 1e-3);
    const inputs = { ...ARM, Angle: [-90, 0, 0], Distance: 900 };
    const up = await filmed({ parentLocal: true, autoUnclip: true }, inputs, { world: {} });
    expectNear(up.signal("cam.CamPos.z"), 8, 1e-3);
  });
});

test("a wirelink reaches a camera controller's ports by their older names", async () => {
  const source = `@inputs Cam:wirelink\n@outputs Hit:vector
    event tick() { Cam["Zoom", number] = 25, Hit = Cam["XYZ", vector] }`;
  const sim = await drive({
    parts: { cam: { type: "cameraController", on: "car", seat: "chair", inputs: { Activated: 1 } } },
    chips: { chip: { language: "e2", source, inputs: { Cam: "cam" } } },
  });
  sim.step(3);
  expect([sim.signal("cam.FOV"), sim.signal("chip.Hit.x")]).toEqual([25, 32_768]);
});
