// Asks mazed for a route, and draws it over the grid.

/**
 * @param {string} server
 * @param {string[]} grid
 */
async function drawRoute(server, grid) {
  const goal = [grid[0].length - 1, grid.length - 1];
  const response = await fetch(new URL("/v1/route", server), {
    method: "POST",
    body: JSON.stringify({ grid, start: [0, 0], goal }),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  if (answer.status !== "solved") return `No way: ${answer.reason}`;

  const cells = grid.map((row) => [...row]);
  for (const [x, y] of answer.path) cells[y][x] = "o";
  return [`${answer.distance} steps`, ...cells.map((row) => row.join(""))].join("\n");
}

document.forms[0].addEventListener("submit", async (event) => {
  event.preventDefault();
  const { server, grid } = document.forms[0];
  const drawing = drawRoute(server.value, grid.value.trim().split("\n"));
  document.getElementsByTagName("pre")[0].textContent = await drawing.catch(String);
});
