/** Draws a match. The view only reads the match, so it needs no part in a save. */
import * as THREE from "three";
import { ARENA, TEAMS } from "../game/arena";
import type { Match } from "../game/match";
import { arenaModel, coinModel, doorModel, droneModel } from "./models";

function createSun(): THREE.DirectionalLight {
  const sun = new THREE.DirectionalLight(0xfff2dd, 2.4);
  sun.position.set(-3, 14, 5);
  sun.castShadow = true;
  sun.shadow.normalBias = 0.05;
  sun.shadow.mapSize.set(1024, 1024);
  Object.assign(sun.shadow.camera, { left: -12, right: 12, top: 12, bottom: -12 });
  return sun;
}

/** Returns a function that draws one frame. `seconds` is the page's time, and drives only decoration. */
export function createView(canvas: HTMLCanvasElement): (match: Match, seconds: number) => void {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
  renderer.shadowMap.enabled = true;
  const camera = new THREE.PerspectiveCamera(30, 1, 1, 200);
  const [door, coins] = [doorModel(), new THREE.Group()];
  const drones = TEAMS.map((team) => ({ team, ...droneModel(team) }));
  const scene = new THREE.Scene().add(
    new THREE.HemisphereLight(0xcdd8ff, 0x30264a, 1.6),
    createSun(),
    arenaModel(),
    door,
    coins,
    ...drones.map(({ drone }) => drone),
  );

  new ResizeObserver(() => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    // The camera backs away until the whole arena fits.
    camera.position.set(0, 0.85, 0.53).setLength(ARENA.width * Math.max(2, 2.36 / camera.aspect));
    camera.lookAt(0, 0.6, -0.3);
    camera.updateProjectionMatrix();
  }).observe(canvas);

  return (match, seconds) => {
    door.scale.y = THREE.MathUtils.lerp(door.scale.y, match.isDoorOpen ? 0.01 : 1, 0.3);
    coins.clear();
    const addCoin = (value: number, spin: number) => {
      const coin = coinModel(value).rotateY(2 * seconds + spin);
      coins.add(coin);
      return coin;
    };
    for (const { id, value, pos } of match.state.coins) addCoin(value, id).position.copy(pos);

    for (const { team, drone, rotors } of drones) {
      const velocity = match.drone(team).linvel();
      drone.position.copy(match.drone(team).translation());
      drone.rotation.set(velocity.z * 0.06, 0, -velocity.x * 0.06);
      for (const rotor of rotors) rotor.rotation.y = 40 * seconds;
      for (const [i, value] of match.state.cargo[team].entries()) {
        const coin = addCoin(value, i);
        coin.scale.setScalar(0.55);
        coin.position.copy(drone.position).y += 0.55 + 0.45 * i;
      }
    }
    renderer.render(scene, camera);
  };
}
