const gain = param("Gain", 1, { min: 0, max: 10 });
const value = input("In", 0);
const offset = input("Offset", 0);
const out = output("Out", 0);
onTick(() => {
  out.value = gain * value.value + offset.value;
});
