// Other script runtimes, for comparison. A peer has no physics: it reads `io.state`, and writes six numbers to `io.pushes`.
import { spawnSync } from "node:child_process";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant } from "quickjs-emscripten-core";
import { LuaFactory } from "wasmoon";
import { controller } from "./fleet.js";

export const READINGS = ["pos", "vel", "angVelVector", "inertia", "up"];

const PRELUDE = `
  class Vec {
    constructor(x, y, z) { this.x = x; this.y = y; this.z = z; }
    add(o) { return new Vec(this.x + o.x, this.y + o.y, this.z + o.z); }
    sub(o) { return new Vec(this.x - o.x, this.y - o.y, this.z - o.z); }
    mul(o) {
      if (typeof o === "number") return new Vec(this.x * o, this.y * o, this.z * o);
      return new Vec(this.x * o.x, this.y * o.y, this.z * o.z);
    }
    cross(o) { return new Vec(this.y * o.z - this.z * o.y, this.z * o.x - this.x * o.z, this.x * o.y - this.y * o.x); }
    length() { return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z); }
  }
  const vec = (x, y, z) => new Vec(x, y, z);
  var tick;
  const onTick = (handler) => { tick = handler; };
  const output = () => ({ set value(number) { setOutput(number); } });
  const body = () => carrier;`;

const AXES = ["x", "y", "z"];
const PUSHES = { applyForce: 0, applyTorque: 3 };

const many = (count, make) => Promise.all(Array.from({ length: count }, make));

/** Follows quickjs-emscripten's guide: one runtime per chip, and handles for all values. Nothing is metered. */
export async function plainQuickJs(count, io, source = controller("js")) {
  const quickjs = await newQuickJSWASMModuleFromVariant(variant);
  return many(count, () => {
    const vm = quickjs.newRuntime().newContext();
    const prototype = vm.unwrapResult(vm.evalCode(`${PRELUDE} Vec.prototype`));
    const carrier = vm.newObject();
    const define = (name, work) => vm.newFunction(name, work).consume((handle) => vm.setProp(carrier, name, handle));
    for (const name of READINGS)
      define(name, () => {
        const handle = vm.newObject(prototype);
        for (const axis of AXES) vm.newNumber(io.state[name][axis]).consume((part) => vm.setProp(handle, axis, part));
        return handle;
      });
    define("mass", () => vm.newNumber(io.state.mass));
    const vectorIn = (handle) => AXES.map((axis) => vm.getProp(handle, axis).consume((part) => vm.getNumber(part)));
    for (const [name, at] of Object.entries(PUSHES))
      define(name, (push) => {
        for (let i = 0; i < 3; i++) io.pushes[at + i] = vm.getProp(push, AXES[i]).consume((part) => vm.getNumber(part));
      });
    vm.setProp(vm.global, "carrier", carrier);
    vm.newFunction("rangerOffset", (_length, from, direction) => {
      const result = vm.newObject();
      const distance = io.distanceToGround(vectorIn(from), vectorIn(direction));
      vm.newNumber(distance).consume((handle) => vm.setProp(result, "distance", handle));
      return result;
    }).consume((handle) => vm.setProp(vm.global, "rangerOffset", handle));
    vm.newFunction("setOutput", (value) => {
      io.output = vm.getNumber(value);
    }).consume((handle) => vm.setProp(vm.global, "setOutput", handle));
    vm.unwrapResult(vm.evalCode(source)).dispose();
    const tick = vm.getProp(vm.global, "tick");
    return () => vm.unwrapResult(vm.callFunction(tick, vm.undefined)).dispose();
  });
}

export function wasmoon(count, io) {
  const factory = new LuaFactory();
  return many(count, async () => {
    const lua = await factory.createEngine({ enableProxy: false });
    lua.global.set("read", (name) => io.state[name]);
    lua.global.set("mass", () => io.state.mass);
    lua.global.set("push", (at, ...parts) => void io.pushes.set(parts, at));
    lua.doStringSync(controller("lua"));
    return lua.global.get("tick");
  });
}

export function unsandboxed(count, io) {
  const reads = READINGS.map((name) => `${name}() { const v = io.state.${name}; return vec(v.x, v.y, v.z); }`);
  const pushes = Object.entries(PUSHES).map(
    ([name, at]) => `${name}(v) { ${AXES.map((axis, i) => `io.pushes[${at + i}] = v.${axis};`).join(" ")} }`,
  );
  const carrier = `const carrier = { mass: () => io.state.mass, ${[...reads, ...pushes]} };`;
  const start = new Function("io", `${PRELUDE} ${carrier} ${controller("js")}; return tick;`);
  return many(count, () => start(io));
}

/** Replays `flight` in a luajit process. Returns each tick's milliseconds and pushes, or undefined without luajit. */
export function luajit(count, flight) {
  const states = flight.map(({ state }) => JSON.stringify(state).replace(/"(\w+)":/g, "$1="));
  const input = `
    local flight, pushes, ticks = {${states}}, {}, {}
    local state = flight[1]
    function read(name) return state[name] end
    function mass() return state.mass end
    function push(at, x, y, z) pushes[at + 1], pushes[at + 2], pushes[at + 3] = x, y, z end
    for i = 1, ${count} do load([==[${controller("lua")}]==])() ticks[i] = tick end
    for _, each in ipairs(flight) do
      state = each
      local start = os.clock()
      for i = 1, #ticks do ticks[i]() end
      print(string.format(("%.17g "):rep(7), 1000 * (os.clock() - start), unpack(pushes)))
    end`;
  const { error, status, stdout, stderr } = spawnSync("luajit", ["-joff", "-"], { input, encoding: "utf8" });
  if (error?.code === "ENOENT") return undefined;
  if (status !== 0) throw new Error(stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" ").map(Number));
}
