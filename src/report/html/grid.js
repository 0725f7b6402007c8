// Lets the mouse or the keyboard choose a cell of a grid, and shows its details in the dialog.
// Only the selected cell has a tabindex, so the Tab key stops once in each grid.
const dialog = document.querySelector("dialog");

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

function showDetails(grid, cell) {
  const rowHeading = cell.parentElement.cells[0].textContent;
  const columnHeading = grid.rows[0].cells[cell.cellIndex].textContent;
  const details = cell.querySelector("template")?.content.cloneNode(true);
  dialog.querySelector("h3").textContent = `${rowHeading} › ${columnHeading}`;
  // A score's cell has its verdict in data-verdict, and a case's cell has it in its title.
  dialog.querySelector("p").textContent = cell.dataset.verdict ?? cell.title;
  dialog.querySelector("div").replaceChildren(details ?? "");
  dialog.showModal();
}

// The row or cell that is nearest to the index. Index 0 is a heading, which cannot be selected.
function nearest(items, index) {
  return items[Math.max(1, Math.min(items.length - 1, index))];
}

function handleClick(grid, event) {
  if (event.target.matches("td")) {
    selectCell(grid, event.target);
    showDetails(grid, event.target);
  }
}

function handleKey(grid, event) {
  // With these modifiers, the arrow keys are the browser's Back and Forward.
  if (event.altKey || event.metaKey) {
    return;
  }
  const cell = event.target;
  const move = MOVES[event.key];
  if (move) {
    const row = nearest(grid.rows, cell.parentElement.rowIndex + move.rows);
    selectCell(grid, nearest(row.cells, cell.cellIndex + move.columns));
    event.preventDefault();
  } else if (event.key === "Enter" || event.key === " ") {
    showDetails(grid, cell);
    event.preventDefault();
  }
}

for (const grid of document.querySelectorAll(".grid")) {
  grid.querySelector("td").tabIndex = 0;
  grid.addEventListener("click", (event) => handleClick(grid, event));
  grid.addEventListener("keydown", (event) => handleKey(grid, event));
}
