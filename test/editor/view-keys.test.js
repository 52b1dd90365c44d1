import { expect, test } from "vitest";
import { watchKeys } from "../../editor/view/keys";

/** Returns the keys that are down after each event. An event is `[handler, code, key]`. */
function keysAfter(...events) {
  const view = {};
  let down = [];
  watchKeys(view, (keys) => {
    down = keys;
  });
  return events.map(([handler, code, key]) => {
    view[handler]({ code, key });
    return down;
  });
}

test("a key that goes up as another character, because Shift is down, is released", () => {
  expect(
    keysAfter(
      ["onkeydown", "Digit1", "1"],
      ["onkeydown", "ShiftLeft", "Shift"],
      ["onkeyup", "Digit1", "!"],
      ["onkeyup", "ShiftLeft", "Shift"],
    ),
  ).toEqual([["1"], ["1", "shift"], ["shift"], []]);
});

test("Shift stays down until both of its keys are up, or the view loses the focus", () => {
  expect(
    keysAfter(
      ["onkeydown", "ShiftLeft", "Shift"],
      ["onkeydown", "ShiftRight", "Shift"],
      ["onkeyup", "ShiftLeft", "Shift"],
      ["onblur"],
    ),
  ).toEqual([["shift"], ["shift"], ["shift"], []]);
});
