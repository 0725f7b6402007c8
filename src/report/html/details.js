// Shows the details of a student or of a result in the dialog, so the reader keeps their place.
const dialog = document.querySelector("dialog");

function showDialog(title, ...contents) {
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector("div").replaceChildren(...contents);
  dialog.showModal();
  dialog.scrollTop = 0;
}

// Null if the link leads to another part of the page.
function linkedDetails(link) {
  return document.querySelector(`.details ${link.hash}`);
}

// `details` is a student's section, or the article of one result.
function showDetails(details) {
  const results = details.matches("article") ? [details] : details.querySelectorAll("article");
  const copies = Array.from(results, (result) => result.cloneNode(true));
  for (const copy of copies) {
    copy.removeAttribute("id");
  }
  if (copies.length === 1) {
    copies[0].querySelector("details")?.setAttribute("open", "");
  }
  showDialog(details.dataset.title, ...copies);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const details = link && linkedDetails(link);
  if (details) {
    event.preventDefault();
    showDetails(details);
  }
});
