// Lets the reader search the rows of a table, and sort them by a click on a heading.
const textOrder = new Intl.Collator(undefined, { numeric: true });

// Without capitals or accents, so that "zoe" finds "Zoë".
function simplified(text) {
  return text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();
}

function filterRows(section, rows) {
  const words = simplified(section.querySelector("input").value).split(/\s+/);
  let shown = 0;
  for (const row of rows) {
    const text = simplified(Array.from(row.cells, (cell) => cell.textContent).join(" "));
    const matches = words.every((word) => text.includes(word));
    row.classList.toggle("filtered-out", !matches);
    shown += matches ? 1 : 0;
  }
  section.querySelector("output").textContent = `${shown} of ${rows.length} shown`;
}

// Null for an empty cell, and for a mark that is unknown.
function sortKey(cell) {
  if (cell.matches(".number")) {
    return cell.dataset.number === undefined ? null : Number(cell.dataset.number);
  }
  return cell.textContent || null;
}

// A cell without a key comes last in both directions.
function compareKeys(left, right, direction) {
  if (left === null || right === null) {
    return (left === null) - (right === null);
  }
  return direction * (typeof left === "number" ? left - right : textOrder.compare(left, right));
}

// `rows` stay in the report's order, which therefore decides between equal keys.
function sortRows(table, rows, heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");
  const keyOf = (row) => sortKey(row.cells[heading.cellIndex]);
  const sorted = [...rows].sort((left, right) => compareKeys(keyOf(left), keyOf(right), direction));
  table.tBodies[0].append(...sorted);
}

for (const section of document.querySelectorAll(".searchable")) {
  const table = section.querySelector("table");
  const rows = Array.from(table.tBodies[0].rows);
  for (const heading of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortRows(table, rows, heading));
    heading.append(button);
  }
  section.querySelector("input").addEventListener("input", () => filterRows(section, rows));
  filterRows(section, rows);
}
