import { PUSH_CALLS } from "./pushes";
import { BODY_QUERY_CALLS } from "./queries";
import { RANGER_CALLS } from "./rangers";

/** The host calls that work with any physics engine. Their draft is a `PhysicsDraft`. */
export const PHYSICS_CALLS = { ...BODY_QUERY_CALLS, ...PUSH_CALLS, ...RANGER_CALLS };
