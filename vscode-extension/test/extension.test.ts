// One session of a new user, on a machine with no server: the one in the .vsix is what is tested.

import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { Editor, ROOT } from "./editor";
import { FLOWS } from "./flows";

let editor: Editor;

/** With a picture of the screen if it fails. */
function step(title: string, run: () => Promise<void>) {
  test(title, () =>
    run().catch(async (error) => {
      await editor.page.screenshot({ path: join(ROOT, `build/failures/${title}.png`) });
      throw error;
    }),
  );
}

const status = (text: string) =>
  editor.page.locator("#refold\\.refold\\.status", { hasText: text });
const button = (name: string) => editor.page.getByRole("button", { name, exact: true });
const marker = () => join(editor.folder, ".venv/bin/refold.ran");

before(async () => {
  const folders = process.env.PATH!.split(delimiter);
  process.env.PATH = folders.filter((f) => !existsSync(join(f, "refold"))).join(delimiter);
  editor = await Editor.start({
    untrusted: true,
    settings: { "security.workspace.trust.startupPrompt": "never" },
    prepare(folder) {
      cpSync(join(ROOT, "vscode-extension/walkthrough/stub.py"), join(folder, "stub.py"));
      // The workspace has a server of its own, which leaves a mark and then runs the real one.
      const script = `#!/bin/sh\ntouch "$0.ran"\nexec "${ROOT}/.venv/bin/refold" "$@"\n`;
      mkdirSync(join(folder, ".venv/bin"), { recursive: true });
      writeFileSync(join(folder, ".venv/bin/refold"), script, { mode: 0o755 });
      writeFileSync(
        join(folder, "endless.rps"),
        "def spin(n) = spin(n + 1)\nexample spin(0) = 0\n",
      );
    },
  });
});

after(() => editor?.close());

step("one click installs the server, and an untrusted workspace's is not run", async () => {
  await editor.open("clearblock.rps");
  await button("Install").click();
  await editor.lens("Insert scheme").waitFor({ timeout: 240_000 });
  assert.ok(!existsSync(marker()));
});

step("a failed install gives pip's reason, and leaves the server that works", async () => {
  const scratch = join(editor.folder, "..");
  const extension = readdirSync(join(scratch, "extensions")).find((n) => n.startsWith("refold"))!;
  const dist = join(scratch, "extensions", extension, "dist");
  const wheel = readdirSync(dist).find((name) => name.endsWith(".whl"))!;
  writeFileSync(join(dist, wheel), "no archive");
  const storage = join(scratch, "data/User/globalStorage/refold.refold");
  const installed = readdirSync(storage);

  await editor.command("Refold: Install the Server");
  const notice = editor.page.locator(".notification-list-item-message");
  await notice.getByText(/could not install its server: Wheel .* is invalid/).waitFor();
  assert.deepEqual(readdirSync(storage), installed);
  await editor.command("Notifications: Clear All Notifications");
  await editor.closeAll();
  await editor.command("Refold: Restart the Server");
  await editor.open("clearblock.rps");
  await editor.lens("Insert scheme").waitFor();
});

step("a double click on a lens inserts one definition", async () => {
  await editor.open("clearblock.rps");
  await editor.lens("Insert scheme").dblclick();
  await editor.lens("1 of 1 trace holds").waitFor();
  assert.equal(await editor.page.locator(".view-line", { hasText: /^def\sclear/ }).count(), 1);
});

for (const [title, flow] of Object.entries(FLOWS)) step(title, () => flow(editor, async () => {}));

step("a project file applies at once, and the status bar stops a long job", async () => {
  await editor.open("clearblock.rps");
  await editor.lens("Insert scheme").waitFor();
  writeFileSync(join(editor.folder, "refold.toml"), "timeout = 600\nsuggest.schemes = false\n");
  await editor.lens("Insert scheme").waitFor({ state: "detached" });
  await editor.open("endless.rps");
  await status("Testing spin").click();
  await editor.page.getByRole("option", { name: "Stop Learning" }).click();
  await editor.lens("Search longer").waitFor();
  rmSync(join(editor.folder, "refold.toml"));
});

async function workspaceServerStarts() {
  await editor.retry(async () => {
    await editor.page.waitForTimeout(100);
    rmSync(marker());
  });
}

step("once trusted, the workspace's server runs, with the workspace's settings", async () => {
  await editor.closeAll();
  await editor.command("Workspaces: Manage Workspace Trust");
  await button("Trust").click();
  await editor.page.getByText("You trust this folder").waitFor();
  await editor.page.keyboard.press("Escape");
  await workspaceServerStarts();
  await editor.open("clearblock.rps");
  await editor.lens("Insert scheme").waitFor();
  mkdirSync(join(editor.folder, ".vscode"));
  writeFileSync(join(editor.folder, ".vscode/settings.json"), '{"refold.suggest.schemes": false}');
  await editor.lens("Insert scheme").waitFor({ state: "detached" });
});

step("after a restart, a Python file that was open is served", async () => {
  await editor.open("stub.py");
  await editor.command("Refold: Restart the Server");
  await workspaceServerStarts();
  await editor.hover("def evens", "evens", "The scheme behind it");
});
