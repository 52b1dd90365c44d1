// The vault's door. Edit it, and press Ctrl+S.
// Try a shorter wait, or a door that has a favourite.
const OPEN_SECONDS = 2;

// persist keeps the count when the script is reloaded.
const state = persist({ openings: 0 });

setDoor(false);

onEvent("knocked", async ({ by }) => {
  if (doorIsOpen()) return;
  print(`Opening ${++state.openings}, for ${by}`);
  setDoor(true);
  await sleep(OPEN_SECONDS);
  setDoor(false);
});
