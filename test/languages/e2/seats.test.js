import { describe, expect, test } from "vitest";
import { withE2 } from "../../support/e2";
import { blocksIn } from "../../support/manual";
import { expectNear, faultOf, logOf, SPACE, simulate, vectorOf, withScript } from "../../support/simulation";

/** The seat faces +X, from 14 units above the centre of the body "base". */
const seated = (bob) => ({
  parts: {
    bob: { type: "player", at: [300, 0, 0], ...bob },
    chair: { type: "seat", on: "base", at: [0, 0, 14], yaw: -90, inputs: { Driver: "bob" } },
  },
  chip: { inputs: { Seat: "chair" } },
});

const inSeat = (source, bob, scene) =>
  withE2(`@inputs Seat:entity\n@trigger none\n${source}`, { ...seated(bob), ...scene });

function logAfter(sim, ticks) {
  sim.step(ticks);
  expect(faultOf(sim)).toBeUndefined();
  return logOf(sim);
}

describe("a vehicle", () => {
  test("has the game's frame, and gives its driver's aim and keys", async () => {
    const lines = {
      "Seat:isVehicle(), Seat:type(), entity():isVehicle()": "1 prop_vehicle_prisoner_pod 0",
      "D:name(), D:inVehicle(), D:vehicle() == Seat, Seat:isWeldedTo():name()": "bob 1 1 base",
      "round(Seat:right():x()), round(D:pos():z()), round(D:shootPos():z())": "-1 26 58",
      "round(D:eyeAngles():yaw()), round(D:eyeAnglesVehicle():yaw())": "30 120",
      "round(Seat:toLocal(D:eyeAngles()):yaw()), round(D:aimPos():y())": "120 29",
      'D:keyForward(), D:keyWalk(), D:keyPressed("T"), D:keyPressed("w"), D:keyPressed("")': "1 1 1 1 0",
    };
    const prints = Object.keys(lines).map((line) => `print(${line})`);
    const bob = { aim: [45, 30, 0], inputs: { Keys: "w lalt t", TurnLeft: 1 } };
    const sim = await inSeat(`let D = Seat:driver() ${prints.join("\n")}`, bob);
    expect(logAfter(sim, 0).map((line) => line.replaceAll("\t", " "))).toEqual(Object.values(lines));
  });

  test("locks, ejects and kills, and fires the events", async () => {
    const sim = await inSeat(`event chat(_:entity, Text:string, _) {
        if (Text == "eject") { print(Seat:hintDriver("bye", 1)), Seat:ejectPod(), Seat:lockPod(1) }
        if (Text == "unlock") { print(Seat:printDriver("nobody")), Seat:lockPod(0) }
        if (Text == "kill") { Seat:killPod() }
      }
      event playerEnteredVehicle(P:entity, V:entity) { print("in " + P:name() + V:name()) }
      event playerLeftVehicle(P:entity, _:entity) { print("out " + P:health()) }
      event keyPressed(_:entity, Key:string, Down, Bind:string) { print(Key + Down + Bind) }`);
    const set = (signal, value) => {
      sim.set(signal, value);
      sim.step(2);
    };
    set("bob.Keys", "pad_1 f");
    set("world.chat", "eject");
    expect(() => sim.set("chair.Driver", "bob")).toThrow("locked");
    set("world.chat", "unlock");
    set("bob.Keys", "");
    set("chair.Driver", "bob");
    set("world.chat", "kill");
    const [down, up] = [1, 0].map((state) => [`pad_1${state}`, `f${state}impulse 100`]);
    expect(logAfter(sim, 0)).toEqual([...down, "bye", "1", "out 100", "0", ...up, "in bobchair", "out 0"]);
  });

  test("is safe from a chip of another owner, from its driver's chip, and from a faulted run", async () => {
    const attack = `let P = findPlayerByName("bob") let S = P:vehicle()
      S:killPod(), S:ejectPod(), S:lockPod(1), P:applyForce(vec(1e5, 0, 0)), P:setPos(vec(0, 0, 900))`;
    const chips = {
      eve: { language: "e2", owner: "eve", source: `${attack} P:plySetHealth(5)` },
      his: { language: "e2", owner: "bob", source: attack },
    };
    const sim = await inSeat('Seat:killPod(), error("no")', { owner: "bob" }, { chips, world: SPACE });
    sim.step(3);
    expect([faultOf(sim, "eve"), faultOf(sim, "his"), faultOf(sim).message]).toEqual([undefined, undefined, "no"]);
    expect(["chair.Driver", "bob.health", "base.vel.x"].map((name) => sim.signal(name))).toEqual(["bob", 100, 0]);
    expectNear(sim.signal("base.pos.z"), 12, 1e-3);
  });

  test("can be spawned, and its owner can be put into it", async () => {
    const sim = await withE2(
      `@persist S:entity
      if (first()) { S = seatSpawn("", vec(0, 200, 50), ang(), 1), print(S:isVehicle()), S:use() }
      event playerEnteredVehicle(P:entity, V:entity) { print(V == S, round(P:pos():y())) }`,
      { parts: { bob: seated().parts.bob } },
    );
    expect(logAfter(sim, 2)).toEqual(["1", "1\t200"]);
  });
});

