// Asks the server for a new maze of the open tab's kind.
/** @import { Desk } from "./desk.js" */
import { callJson } from "./client.js";
import { find, onClick } from "./dom.js";
import { onSubmit } from "./forms.js";

/** @param {Desk} desk */
export function mountGenerator(desk) {
  const dialog = find("#generator", HTMLDialogElement);

  onClick("#open-generator", () => {
    find("#generator [name=seed]", HTMLInputElement).valueAsNumber = Math.floor(
      Math.random() * 1e6,
    );
    dialog.showModal();
  });

  onSubmit("#generate", async (values) => {
    const { sheet } = desk;
    const [kind] = sheet.kind.endpoints;
    const [width, height, seed] = ["width", "height", "seed"].map((name) =>
      Number(values.get(name)),
    );
    const body = JSON.stringify({ kind, style: values.get("style"), width, height, seed });
    sheet.load({ endpoint: kind, request: await callJson("POST", "generate", { body }) });
    dialog.close();
  });
}
