// Takes the picture in the README: `npm run screenshot`.

import { join } from "node:path";
import { ROOT } from "../common.js";
import { Driver, launch } from "./driver.js";

const browser = await launch();
const driver = await Driver.view(browser, [], { width: 1360, height: 800 });
try {
  await driver.lookAt([52, 47, 70], [24, -2, 20]);
  await driver.press("Crowd");
  await driver.click([9, 0, 26]);
  await driver.page.waitForTimeout(6000);
  await driver.press("Path");
  await driver.hover([21.5, 0, 21.65]);
  await driver.page.screenshot({ path: join(ROOT, "docs/images/viewer.png") });
} finally {
  await driver.close();
  await browser.close();
}
