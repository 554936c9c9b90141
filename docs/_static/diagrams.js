// Each cell of a diagram carries its own answer: see diagrams.py. This only shows one of them.
for (const figure of document.querySelectorAll("figure.pointable")) {
  const cells = [...figure.querySelectorAll("g")];

  const show = (pointed) => {
    const marks = pointed.dataset.marks.split(" ");
    cells.forEach((cell, number) => {
      cell.classList.toggle("marked", marks.includes(String(number)));
      cell.classList.toggle("pointed", cell === pointed);
      // A diagram is one stop for the Tab key, and the arrow keys move within it.
      cell.setAttribute("tabindex", cell === pointed ? 0 : -1);
    });
    figure.querySelector("pre").textContent = pointed.dataset.answer;
  };

  for (const cell of cells) {
    cell.addEventListener("pointerenter", () => show(cell));
    cell.addEventListener("focus", () => show(cell));
    cell.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow")) return;
      // Otherwise the page would scroll too.
      event.preventDefault();
      cells[cell.dataset[event.key.slice(5).toLowerCase()]]?.focus();
    });
  }
  show(figure.querySelector(".pointed"));
}
