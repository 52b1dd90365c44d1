import type { Command } from "../../runtime/history/index";
import { ownerOf } from "../../runtime/inspect/index";

/** The name of the joint with which the user drags a body. Stored recordings contain it. */
export const PHYSGUN_JOINT = "editor_physgun";

export const affectsPhysgun = (command: Command): boolean =>
  command.do === "grab" ||
  (command.do === "set" && ownerOf(command.signal) === PHYSGUN_JOINT) ||
  (command.do === "remove" && command.name === PHYSGUN_JOINT) ||
  (command.do === "add" && typeof command.contents === "object" && PHYSGUN_JOINT in Object(command.contents.joints));
