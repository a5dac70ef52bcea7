// Real VS Code in a browser: code-server with the built .vsix, in a copy of the samples.

import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium, Locator, Page } from "playwright-core";
import which from "which";

export const ROOT = resolve(__dirname, "../..");

const PATIENCE = 60_000;
const SETTINGS = {
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.fontFamily": "DejaVu Sans Mono",
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "workbench.activityBar.location": "hidden",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "window.commandCenter": false,
  "window.title": "${activeEditorShort}",
};
// No name resolves, so the browser reaches only the address that code-server is bound to.
const BROWSER_FLAGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
];

export interface Options {
  settings?: Record<string, unknown>;
  /** Whether to start in Restricted Mode. */
  untrusted?: boolean;
  prepare?: (folder: string) => void;
}

export class Editor {
  private constructor(
    readonly page: Page,
    readonly folder: string,
    readonly close: () => Promise<void>,
  ) {}

  static async start({ settings, untrusted, prepare }: Options): Promise<Editor> {
    const scratch = mkdtempSync(join(tmpdir(), "refold-"));
    const [folder, data] = [join(scratch, "samples"), join(scratch, "data")];
    cpSync(join(ROOT, "samples"), folder, { recursive: true });
    prepare?.(folder);
    mkdirSync(join(data, "User"), { recursive: true });
    writeFileSync(join(data, "User/settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));

    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: scratch };
    const places = ["--user-data-dir", data, "--extensions-dir", join(scratch, "extensions")];
    places.push("--config", join(scratch, "config.yaml"));
    const vsix = join(ROOT, "dist/refold.vsix");
    execFileSync("code-server", [...places, "--install-extension", vsix], { env });
    const flags = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"];
    flags.push("--disable-telemetry", "--disable-update-check");
    if (!untrusted) flags.push("--disable-workspace-trust");
    // In a process group of its own, since its extension host outlives the browser.
    const server = spawn("code-server", [...places, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const kill = () => void process.kill(-server.pid!, "SIGKILL");
    process.once("exit", kill);
    const address = await new Promise<string>((found, failed) => {
      server.once("exit", () => failed(new Error("code-server ended")));
      createInterface(server.stdout).on("line", (line) => {
        const listening = /HTTP server listening on (\S+)/.exec(line);
        if (listening) found(listening[1]);
      });
    });

    const executablePath = await which("chromium");
    const browser = await chromium.launch({ executablePath, args: BROWSER_FLAGS });
    const viewport = { width: 1200, height: 760 };
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(PATIENCE);
    await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
    await page.getByRole("treeitem", { name: "clearblock.rps" }).waitFor();
    return new Editor(page, folder, async () => {
      await browser.close();
      process.off("exit", kill);
      kill();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  /** Runs a command, by its title in the palette. */
  async command(title: string) {
    await this.pick(`>${title}`, title);
  }

  /** As the only editor, with unsaved changes to the last ones thrown away. */
  async open(path: string) {
    await this.closeAll();
    const name = path.split("/").at(-1)!;
    await this.pick(join(this.folder, path), name);
    await this.tab(name).waitFor();
  }

  async closeAll() {
    const tabs = this.page.locator(".tabs-container .tab");
    for (let count = await tabs.count(); count > 0; count--) {
      await this.command("View: Revert and Close Editor");
      await tabs.nth(count - 1).waitFor({ state: "detached" });
    }
  }

  tab(name: string): Locator {
    return this.page.locator(".tabs-container .tab.active", { hasText: name });
  }

  line(text: string | RegExp): Locator {
    return this.page.locator(".editor-instance .view-line", { hasText: text }).first();
  }

  lens(title: string): Locator {
    return this.page.locator(".codelens-decoration a", { hasText: title }).first();
  }

  /** Opens the hover at a place until it has this text, as the server may still be learning. */
  async hover(line: string, word: string, wanted: string): Promise<Locator> {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: wanted });
    await this.retry(async (timeout) => {
      await this.page.keyboard.press("Escape");
      await this.line(line)
        .getByText(word)
        .first()
        .click({ position: { x: 12, y: 8 }, timeout });
      await this.page.mouse.move(0, 0);
      await this.command("Show or Focus Hover");
      await hover.waitFor({ timeout });
    });
    return hover;
  }

  /** Takes a quick-fix at the cursor. */
  async fix(title: string) {
    const item = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    await this.retry(async (timeout) => {
      await this.page.keyboard.press("Escape");
      await this.command("Quick Fix...");
      await item.and(this.page.locator(".focused")).waitFor({ timeout });
    });
    await this.page.keyboard.press("Enter");
  }

  private async pick(typed: string, label: string) {
    const input = this.page.locator(".quick-input-box input");
    const first = this.page.locator(".quick-input-list .monaco-list-row .label-name");
    await this.retry(async (timeout) => {
      await this.page.keyboard.press("F1");
      await input.fill(typed, { timeout });
      await first.getByText(label, { exact: true }).first().click({ timeout });
    });
  }

  /** A key that is pressed while the workbench is busy, or moving the focus, can be lost. */
  async retry(attempt: (timeout: number) => Promise<void>) {
    const deadline = Date.now() + PATIENCE;
    for (let timeout = 2_000; ; timeout *= 1.5) {
      try {
        return await attempt(timeout);
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }
}
