// Takes the picture in the README: `npm run screenshot`.

import { join } from "node:path";
import { ROOT } from "../common.js";
import { Driver, launch } from "./driver.js";

const browser = await launch();
const driver = await Driver.view(browser, [], { width: 1360, height: 800 });
try {
  await driver.lookAt([53, 47, 73], [24.5, -3.5, 20.5]);
  await driver.press("Crowd");
  await driver.click([9, 0, 26]);
  await driver.page.waitForTimeout(6000);
  await driver.press("Path");
  await driver.hover([13, 0, 37.85]);
  await driver.page.screenshot({ path: join(ROOT, "docs/images/viewer.png") });
} finally {
  await driver.close();
  await browser.close();
}
