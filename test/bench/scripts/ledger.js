// A workload of tables and strings: it parses a list of orders, updates a stock table, and formats a report.
const ITEMS = ["bolt", "gear", "axle", "wheel", "plate", "spring", "motor", "lamp"];
const total = output("Total", 0);
const stock = new Map();
let round = 0;

onTick(() => {
  round++;
  const orders = [];
  for (let i = 1; i <= 6; i++) orders.push(`${ITEMS[(round + i * 3) % 8]}=${(round * i) % 17}`);
  for (const order of orders.join(";").split(";")) {
    const fields = order.split("=");
    stock.set(fields[0], (stock.get(fields[0]) ?? 0) + Number(fields[1]));
  }
  let report = "";
  let sum = 0;
  for (const [item, count] of stock) {
    report += `${item.toUpperCase()}: ${count}, `;
    sum += count;
  }
  total.value = sum + report.length;
});
