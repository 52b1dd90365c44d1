/** A game loop with a fixed tick: the game runs at the same speed, and gives the same result, at any frame rate. */
import { TICK_RATE } from "../game/arena";

/** After a longer gap, as in a hidden tab, the game does not try to catch up. */
const MAX_FRAME_SECONDS = 0.1;

export function startLoop(game: { speed(): number; tick(): void; draw(seconds: number): void }): void {
  let lastFrame = 0;
  let ticksDue = 0;
  requestAnimationFrame(function frame(milliseconds) {
    const now = milliseconds / 1000;
    ticksDue += Math.min(now - lastFrame, MAX_FRAME_SECONDS) * TICK_RATE * game.speed();
    lastFrame = now;
    for (; ticksDue >= 1; ticksDue--) game.tick();
    game.draw(now);
    requestAnimationFrame(frame);
  });
}
