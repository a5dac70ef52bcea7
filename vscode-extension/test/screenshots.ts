// Takes the flows' pictures in both themes. All go to build/, and the README's to docs/images/.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { Editor, ROOT } from "./editor";
import { FLOWS } from "./flows";

const THEMES = { light: "Light Modern", dark: "Dark Modern" };
const PUBLISHED: string[] = [];

async function main(only = "", onlyTheme = "") {
  for (const [shade, theme] of Object.entries(THEMES)) {
    if (!shade.includes(onlyTheme)) continue;
    const settings = {
      "workbench.colorTheme": theme,
      "refold.path": join(ROOT, ".venv/bin/refold"),
    };
    const editor = await Editor.start({ settings });
    try {
      await editor.command("View: Toggle Primary Side Bar Visibility");
      for (const [title, flow] of Object.entries(FLOWS)) {
        if (!title.includes(only)) continue;
        await flow(editor, async (name) => {
          const path = join(ROOT, `build/screenshots/${name}-${shade}.png`);
          await editor.page.waitForTimeout(1_000); // for colours and hints, which come last
          await editor.page.screenshot({ path });
          if (PUBLISHED.includes(name))
            cpSync(path, join(ROOT, `docs/images/${name}-${shade}.png`));
        });
      }
    } catch (error) {
      await editor.page.screenshot({ path: join(ROOT, "build/screenshots/failure.png") });
      throw error;
    } finally {
      await editor.close();
    }
  }
}

void main(...process.argv.slice(2));
