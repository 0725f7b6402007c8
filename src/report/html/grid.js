// Each grid is one stop for the Tab key; the arrow keys move within it.
const dialog = document.querySelector("dialog");

function select(grid, cell) {
  grid.querySelector("td[tabindex]")?.removeAttribute("tabindex");
  cell.tabIndex = 0;
  cell.focus();
}

function show(grid, cell) {
  const column = grid.rows[0].cells[cell.cellIndex];
  dialog.querySelector("h3").textContent = `${cell.parentElement.cells[0].textContent} › ${column.textContent}`;
  dialog.querySelector("p").textContent = cell.dataset.verdict ?? cell.title;
  dialog.querySelector("div").replaceChildren(cell.querySelector("template")?.content.cloneNode(true) ?? "");
  dialog.showModal();
}

for (const grid of document.querySelectorAll(".grid")) {
  grid.querySelector("td").tabIndex = 0;
  grid.addEventListener("click", ({ target }) => {
    if (target.matches("td")) {
      select(grid, target);
      show(grid, target);
    }
  });
  grid.addEventListener("keydown", (event) => {
    const cell = event.target;
    const moves = {
      ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
      PageUp: [-15, 0], PageDown: [15, 0], Home: [0, -Infinity], End: [0, Infinity],
    };
    const move = moves[event.key];
    const within = (list, index) => list[Math.max(1, Math.min(list.length - 1, index))];
    if (event.altKey || event.metaKey) {
      return;
    } else if (move) {
      const row = within(grid.rows, cell.parentElement.rowIndex + move[0]);
      select(grid, within(row.cells, cell.cellIndex + move[1]));
    } else if (event.key === "Enter" || event.key === " ") {
      show(grid, cell);
    } else {
      return;
    }
    event.preventDefault();
  });
}
