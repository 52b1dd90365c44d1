/** Finds the name by which a script's author knows a host call. */
import type { Program } from "../languages/program";
import type { SourceLocation } from "../sandbox/fault";

/**
 * For each host call that has other names in scripts: a phrase for it, and then the functions of the script API and of
 * E2 that make it. `*` matches the rest of a name. Any other host call has the same name in scripts.
 */
const SCRIPT_NAMES: Readonly<Record<string, readonly [phrase: string, functions?: string]>> = {
  addNoCollide: ["noCollide", "noCollide*"],
  addParent: ["parentTo", "parentTo*"],
  addWeld: ["weld"],
  answerCell: ["a memory cell"],
  applyTorque: ["applyTorque", "applyTorque applyAngForce"],
  castRanger: ["a ranger", "ranger rangerAngle rangerOffset rangerHull rangerAngleHull rangerOffsetHull"],
  checkChain: ["inverseKinematics"],
  checkJoint: ["isValid"],
  contentsAt: ["pointContents", "pointContents pointHasContent isUnderWater"],
  cutJoints: ["unweld", "unweld constraintBreak deparent"],
  cutNoCollide: ["noCollide", "noCollide* constraintBreak"],
  damageBody: ["damage", "damage propBreak"],
  declareInput: ["input"],
  declareOutput: ["output"],
  declareParam: ["param"],
  describeBody: ["a body's properties", "name owner material health isFrozen isAsleep"],
  describeGeometry: ["a body's shape or class"],
  describePhysics: ["a body's physical properties"],
  describePlayer: ["a player's state"],
  describeThruster: ["mixer"],
  describeWirelink: ["a wirelink"],
  describeWorld: ["the world's settings"],
  drawObject: [
    "drawing on a screen",
    "draw egpBox* egpRounded* egpCircle* egpWedge* egpText* egpLine* egpPoly* egpTri*",
  ],
  driveJoint: ["drive", "drive jointDrive"],
  editObject: ["changing a screen's object", "egpPos egpColor egpSize egpAngle egpAlpha egpSetText move"],
  findBody: ["body"],
  findFirstPart: ["wirelink"],
  findJoint: ["joint"],
  findOwnPlayer: ["player", "player owner"],
  findPlayer: ["player"],
  hasCells: ["isHiSpeed"],
  findTouchingBox: ["findInBox"],
  findTouchingSphere: ["a search", "findInSphere findInCone findByClass findByName entities"],
  igniteBody: ["ignite"],
  listContraptionBodies: ["a contraption's bodies", "bodies getConnectedEntities"],
  listContraptionJoints: ["a contraption's joints", "joints getConstraints hasConstraints isConstrained* isWeldedTo"],
  listPlayers: ["players"],
  listWiredBodies: ["a port's wires"],
  listWirelinkPorts: ["a wirelink's ports"],
  logInfo: ["print", "print* log"],
  logWarning: ["a warning in the log", "warn error"],
  measureContraption: ["a contraption's mass properties"],
  moveKinematicBody: ["moveTo"],
  nextEvent: ["the delivery of an event"],
  rankByDistance: ["findSortByDistance", "findSortByDistance findClosest"],
  readBody: ["a body's position or motion"],
  readCell: ["a memory cell"],
  readJoint: ["a joint's readings"],
  readPastedValues: ["the values in duped"],
  readPort: ["a port's value"],
  readWirelink: ["a wirelink's output"],
  removeBody: ["remove", "remove propDelete* propDissolve"],
  removeHologram: ["holoDelete", "holoDelete*"],
  removeHologramClip: ["holoClip", "holoClip*"],
  removeMarker: ["unmark"],
  selectByOrigin: ["a search's results", "findInCone findClip*"],
  selectRemoved: ["a search's results"],
  sendPort: ["a port's value"],
  setAngVel: ["setAngVelVector", "setAngVelVector propSetAngVelocity*"],
  setAngles: ["setAngles", "setAngles setAng setLocalAng rerotate propManipulate"],
  setBuoyancy: ["propSetBuoyancy"],
  setCollide: ["setCollide", "setCollide propNotSolid propManipulate"],
  setDrag: ["setDrag", "setDrag propDrag"],
  setFrozen: ["setFrozen", "setFrozen propFreeze propStatic propManipulate"],
  setGravity: ["setGravity", "setGravity propGravity propManipulate"],
  setHologramClip: ["holoClip", "holoClip*"],
  setHologramPose: ["a hologram's pose", "holoPos holoAng holoParent holoCreate"],
  setHologramStyle: ["a hologram's appearance", "holoColor holoAlpha holoScale* holoModel holoCreate"],
  setInertia: ["propInertia"],
  setMarker: ["mark"],
  setMaterial: ["propPhysicalMaterial"],
  setPortEncoding: ["a port's options"],
  setPortOptions: ["a port's options"],
  setPos: ["setPos", "setPos setLocalPos reposition propManipulate"],
  setVel: ["setVel", "setVel propSetVelocity*"],
  setWorldOnly: ["a body's collision group", "noCollideAll setCollisionGroup"],
  solveChain: ["solve"],
  spawnBody: ["spawn", "spawn propSpawn"],
  subscribeToApiEvent: ["an event's handler"],
  subscribeToBodies: ["an event's handler"],
  subscribeToBodyChange: ["on"],
  subscribeToCells: ["an event's handler"],
  subscribeToChat: ["an event's handler"],
  subscribeToCollisionEnds: ["onCollisionEnd"],
  subscribeToCollisions: ["onCollision"],
  subscribeToDamage: ["onDamage"],
  subscribeToInput: ["onChange"],
  subscribeToPlayerInput: ["an event's handler"],
  subscribeToPlayers: ["an event's handler"],
  trackCollisions: ["trackCollision"],
  tryReadBody: ["isValid"],
  untrackCollisions: ["stopTrackingCollision"],
  warnOnce: ["a warning in the log"],
  writeCell: ["a memory cell"],
  writePort: ["a port's value"],
  writeWirelink: ["a wirelink's input"],
};

/** Several functions may make one host call. The one on the line of the fault is preferred, and then any in the script. */
export function scriptNameOf(call: string, { sources }: Program, { file, line }: SourceLocation): string {
  const [phrase, functions] = SCRIPT_NAMES[call] ?? [call];
  if (!functions) return phrase;
  const pattern = new RegExp(`\\b(${functions.replaceAll(" ", "|").replaceAll("*", "\\w{0,32}")}) ?\\(`);
  const faultLine = sources.get(file)?.split("\n", line)[line - 1] ?? "";
  for (const text of [faultLine, ...sources.values()]) {
    const found = pattern.exec(text);
    if (found) return found[1];
  }
  return phrase;
}
