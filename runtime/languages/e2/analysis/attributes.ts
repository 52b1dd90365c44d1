/** The library functions that the game's compiler treats as deprecated, or as having a result that must be used. */
import type { Definition } from "../compiler/types";

const TIMERS = "a timer with a lambda, as in timer(Seconds, function() { … })";

/**
 * Each entry is a replacement, and the functions that it replaces. A name without parameters stands for all overloads
 * with that receiver.
 */
const REPLACEMENTS: readonly [replacement: string, functions: string][] = [
  [TIMERS, "interval timer(string,number) clk clkName"],
  ["event tick", "runOnTick tickClk"],
  ["event input", "inputClk inputClkName"],
  ["event removed", "last removing runOnLast"],
  ["event chat", "runOnChat chatClk lastSpoke lastSaid lastSaidTeam entity:lastSaid entity:lastSaidTeam"],
  ["event keyPressed", "keyClk keyClkPressed keyClkPressedBind"],
  ["event chipUsed", "runOnUse useClk"],
  ["event playerConnected", "runOnPlayerConnect playerConnectClk lastConnectedPlayer"],
  ["event playerDisconnected", "runOnPlayerDisconnect playerDisconnectClk lastDisconnectedPlayer"],
  ["event playerDeath", "runOnDeath deathClk lastDeathTime lastDeathVictim lastDeathInflictor lastDeathAttacker"],
  ["event playerSpawn", "runOnSpawn spawnClk lastSpawnedPlayer"],
  ["the file events", "fileLoaded fileLoading fileStatus fileName fileRead fileLoadedList fileLoadingList"],
  ["the file events", "fileReadList runOnFile fileClk runOnList fileListClk"],
  ["gTable", "gSetGroup gGetGroup gResetGroup gShare gGetShare"],
  ["gTable", ["Num", "Str", "Vec", "Ang", "Ent"].map((t) => `gSet${t} gGet${t} gDelete${t} gDeleteAll${t}`).join(" ")],
  ["_E", "e"],
  ["_INF", "inf"],
  ["_PI", "pi"],
  ["_NO_ENTITY", "noentity"],
  ["_MAP", "map"],
  ["_GAMEMODE", "gamemode"],
  ["_SERVERUUID", "serverUUID"],
  ["_SINGLEPLAYER", "isSinglePlayer"],
  ["_DEDICATED", "isDedicated"],
  ["_MAXPLAYERS", "maxPlayers"],
  ["_TICKINTERVAL", "tickInterval"],
  ["atan2, whose result is in radians", "atan(number,number)"],
  ["lerp", "mix(vector,vector,number)"],
  ["teamMemberCount", "teamPlayers"],
  ["hashCRC, whose result is a string", "hash(string)"],
  ["getClass", "entity:type"],
  ["getConnectedEntities", "entity:getConstraints"],
  ["setPos", "entity:reposition"],
  ["setAng", "entity:rerotate"],
  ["the entity's method of the same name", "weld noCollide noCollideAll"],
  ["an index in square brackets", "string:index wirelink:readCell wirelink:writeCell"],
];

/** The replacement of each deprecated function. */
export const DEPRECATED: ReadonlyMap<string, string> = new Map(
  REPLACEMENTS.flatMap(([replacement, functions]) => functions.split(" ").map((each) => [each, replacement] as const)),
);

/** The free functions and methods whose result must be used. A name stands for all of its overloads. */
export const MUST_USE: ReadonlySet<string> = new Set(
  `abs acos acosr asin asinr atan atan2 atanr cbrt ceil clamp cos cosh coshr cosr cot coth cothr cotr csc csch cschr cscr
  e exp factorial floor frac frexp inf inrange int isfinite isinf isnan lerp ln log log10 log2 max min mod pi randint
  random remap root round sec sech sechr secr sign sin sinh sinhr sinr sqrt tan tanh tanhr tanr toDeg toRad toString wrap
  clk clkName curtime realtime systime tickClk time timerExists timerGetCallback timerGetDelay timerGetReps
  timerRepsLeft timerTimeLeft
  find findClosest findCount findMax findPlayerByName findPlayerBySteamID findPlayerBySteamID64 findResult findToArray
  findUpdateRate
  canSetName changed cpuUsage duped dupefinished entity first getExtensions getExtensionStatus getName hardQuota inputClk
  inputClkName ioInputEntity ioOutputEntities isStrict last maxquota minquota opcounter ops owner perf removing softQuota
  timeQuota totalCpuUsage
  hash hashCRC hashMD5 hashSHA1 hashSHA256 holoAng holoPos readCell rgb2digi
  ammoCount clip1 clip1Size clip2 clip2Size getClass getCollisionGroup getConnectedEntities getConstraints hasWeapon
  primaryAmmoType propIsBreakable secondaryAmmoType tool velAtPoint weapon weapons
  chatClk deathClk keyClk keyClkPressed keyClkPressedBind lastConnectedPlayer lastDeathAttacker lastDeathInflictor
  lastDeathTime lastDeathVictim lastDisconnectedPlayer lastSaid lastSaidTeam lastSpawnedPlayer lastSpoke
  playerConnectClk playerDisconnectClk spawnClk useClk`.split(/\s+/),
);

const replacements = new WeakMap<Definition, string | false>();

function findReplacement({ name, receiver, parameters, generic, api }: Definition): string | undefined {
  if (api) return undefined;
  // Arrays and wirelinks have a getter and a setter for each type, such as `R:vector(1)` and `R:setVector(1, V)`.
  const accessor = name.replace(/^set/, "").toLowerCase();
  if ((receiver === "array" || receiver === "wirelink") && accessor === generic?.toLowerCase())
    return "an index in square brackets";
  const key = receiver ? `${receiver}:${name}` : name;
  return DEPRECATED.get(key) ?? DEPRECATED.get(`${key}(${parameters})`);
}

/** The replacement of an overload, if the overload is deprecated. */
export function replacementOf(definition: Definition): string | undefined {
  const replacement = replacements.get(definition) ?? findReplacement(definition) ?? false;
  replacements.set(definition, replacement);
  return replacement || undefined;
}

export const mustUseResult = ({ name, returns, api }: Definition): boolean =>
  !api && Boolean(returns) && MUST_USE.has(name);