describe("a player", () => {
  const parts = { bob: { type: "player", at: [300, 0, 0], weapon: "physgun" } };

  test("has a weapon entity, which a script can change", async () => {
    const sim = await withE2(
      `if (first()) { print(owner():weapon():type(), owner():weapon():isWeapon()), owner():selectWeapon("weapon_physcannon") }
      event weaponSwitched(P:entity, Old:entity, New:entity) { print(Old:type(), New == P:weapon()) }`,
      { parts },
    );
    expect(logAfter(sim, 2)).toEqual(["weapon_physgun\t1", "weapon_physgun\t1"]);
    expect(sim.signal("bob.Weapon")).toBe("gravityGun");
  });

  test("flies, at the speed and in the direction that a script sets, and a god survives fire", async () => {
    const sim = await withE2(
      `let P = owner()
      if (first()) { P:plyNoclip(1), P:plyGod(1), P:plyIgnite(), P:plyWalkSpeed(100), P:setEyeAngles(ang(30, 0, 0)) }
      event chat(_:entity, _:string, _) { print(owner():plyHasGod(), owner():inNoclip()), owner():plyFreeze(1) }`,
      { parts: { bob: { ...parts.bob, inputs: { Forward: 1 } } } },
    );
    sim.step(70);
    expectNear(vectorOf(sim, "bob.vel"), [50 * Math.sqrt(3), 0, -50], 0.01);
    sim.set("world.chat", "stop");
    expect(logAfter(sim, 2)).toEqual(["1\t1"]);
    expectNear([...vectorOf(sim, "bob.vel"), sim.signal("bob.health")], [0, 0, 0, 100], 0.01);
  });
});

test("the manual's sled drives and turns, and its script in TypeScript runs", async () => {
  const [scene, e2, ts] = ["jsonc", "e2", "ts"].map((language) => blocksIn("docs/seats.md", language)[0]);
  const sim = await simulate(scene, { files: { "sled.e2": e2 } });
  sim.add({ parts: { bob: { type: "player", inputs: { Keys: "w a" } } } });
  sim.set("chair.Driver", "bob");
  sim.step(60);
  expect(sim.signal("sled.pos.x")).toBeGreaterThan(150);
  expect(sim.signal("sled.angles.yaw")).toBeGreaterThan(30);
  sim.add({ chips: { typed: { on: "sled", source: ts } } });
  sim.set("bob.Keys", "w b x");
  sim.step();
  expect([faultOf(sim, "typed"), sim.signal("chair.Driver")]).toEqual([undefined, ""]);
});

test("TypeScript finds a seat, reads its driver and ejects the driver", async () => {
  const sim = await withScript(
    `const chair = seat()!;
    const driver = chair.driver()!;
    print(chair.body.name(), driver.keysDown().join(), driver.keyDown("Walk"), driver.seat()?.body === chair.body, seat("bob"));
    chair.eject();
    chair.setLocked(true);`,
    { parts: seated({ inputs: { Keys: "lalt t" } }).parts },
  );
  expect(logAfter(sim, 1)).toEqual(["chair Walk,t true true null"]);
  expect(() => sim.set("chair.Driver", "bob")).toThrow("locked");
});
