import { counted, element } from "./dom.js";

/** @param {string} text */
const badge = (text) => element("span", { className: `badge ${text}` }, text);

/**
 * @param {Heading} heading
 * @param {Grid} grid
 */
function drawHeading(heading, grid) {
  const widens = heading.formerType !== null && heading.formerType !== heading.type;
  return element(
    "th",
    { scope: "col" },
    element("span", { className: "name" }, heading.name),
    heading.isKey && badge("key"),
    heading.state !== "same" && grid.state !== "new" && badge(heading.state),
    element("small", {}, widens ? `${heading.formerType} → ${heading.type}` : heading.type),
    element("small", {}, `from ${heading.from ?? "its default"}`),
  );
}

/** @param {Grid["rows"][number]} row */
function drawRow(row) {
  const cells = row.cells.map(({ kind, text }) => element("td", { className: kind, title: text }, text));
  if (row.deletes) {
    cells[0]?.prepend(badge("delete"));
  }
  return element("tr", {}, ...cells);
}

/** @param {Grid} grid */
export function drawGrid(grid) {
  const name = grid.table ?? "Records";
  const facts = [
    counted(grid.total, "row"),
    grid.rows.length < grid.total ? `, of which the first ${grid.rows.length} are shown` : "",
    grid.array === null ? "" : `, from ${grid.array}`,
  ];
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...grid.headings.map((heading) => drawHeading(heading, grid)))),
    element("tbody", {}, ...grid.rows.map(drawRow)),
  );
  return element(
    "section",
    { className: grid.array === null ? "grid" : "grid child" },
    element(
      "h3",
      {},
      element("span", { className: "name" }, name),
      grid.state === "new" && badge("new"),
      element("small", {}, facts.join("")),
    ),
    grid.headings.length > 0
      ? element("div", { className: "rows", tabIndex: 0, role: "region", ariaLabel: name }, table)
      : element("p", { className: "help" }, "Its columns will come from the good rows of a sample."),
  );
}
