// Lets the mouse or the keyboard choose a cell of a grid, and shows its details in the dialog.
// Only the selected cell has a tabindex, so the Tab key stops once in each grid.

// The name and the score come before the cases.
const FIRST_CASE_COLUMN = 2;

const MOVES = {
  ArrowUp: { rows: -1, columns: 0 },
  ArrowDown: { rows: 1, columns: 0 },
  ArrowLeft: { rows: 0, columns: -1 },
  ArrowRight: { rows: 0, columns: 1 },
  PageUp: { rows: -15, columns: 0 },
  PageDown: { rows: 15, columns: 0 },
  Home: { rows: 0, columns: -Infinity },
  End: { rows: 0, columns: Infinity },
};

function selectCell(grid, cell) {
  grid.querySelector("td[tabindex]")?.removeAttribute("tabindex");
  cell.tabIndex = 0;
  cell.focus();
}

function showCell(grid, cell) {
  const result = linkedDetails(cell.parentElement.querySelector("a"));
  if (cell.cellIndex < FIRST_CASE_COLUMN) {
    showDetails(result);
    return;
  }
  const caseName = grid.rows[0].cells[cell.cellIndex].textContent;
  const summary = document.createElement("p");
  summary.className = cell.className;
  summary.textContent = cell.title;
  // Only a failed case has evidence.
  const caseIndex = cell.cellIndex - FIRST_CASE_COLUMN;
  const evidence = result.querySelector(`[data-case="${caseIndex}"] > div`);
  showDialog(`${result.dataset.title} › ${caseName}`, summary, evidence?.cloneNode(true) ?? "");
}

// The row or cell that is nearest to the index. Index 0 is a heading, which cannot be selected.
function nearest(items, index) {
  return items[Math.max(1, Math.min(items.length - 1, index))];
}

function handleClick(grid, event) {
  if (event.target.matches("td")) {
    selectCell(grid, event.target);
    showCell(grid, event.target);
  }
}

function handleKey(grid, event) {
  // With these modifiers, the arrow keys are the browser's Back and Forward.
  if (event.altKey || event.metaKey) {
    return;
  }
  // A name's link keeps its own keys.
  const cell = event.target;
  if (!cell.matches("td")) {
    return;
  }
  const move = MOVES[event.key];
  if (move) {
    const row = nearest(grid.rows, cell.parentElement.rowIndex + move.rows);
    selectCell(grid, nearest(row.cells, cell.cellIndex + move.columns));
    event.preventDefault();
  } else if (event.key === "Enter" || event.key === " ") {
    showCell(grid, cell);
    event.preventDefault();
  }
}

for (const grid of document.querySelectorAll(".grid")) {
  grid.querySelector("td").tabIndex = 0;
  for (const link of grid.querySelectorAll("a")) {
    link.tabIndex = -1;
  }
  grid.addEventListener("click", (event) => handleClick(grid, event));
  grid.addEventListener("keydown", (event) => handleKey(grid, event));
}
