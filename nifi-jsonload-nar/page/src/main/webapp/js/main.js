import { byId } from "./dom.js";
import { processorId, readProcessor } from "./nifi.js";
import { messageOf, Page } from "./page.js";
import { followTheme } from "./theme.js";

const REFRESH_MILLIS = 3000;

followTheme();
try {
  if (!processorId) {
    throw new Error("Open this page through Advanced, in the menu of a PutDatabaseJson or a LoadJson.");
  }
  const page = new Page(await readProcessor());
  // A refresh that fails is not told, since the user's next action meets the same fault.
  window.setInterval(() => page.refresh().catch(() => {}), REFRESH_MILLIS);
} catch (error) {
  Object.assign(byId("notice", HTMLElement), { textContent: messageOf(error), hidden: false });
}
