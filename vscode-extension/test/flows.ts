// What a user does, step by step. The tests run these flows, and the screenshots are taken in them.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Locator } from "playwright-core";
import { Editor } from "./editor";

/** Called at the moments that are worth a picture. */
export type Moment = (name: string) => Promise<void>;

async function hasPicture(hover: Locator) {
  const image = hover.locator("img").first();
  assert.ok(
    await image.evaluate((it: HTMLImageElement) => it.decode().then(() => it.naturalWidth)),
  );
}

function panel(editor: Editor) {
  return editor.page.frameLocator("iframe.webview").frameLocator("#active-frame");
}

async function saved(editor: Editor, path: string): Promise<string> {
  await editor.command("File: Save All Files");
  await editor.page.locator(".tabs-container .tab.dirty").waitFor({ state: "detached" });
  return readFileSync(join(editor.folder, path), "utf8");
}

export const FLOWS: Record<string, (editor: Editor, moment: Moment) => Promise<void>> = {
  async "insert a learned scheme"(editor, moment) {
    await editor.open("clearblock.rps");
    await editor.lens("Insert scheme").waitFor();
    await hasPicture(await editor.hover("trace clear", "clear", "Kleene sequence"));
    await moment("scheme");
    await editor.page.keyboard.press("Escape");
    await editor.lens("Insert scheme").click();
    await editor.line("puttable(topof(x), clear(topof(x), s))").waitFor();
    await editor.lens("1 of 1 trace holds").waitFor();
    await moment("scheme-inserted");
  },

  async "hover an anti-instance"(editor, moment) {
    await editor.open("analogy.rps");
    await hasPicture(await editor.hover("trace negative_sum", "negative_sum", "Anti-instance"));
    await moment("anti-instance");
    await editor.page.keyboard.press("Escape");
    await editor.lens("Explain").click();
    await panel(editor).locator("svg", { hasText: "negative_sum(n - 1)" }).waitFor();
    await moment("anti-instance-panel");
  },

  async "fill a Python stub"(editor, moment) {
    await editor.closeAll();
    await editor.command("Welcome: Open Walkthrough...");
    await editor.page.getByRole("option", { name: "Get started with Refold" }).click();
    await editor.page.getByRole("button", { name: "Open a stub" }).waitFor();
    await moment("walkthrough");
    await editor.page.getByRole("button", { name: "Open a stub" }).click();
    await editor.lens("Insert body").waitFor();
    await editor.hover("def evens", "evens", "The scheme behind it");
    await moment("stub-hover");
    await editor.fix("Insert the body of evens");
    await editor.line(/return\s\[\w+\sfor\s\w+\sin\snumbers\sif/).waitFor();
    await moment("stub-filled");
  },

  async "create a strategy"(editor, moment) {
    await editor.open("planning/tower/domain.pddl");
    await editor.lens("Create strategy").waitFor();
    const hover = await editor.hover("(define", "tower", "Universal plan");
    await moment("strategy-hover");
    await hover.getByText("open in the side panel").click();
    await panel(editor).locator("svg").first().waitFor();
    await moment("strategy");
    await editor.lens("Create strategy").click();
    await editor.tab("strategy.rps").waitFor();
    assert.match(await saved(editor, "planning/tower/strategy.rps"), /^def solve\(s\)/m);
  },

  async "preview and save a chunk"(editor, moment) {
    writeFileSync(join(editor.folder, "proofs/refold.toml"), 'chunks = "chunks.rules"\n');
    await editor.open("proofs/bow_tie.rules");
    await editor.lens("Proved in").waitFor();
    await hasPicture(await editor.hover("eqs(a, c, c, f),", "eqs", "frequency 2"));
    await moment("chunk");
    await editor.fix("Save the side_angle_side chunk");
    await editor.tab("chunks.rules").waitFor();
    await editor.line("chunk side_angle_side").waitFor();
    await moment("chunk-saved");
    assert.match(await saved(editor, "proofs/chunks.rules"), /^import geometry\s+chunk side_angle/);
  },
};
