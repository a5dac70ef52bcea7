// Takes the flows' pictures in both themes. All go to build/, and the README's to docs/images/.

import { join } from "node:path";
import { Editor, ROOT } from "./editor";
import { FLOWS } from "./flows";

const THEMES = { light: "Light Modern", dark: "Dark Modern" };
/** Each with the width and the height of the part that is kept, below the title bar. */
const PUBLISHED: Record<string, [number, number]> = {
  scheme: [940, 390],
  "stub-hover": [940, 305],
  "anti-instance-panel": [1200, 565],
  strategy: [1200, 815],
  chunk: [940, 505],
};

async function photograph(shade: string, theme: string) {
  const editor = await Editor.start({
    settings: {
      "workbench.colorTheme": theme,
      "editor.wordWrap": "on",
      "refold.path": join(ROOT, ".venv/bin/refold"),
    },
  });

  async function moment(name: string) {
    const file = `${name}-${shade}.png`;
    await editor.page.waitForTimeout(1_000); // for colours and hints, which come last
    await editor.page.screenshot({ path: join(ROOT, "build/screenshots", file) });
    if (name in PUBLISHED) {
      const [width, height] = PUBLISHED[name];
      const clip = { x: 0, y: 30, width, height };
      await editor.page.screenshot({ path: join(ROOT, "docs/images", file), clip });
    }
  }

  try {
    await editor.page.setViewportSize({ width: 1200, height: 900 });
    await editor.command("View: Toggle Primary Side Bar Visibility");
    for (const flow of Object.values(FLOWS)) await flow(editor, moment);
  } finally {
    await editor.close();
  }
}

async function main() {
  for (const [shade, theme] of Object.entries(THEMES)) await photograph(shade, theme);
}

void main();
