// On a phone each row of a list is drawn as a card, so each cell must carry its column's heading.
const headings = [...document.querySelectorAll("#result_list thead .text")].map((each) => each.textContent);

for (const row of document.querySelectorAll("#result_list tbody tr")) {
  for (const [column, cell] of [...row.children].entries()) {
    cell.setAttribute("data-heading", headings[column] ?? "");
    cell.classList.toggle("blank", cell.innerHTML.trim() === "-");
  }
}
