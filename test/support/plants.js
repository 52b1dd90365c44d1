// Textbook plants, with their closed-form models.
import { DEG, VACUUM } from "./mechanics.js";

export const G = 600;

/** A rod of 10 kg and 100 units, pinned at one end. It points up, or hangs down. */
export const rodOnPivot = (direction, pivot = { type: "servo", stiffness: 0 }, z = 500) => ({
  version: 1,
  world: VACUUM,
  bodies: { rod: { box: [4, 4, 100], pos: [0, 0, z + 50 * direction], mass: 10 } },
  joints: { pivot: { a: "rod", at: [0, 0, z], axis: [0, 1, 0], ...pivot } },
});

/** The rod's moment of inertia about its end, and its squared natural frequency. */
export const ROD_MOMENT = (10 * (100 ** 2 + 4 ** 2)) / 12 + 10 * 50 ** 2;
export const ROD_FREQUENCY = Math.sqrt((10 * G * 50) / ROD_MOMENT);

/** The same rod, upright on a cart of 20 kg. */
export const CART_POLE = {
  version: 1,
  world: VACUUM,
  bodies: {
    cart: { box: [20, 10, 10], pos: [0, 0, 100], mass: 20 },
    pole: { box: [4, 4, 100], pos: [0, 0, 150], mass: 10 },
  },
  joints: {
    rail: { type: "linearServo", a: "cart", axis: [1, 0, 0], stiffness: 0 },
    pivot: { type: "axis", a: "pole", b: "cart", at: [0, 0, 100], axis: [0, 1, 0] },
  },
};

const DETERMINANT = 30 * ROD_MOMENT - (10 * 50) ** 2;

/** The cart-pole's unstable pole, and the accelerations of the cart and the pole per unit of force. */
export const CART_POLE_MODEL = {
  pole: Math.sqrt((30 * 10 * G * 50) / DETERMINANT),
  cart: ROD_MOMENT / DETERMINANT,
  angle: (-10 * 50 * DEG) / DETERMINANT,
};
